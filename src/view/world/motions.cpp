#include "view/world/motions.hpp"

#include <algorithm>
#include <map>

#include "pmsim/sim/run.hpp"

#include "world/world.hpp"

namespace pmsim::view {
namespace {

class MotionRecorder {
public:
    MotionRecorder(const EntityList& entities, const Frame& first, std::size_t cell_budget)
        : entities_(entities.all()), start_(first.entities), cell_budget_(cell_budget), most_cells_(2 * cell_budget) {}

    void add(const Frame& frame) {
        for (const EntityPoses::Change& change : frame.entities.changes()) {
            if (!drawn_as(entities_[change.position]) || stirred_.contains(change.position)) continue;
            const Placement start = start_of(change.position);
            stirred_.emplace(change.position, start).first->second.add(row_, time_, start);
        }
        ++row_;
        time_ = frame.time;
        for (auto& [position, keys] : stirred_)
            keys.add(row_, time_, placement_of(entities_[position], frame.entities[position]));
        if (cells() > most_cells_) thin();
    }

    Motions finish() && {
        for (auto& [position, keys] : stirred_) keys.close();
        thin();
        Motions motions;
        for (std::uint32_t position = 0; position < entities_.size(); ++position) {
            if (!drawn_as(entities_[position])) continue;
            Motion motion{position, {{0, start_of(position)}}};
            if (const auto found = stirred_.find(position); found != stirred_.end()) {
                motion.keys = found->second.all();
                motions.has_gaps = motions.has_gaps || found->second.has_gaps();
            }
            if (motion.keys.size() > 1 || motion.keys.front().placement != Placement{entities_[position].origin})
                motions.list.push_back(std::move(motion));
        }
        return motions;
    }

private:
    [[nodiscard]] Placement start_of(std::uint32_t position) const {
        return placement_of(entities_[position], start_[position]);
    }

    [[nodiscard]] std::size_t cells() const {
        std::size_t sum = 0;
        for (const auto& [position, keys] : stirred_) sum += keys.cells();
        return sum;
    }

    /// The busiest go first, so that a door which opens once stays exact among any number of pendulums.
    void thin() {
        const auto can_lose = [](const KeyFrames& keys) { return keys.all().size() > 2; };
        for (auto& [position, keys] : stirred_) keys.thin(false);
        while (cells() > cell_budget_) {
            std::size_t busiest = 0;
            for (const auto& [position, keys] : stirred_)
                busiest = std::max(busiest, can_lose(keys) ? keys.cells() : 0);
            if (busiest == 0) break;
            for (auto& [position, keys] : stirred_) {
                if (can_lose(keys) && 2 * keys.cells() > busiest) keys.thin(true);
            }
        }
        most_cells_ = 2 * std::max(cells(), cell_budget_);
    }

    std::span<const MapEntity> entities_;
    EntityPoses start_;
    std::size_t cell_budget_;
    std::size_t most_cells_;  ///< Before the next thinning.
    std::map<std::uint32_t, KeyFrames> stirred_;
    std::uint32_t row_ = 0;
    double time_ = 0;
};

}  // namespace

Motions motions_in(const Scenario& scenario, std::span<const Sample> rows, std::size_t cell_budget) {
    Run run(scenario);
    MotionRecorder recorder(*scenario.setup.world->entities, run.frame(), cell_budget);
    std::uint64_t index = 0;
    for (const Sample& row : rows.subspan(1)) {
        for (; index < row.index; ++index) run.advance();
        recorder.add(run.frame());
    }
    return std::move(recorder).finish();
}

}  // namespace pmsim::view
