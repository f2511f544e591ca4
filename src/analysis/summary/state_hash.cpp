#include "pmsim/analysis/state_hash.hpp"

#include <array>
#include <bit>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace pmsim {

static_assert(std::endian::native == std::endian::little, "the hash is defined over little-endian floats");

struct StateHash::State {
    struct Row {
        std::array<float, 10> numbers;
        std::array<std::uint8_t, 4> flags;
    };
    static_assert(sizeof(Row) == 44);

    [[gnu::noinline]] void consume_rows() {
        XXH64_update(&hash, rows.data(), sizeof rows);
        waiting = 0;
    }

    XXH64_state_t hash;
    std::array<Row, 16> rows;
    std::size_t waiting = 0;
};

StateHash::StateHash() : state_(std::make_unique<State>()) { XXH64_reset(&state_->hash, 0); }
StateHash::StateHash(StateHash&&) noexcept = default;
StateHash& StateHash::operator=(StateHash&&) noexcept = default;
StateHash::~StateHash() = default;

void StateHash::add(const Frame& frame) {
    const Vec3& p = frame.origin;
    const Vec3& v = frame.velocity;
    const Vec3& b = frame.base_velocity;
    State::Row& row = state_->rows[state_->waiting];
    // Adding zero turns -0 into 0.
    row.numbers = {p.x + 0, p.y + 0, p.z + 0, v.x + 0, v.y + 0, v.z + 0, b.x + 0, b.y + 0, b.z + 0, frame.health + 0};
    row.flags = {static_cast<std::uint8_t>(frame.on_ground), static_cast<std::uint8_t>(frame.on_ladder),
                 static_cast<std::uint8_t>(frame.duck_state), frame.water_level};
    if (++state_->waiting == state_->rows.size()) state_->consume_rows();
}

std::string StateHash::digest() const {
    XXH64_state_t hash = state_->hash;
    XXH64_update(&hash, state_->rows.data(), state_->waiting * sizeof(State::Row));
    const std::uint64_t value = XXH64_digest(&hash);
    std::string digits;
    for (int shift = 60; shift >= 0; shift -= 4) digits += "0123456789abcdef"[(value >> shift) & 15];
    return digits;
}

}  // namespace pmsim
