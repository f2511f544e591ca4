#pragma once

#include <cstdint>
#include <tuple>

#include "search/explore/repertoire.hpp"
#include "search/route/beam.hpp"

namespace pmsim::search {

/// One of a beam's states, with how it stands on the way to the goal.
struct Runner {
    Scout::State state;
    Bearing bearing;
    double seconds_left = 0;
    double doubt = 0;  ///< In seconds. It grows while the runner is where the atlas knows no way.
};

/// What choosing among runners needs to know of one.
struct Entrant {
    float cost = std::numeric_limits<float>::infinity();  ///< Roughly when it will arrive. Infinite if it is out.
    std::uint32_t number = 0;
    float seconds_left = 0;
    bool is_aloft = false;
    Key likeness;  ///< Of those that share it, only the best is worth having.
    Key area;

    bool operator<(const Entrant& other) const { return std::tie(cost, number) < std::tie(other.cost, other.number); }
};

/// Fills in all of `runner` but its state, for a scout who has come from `parent`.
Entrant appraise(const Course& course, const BeamOrders& orders, Scout& scout, const Runner& parent, Runner& runner);

/// A way that is worth trying for a scout who is where `runner` is.
Heading likely_heading(const BeamOrders& orders, Scout& scout, const Runner& runner, Dice& dice);

/// Chooses the runners that go on. One pays for each better one in its area, and for how long ago the first came there.
/// So the beam spreads, and does not stay in a dead end that the atlas takes for a way.
class Selector {
public:
    explicit Selector(const Temper& temper) : temper_(temper) {}

    /// Leaves the best `width` at most, in order.
    void choose(std::vector<Entrant>& entrants, std::size_t width);

private:
    struct Area {
        std::uint32_t first_step = 0;
        std::uint32_t last_step = 0;
        std::uint32_t crowd = 0;  ///< At `last_step`.
    };

    Temper temper_;
    std::uint32_t step_ = 0;
    KeyIndex likenesses_;
    KeyIndex area_numbers_;
    std::vector<Area> areas_;
};

}  // namespace pmsim::search
