#pragma once

#include <map>
#include <utility>
#include <vector>

#include "search/reach/proof.hpp"
#include "sim/named_place.hpp"

namespace pmsim::search {

/// Finds the earliest touch of each named shape and brush entity. Its functions are called as a `Survey`'s are.
class NameSurvey {
public:
    explicit NameSurvey(const Course& course);

    void begin_round(std::size_t outings);
    void see(std::size_t outing, const Scout& scout);
    void end_round();

    /// In order of name.
    [[nodiscard]] const std::vector<NamedPlace>& places() const { return places_; }
    [[nodiscard]] const std::vector<std::optional<Proof>>& proofs() const { return proofs_; }

private:
    struct alignas(64) Log {
        std::optional<Box> within;  ///< While the origin stays in it, only the names in `nearby` can be touched.
        std::vector<std::uint32_t> nearby;
        std::vector<std::pair<std::uint32_t, Proof>> touches;
    };

    void try_name(std::uint32_t number, const Scout& scout, Log& log) const;

    float leeway_;
    std::vector<NamedPlace> places_;
    BoxIndex index_;
    std::map<std::uint32_t, std::uint32_t> movers_;  ///< From a live entity's position to the number of its name.
    std::vector<std::optional<Proof>> proofs_;
    std::vector<Log> logs_;
};

}  // namespace pmsim::search
