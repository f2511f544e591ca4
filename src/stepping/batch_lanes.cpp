#include "stepping/batch_lanes.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace pmsim {
namespace {

/// A step in lanes keeps no tallies, so a column that needs one, as `events` does, cannot be among these.
constexpr auto motion_columns = std::to_array<std::string_view>({"x", "y", "z", "vx", "vy", "vz"});

std::size_t troop_size(std::size_t first, std::size_t players) { return std::min(lane_count, players - first); }

}  // namespace

BatchLanes::BatchLanes(const BatchPlayer& start, const ArrayTable& arrays, std::size_t players) {
    if (!start.tallies().measures.empty() || start.tallies().reward) return;
    for (const NamedArray& array : arrays) {
        parts_.push_back(std::ranges::find(motion_columns, array.name) - motion_columns.begin());
        if (parts_.back() == motion_columns.size()) return;
    }
    if (const std::optional<Troop> troop = Troop::for_runs_like(start.run()))
        troops_.assign((players - 1) / lane_count + 1, *troop);
}

void BatchLanes::play(const BatchInput& input, std::size_t first, std::span<BatchPlayer> all,
                      const PlayAlone& play_alone) {
    Troop& troop = troops_[first / lane_count];
    const std::size_t count = troop_size(first, all.size());
    TroopOrders orders;
    input.write(first, count, orders);
    troop.play(orders);
    for (std::size_t lane = 0; lane < count; ++lane) {
        const bool is_member = has_lane(troop.members(), lane);
        if (is_member && orders.frames[lane] == 0) continue;
        Run& run = all[first + lane].run();
        Segment segment;
        input.write(first + lane, segment);
        if (is_member) {
            troop.hand_back(lane, run);
            segment.frames = orders.frames[lane];
            segment.pitch = segment.yaw = std::nullopt;
        }
        play_alone(first + lane, segment);
        troop.take_in(lane, run);
    }
}

void BatchLanes::write(std::size_t first, std::span<const BatchPlayer> all, ArrayTable& arrays) const {
    const Troop& troop = troops_[first / lane_count];
    const std::size_t count = troop_size(first, all.size());
    const LaneSet alone = (lane_set_of(count) - 1) & ~troop.members();
    for (std::size_t i = 0; i < parts_.size(); ++i) {
        const bool is_origin = parts_[i] < 3;
        const std::size_t axis = parts_[i] % 3;
        float* out = &std::get<std::vector<float>>(arrays[i].values)[first];
        std::copy_n((is_origin ? troop.squad().origins() : troop.squad().velocities())[axis].begin(), count, out);
        for_each_lane(alone, [&](std::size_t lane) {
            const Frame& row = all[first + lane].run().frame();
            out[lane] = (is_origin ? row.origin : row.velocity)[axis];
        });
    }
}

void BatchLanes::hand_back_all(std::span<BatchPlayer> all) {
    for (std::size_t i = 0; i < troops_.size(); ++i) {
        Troop& troop = troops_[i];
        for_each_lane(troop.members(),
                      [&](std::size_t lane) { troop.hand_back(lane, all[i * lane_count + lane].run()); });
    }
}

}  // namespace pmsim
