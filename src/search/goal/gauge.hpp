#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "pmsim/sim/run.hpp"

#include "search/goal/tokens.hpp"
#include "sim/named_place.hpp"

namespace pmsim::search {

/// The solid that `ground == 'name'` asks for.
struct AskedGround {
    Box64 bounds;
    std::optional<std::uint32_t> entity;  ///< On a live map, the one about whose origin the bounds lie.
};

/// Says how far a condition is from holding, which gives a search a slope where the condition itself is only 0 or 1.
class Gauge {
public:
    /// `condition` is part of an expression that has compiled.
    Gauge(Tokens condition, const Scenario& scenario, bool is_negated = false);

    void observe(const Frame& row);
    /// Above 0 while the condition fails. Once it holds, minus the room to spare, which may be infinite.
    [[nodiscard]] double distance(Run& run);
    /// By how much it fails, for people: a comparison in its own units, and a place from the player's box. It is 0 if
    /// it holds, and nothing if there is no such measure.
    [[nodiscard]] std::optional<double> miss(Run& run);

private:
    enum class Kind : std::uint8_t { all, any, set, unset, below, at_most, equal };

    [[nodiscard]] double joint_distance(Run& run);
    [[nodiscard]] std::optional<double> joint_miss(Run& run);
    /// From the feet to the top of the solid, or from the box to the place. The feet are as wide as the box if
    /// `is_from_edge`, and else are its middle.
    [[nodiscard]] std::optional<double> distance_to_target(Run& run, bool is_from_edge) const;

    Kind kind_ = Kind::set;
    std::vector<Gauge> parts_;
    std::optional<Evaluator> value_;  ///< The flag, or one side of the comparison less the other.
    std::optional<AskedGround> ground_;
    std::shared_ptr<const NamedPlace> place_;
};

/// The conditions that must hold in some row: the `c` of `first(e, c)`, `last(e, c)`, `nth(e, c, n)` and `count(c) >
/// n`.
std::vector<Gauge> milestones_in(const Expression& expression, const Scenario& scenario);

}  // namespace pmsim::search
