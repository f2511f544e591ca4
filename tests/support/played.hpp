#pragma once

#include <string>
#include <utility>
#include <vector>

#include "support/scenarios.hpp"

namespace pmsim::test {

/// A scenario and every row of its run.
struct Played {
    explicit Played(const std::string& json, std::vector<Override> overrides = {})
        : scenario(scenario_from(json, std::move(overrides))), rows(rows_of(scenario)) {}

    const Frame& operator[](std::size_t frame) const { return rows.at(frame); }
    [[nodiscard]] const Frame& last() const { return rows.back(); }
    [[nodiscard]] std::vector<std::uint64_t> frames(Event event) const { return frames_with(rows, event); }

    [[nodiscard]] double number(std::string_view column, std::size_t frame) const {
        return find_column(*scenario.columns, column)->number(rows.at(frame));
    }
    [[nodiscard]] std::string_view text(std::string_view column, std::size_t frame) const {
        return find_column(*scenario.columns, column)->text(rows.at(frame));
    }

    Scenario scenario;
    std::vector<Frame> rows;
};

}  // namespace pmsim::test
