#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "core/transfer.hpp"
#include "world/wiring.hpp"

namespace pmsim::source {

/// The player's name and class, and what a map's filters make of them.
class Identity {
public:
    Identity(const Wiring* wiring, std::string first_name) : wiring_(wiring), first_name_(std::move(first_name)) {}

    /// Takes the name or the class that the output gives.
    void take(Slot<MapOutput> output);
    bool satisfies(Slot<Filter> filter);

    void transfer(Transfer& state);

private:
    /// Filters can share their parts many times over, so each is asked once until the player changes.
    struct Verdict {
        std::uint64_t era = 0;
        bool agrees = false;
    };

    bool agrees(const Filter& filter);

    const Wiring* wiring_;
    std::string first_name_;
    Slot<MapOutput> named_by_;
    Slot<MapOutput> classed_by_;

    std::uint64_t era_ = 1;
    std::vector<Verdict> verdicts_;
};

}  // namespace pmsim::source
