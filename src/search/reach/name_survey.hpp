#pragma once

#include <map>
#include <utility>
#include <vector>

#include "search/reach/proof.hpp"
#include "sim/named_place.hpp"

namespace pmsim {

struct ReachedName {
    std::string name;
    std::optional<search::Proof> proof;  ///< Of the earliest arrival found: on top of a solid, or in anything else.
    bool is_touched = false;
    bool is_solid = false;
};

}  // namespace pmsim

namespace pmsim::search {

/// Finds the earliest arrival at each named shape and brush entity. Its functions are called as a `Survey`'s are.
class NameSurvey {
public:
    explicit NameSurvey(const Course& course);

    void begin_round(std::size_t outings);
    void see(std::size_t outing, const Scout& scout);
    void end_round();

    /// In order of name.
    [[nodiscard]] const std::vector<ReachedName>& results() const { return results_; }

private:
    struct alignas(64) Log {
        std::optional<Box> within;  ///< While the origin stays in it, only the names in `nearby` can be touched.
        std::vector<std::uint32_t> nearby;
        std::vector<std::uint32_t> touches;
        std::vector<std::pair<std::uint32_t, Proof>> arrivals;
    };

    void try_name(std::uint32_t number, const Scout& scout, Log& log) const;

    float leeway_;
    std::vector<NamedPlace> places_;
    BoxIndex index_;
    std::map<std::uint32_t, std::uint32_t> movers_;  ///< From a live entity's position to the number of its name.
    std::vector<ReachedName> results_;               ///< One for each of `places_`.
    std::vector<Log> logs_;
};

}  // namespace pmsim::search
