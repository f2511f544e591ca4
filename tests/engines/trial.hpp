#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/scenarios.hpp"

namespace pmsim::test {

inline const std::string level_floor = R"({"name": "floor", "mins": [-9999, -9999, -64], "maxs": [9999, 9999, 0]})";

/// A scenario and its rows.
struct Trial {
    explicit Trial(Scenario played) : scenario(std::move(played)), rows(rows_of(scenario)) {}

    /// `keys` are the members of a scenario, less its braces and its engine.
    Trial(const std::string& engine, const std::string& keys, std::vector<Override> overrides = {})
        : Trial(scenario_from(R"({"engine": ")" + engine + "\", " + keys + "}", std::move(overrides))) {}

    static Trial recorded(const std::string& name) {
        return Trial(load_scenario(source_path("tests/conformance/" + name + ".json")));
    }

    [[nodiscard]] double value(std::string_view column, std::size_t frame) const {
        return find_column(*scenario.columns, column)->number(rows.at(frame));
    }

    [[nodiscard]] double last(std::string_view column) const { return value(column, rows.size() - 1); }

    [[nodiscard]] double greatest(std::string_view column) const {
        double most = value(column, 0);
        for (const Frame& row : rows) most = std::max(most, value(column, row.number));
        return most;
    }

    /// "1 duck; 30-32 rampslide; 40 land fall_damage".
    [[nodiscard]] std::string events() const {
        std::string text;
        for (std::size_t first = 0, last = 0; first < rows.size(); first = ++last) {
            const Events events = rows[first].events;
            if (!events.any()) continue;
            while (last + 1 < rows.size() && rows[last + 1].events == events) ++last;
            text +=
                (text.empty() ? "" : "; ") + std::to_string(first) + (last > first ? "-" + std::to_string(last) : "");
            for (const EventInfo& info : event_table)
                text += events.has(info.event) ? " " + std::string(info.name) : "";
        }
        return text;
    }

    Scenario scenario;
    std::vector<Frame> rows;
};

}  // namespace pmsim::test
