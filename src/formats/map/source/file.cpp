#include "formats/map/source/file.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"
#include "formats/packing/lzma.hpp"

namespace pmsim::maps::vbsp {
namespace {

constexpr std::int64_t header_size = 8 + 16 * 64;
constexpr LumpKind entity_lump{0, "entity"};
constexpr LumpKind game_lump{35, "game"};

[[noreturn]] void refuse(std::string_view found) {
    throw Error(fmt::format("expected a Source map (VBSP, version 19 to 21), found {}", found));
}

void check_header(const Bytes& file) {
    const std::string_view bytes = file.view();
    if (bytes.starts_with("PSBV")) refuse("one for a console (PSBV)");
    if (bytes.starts_with("IBSP")) refuse("a Quake II or Quake III map (IBSP)");
    if (file.holds(0, 4) && (file.i32(0) == 29 || file.i32(0) == 30))
        refuse(fmt::format("a GoldSrc map (BSP version {}), which needs a GoldSrc engine", file.i32(0)));
    if (file.holds(0, 4) && !has_signature(bytes))
        refuse("a file that begins with " + in_quotes(printable(bytes.substr(0, 4))));
    if (file.holds(4, 4) && (file.i32(4) < 19 || file.i32(4) > 21)) refuse(fmt::format("version {}", file.i32(4)));
    if (!file.holds(0, header_size))
        throw Error("the file is cut short: it ends within the header of a Source map (VBSP)");
    // There each entry begins with the lump's version, and no lump can lie at 0.
    if (file.i32(4) == 21 && file.i32(8) == 0 && file.i32(12) >= header_size)
        refuse("one with the directory of Left 4 Dead 2");
}

/// Where the list that begins with its count at `start` ends. Throws an `Error` if that is past the bytes.
std::int64_t end_of_list(const Bytes& bytes, std::int64_t start, std::int64_t item_size) {
    const std::int64_t length = bytes.i32(start) * item_size;
    return start + 4 + static_cast<std::int64_t>(bytes.part(start + 4, length).size());
}

}  // namespace

bool has_signature(std::string_view bytes) { return bytes.starts_with("VBSP"); }

File::File(std::string_view bytes) : file_(bytes) { check_header(file_); }

std::int32_t File::version_of(const LumpKind& lump) const { return file_.i32(16 + 16 * lump.number); }

Bytes File::bytes(const LumpKind& lump) {
    const Bytes stored =
        lump_bytes(file_, file_.i32(8 + 16 * lump.number), file_.i32(12 + 16 * lump.number), lump.noun);
    return stored.view().starts_with("LZMA") ? unpacked(stored, lump.noun) : stored;
}

Bytes File::unpacked(const Bytes& packed, std::string_view noun) {
    const auto damaged = [&] { return Error(fmt::format("the packed {} lump is damaged: it does not unpack", noun)); };
    if (!packed.holds(0, 17) || !packed.view().starts_with("LZMA")) throw damaged();
    const auto size = static_cast<std::uint32_t>(packed.i32(4));
    unpacked_so_far_ += size;
    if (unpacked_so_far_ > limits::file_bytes) {
        throw Error(fmt::format("the packed {} lump claims {} bytes, which takes the map past the limit of {} MiB",
                                noun, size, limits::file_bytes >> 20));
    }
    if (!packed.holds(17, packed.i32(8))) throw damaged();
    std::optional<std::string> bytes =
        unpack_lzma(packed.part(12, 5).view(), packed.part(17, packed.i32(8)).view(), size);
    if (!bytes) throw damaged();
    return Bytes(owned_.emplace_back(std::move(*bytes)));
}

Lump File::leaves() {
    constexpr LumpKind leaf_lump{10, "leaf", 32};
    const std::int32_t version = version_of(leaf_lump);
    if (version != 0 && version != 1) throw Error(fmt::format("expected leaves of version 0 or 1, found {}", version));
    return {bytes(leaf_lump), version == 0 ? 56 : leaf_lump.record_size, leaf_lump.noun};
}

Lump File::models() {
    const Lump found = records({14, "model", 48});
    if (found.count() == 0) throw Error("the map has no model, so no world");
    return found;
}

std::vector<Entity> File::entities() {
    const std::string_view stored = bytes(entity_lump).view();
    std::string& text = owned_.emplace_back(stored.substr(0, stored.find('\0')));
    std::vector<Entity> entities = in_place("entity text", [&] { return parse_entities(text, Brushes::none); });
    const auto lower = [&](std::string_view word) {
        std::ranges::copy(lower_case(word), text.begin() + (word.data() - text.data()));
    };
    for (Entity& entity : entities) {
        entity.words = Words::are_zero;
        for (const auto& [key, value] : entity.keys) {
            lower(key);
            if (key == "classname") lower(value);
        }
    }
    return entities;
}

Bytes File::static_props() {
    const Bytes directory = bytes(game_lump);
    if (directory.size() == 0) return {};
    const std::int64_t end = in_place("the game lump", [&] { return end_of_list(directory, 0, 16); });
    for (std::int64_t place = 4; place < end; place += 16) {
        const Bytes entry = directory.part(place, 16);
        if (!entry.view().starts_with("prps")) continue;
        const bool is_packed = (entry.u16(4) & 1) != 0;
        const std::int64_t offset = entry.i32(8);
        if (!is_packed) return lump_bytes(file_, offset, entry.i32(12), "static prop");
        // The entry then gives the unpacked length.
        const std::int64_t rest = std::max<std::int64_t>(static_cast<std::int64_t>(file_.size()) - offset, 1);
        return unpacked(lump_bytes(file_, offset, rest, "static prop"), "static prop");
    }
    return {};
}

std::size_t File::count_solid_props() {
    const Bytes lump = static_props();
    if (lump.size() == 0) return 0;
    return in_place("the static prop lump", [&] {
        constexpr std::int64_t solidity = 30;
        // The names of the models, and the leaves.
        const std::int64_t start = end_of_list(lump, end_of_list(lump, 0, 128), 2);
        end_of_list(lump, start, solidity + 1);
        const std::int64_t count = lump.i32(start);
        // Each version of the lump has its own size of a prop.
        const std::int64_t room = static_cast<std::int64_t>(lump.size()) - start - 4;
        std::size_t solid = 0;
        for (std::int64_t i = 0; i < count; ++i)
            solid += lump.u8(start + 4 + i * (room / count) + solidity) != 0 ? 1 : 0;
        return solid;
    });
}

}  // namespace pmsim::maps::vbsp
