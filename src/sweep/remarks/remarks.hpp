#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "pmsim/analysis/mishaps.hpp"
#include "pmsim/formats/scenario_source.hpp"

namespace pmsim {

/// What is said once about many runs, with how many it concerns. The order in which they are added does not matter.
class Remarks {
public:
    explicit Remarks(const ScenarioSource& source) : source_(source) {}

    /// Whether a scenario's warning is one that `add` counts, and so is not to be shown by itself.
    static bool counts(std::string_view warning);

    /// Any thread may call it. `scenario` was built with `overrides`, and `id` tells the run from all others.
    void add(const Scenario& scenario, const Mishaps& mishaps, std::span<const Override> overrides, std::uint64_t id);

    /// `total` says how many runs there were, as in "12 combinations". It plays a few of them again.
    [[nodiscard]] std::vector<std::string> warnings(const std::string& total, bool tells_of_deaths = true) const;

private:
    struct Example {
        std::vector<Override> overrides;
        CapMet cap;
    };
    struct CappedSegment {
        std::uint64_t runs = 0;
        /// A few of each kind, scattered by their ids.
        std::map<CapMet::Motion, std::map<std::uint64_t, Example>> examples;
    };

    [[nodiscard]] const Example* cut_short(const std::string& place, const CappedSegment& segment) const;

    const ScenarioSource& source_;
    std::mutex mutex_;
    std::uint64_t deaths_ = 0;
    std::map<std::string, std::uint64_t> counts_;
    std::map<std::string, CappedSegment> capped_;
};

}  // namespace pmsim
