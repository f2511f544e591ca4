#pragma once

#include <cstddef>

#include "search/explore/scout.hpp"

namespace pmsim::search {

/// What a command makes of an exploration. That goes in rounds, each of many outings that are played at once.
class Survey {
public:
    virtual ~Survey() = default;

    virtual void begin_round(std::size_t outings) = 0;
    /// On any thread, with the row that an outing starts from and each one after it. False ends the outing.
    virtual bool see(std::size_t outing, Scout& scout) = 0;
    /// Runs beside the outings of each round, for work on earlier rounds that `see` does not depend on.
    virtual void catch_up() {}
    virtual void end_round() = 0;
    /// From the goal, in any units, or 0 if there is none. Some of the effort goes where it is least.
    [[nodiscard]] virtual double distance(Scout& scout) const { return scout.distance(); }
};

}  // namespace pmsim::search
