#pragma once

#include <optional>
#include <vector>

#include "search/route/atlas.hpp"

namespace pmsim::search {

/// Watches an exploration for a way past a place where the beam is stuck, such as a hard jump or a wait.
class Breakout final : public Survey {
public:
    /// It wants a footing with less than `seconds_left` to go, or the goal, and either before `time_to_beat`.
    Breakout(const Atlas& atlas, double seconds_left, double time_to_beat)
        : atlas_(atlas), seconds_left_(seconds_left), time_to_beat_(time_to_beat) {}

    [[nodiscard]] bool has_found() const { return best_.state || best_.arrival; }
    /// The footing from which the goal should be reached soonest.
    [[nodiscard]] const std::optional<Scout::State>& state() const { return best_.state; }
    [[nodiscard]] const std::optional<Attempt>& arrival() const { return best_.arrival; }

    void begin_round(std::size_t outings) override { finds_.assign(outings, {}); }
    bool see(std::size_t outing, Scout& scout) override;
    void end_round() override;
    [[nodiscard]] double distance(Scout& scout) const override;

private:
    struct alignas(64) Find {
        std::optional<Scout::State> state;
        double due = std::numeric_limits<double>::infinity();  ///< When that should arrive.
        std::optional<Attempt> arrival;
        GridCell asked;  ///< Where the atlas was last asked.
    };

    const Atlas& atlas_;
    double seconds_left_;
    double time_to_beat_;
    std::vector<Find> finds_;
    Find best_;
};

}  // namespace pmsim::search
