#include "stepping/own_input.hpp"

#include <array>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "core/in_place.hpp"
#include "input/script/script.hpp"
#include "input/segment_plan.hpp"

namespace pmsim {

std::uint32_t last_own_line(const Scenario& scenario) {
    if (const auto* script = dynamic_cast<const ScriptPlan*>(scenario.input.get()))
        return script->source().line_numbers.empty() ? 0 : script->source().line_numbers.back();
    const auto* plan = dynamic_cast<const SegmentPlan*>(scenario.input.get());
    return plan == nullptr || plan->steps().empty() ? 0 : plan->lines().back();
}

Columns ask_for_columns(Scenario& scenario, std::string_view list) {
    Columns columns = in_place("--columns", [&] { return choose_columns(*scenario.columns, list); });
    scenario.wants_details |= needs_details(columns);
    return columns;
}

std::string stopped_warning(const Frame& last_row) {
    return fmt::format("no more frames are played, since {}", last_row.events.has(Event::changelevel)
                                                                  ? "the level has changed"
                                                                  : "the scenario's stop has held");
}

ArrayTable trace_arrays(Scenario scenario, std::string_view columns, const InterruptCheck& check,
                        std::uint64_t most_cells) {
    constexpr std::size_t rows_added_at_once = 256;
    const Columns chosen = ask_for_columns(scenario, columns);
    ArrayTable table;
    for (const Column& column : chosen) table.push_back(array_for(column));
    Run run(scenario);
    play_own_input(run, check, [&](const Frame& row) {
        if ((row.number + 1) * chosen.size() > most_cells)
            throw Error(fmt::format("the trace is past the limit of {} cells; ask for fewer columns", most_cells));
        for (std::size_t i = 0; i < chosen.size(); ++i) {
            if (row.number % rows_added_at_once == 0) table[i].resize(row.number + rows_added_at_once);
            fill(table[i], chosen[i], row.number, std::array{&row});
        }
    });
    for (NamedArray& array : table) array.resize(run.frame().number + 1);
    return table;
}

}  // namespace pmsim
