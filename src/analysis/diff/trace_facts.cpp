#include "analysis/diff/trace_facts.hpp"

#include <algorithm>
#include <memory>
#include <string>

#include "core/text.hpp"
#include "world/world.hpp"

namespace pmsim {

const EngineInfo* engine_of(const TableReader& table, const EngineInfo* likely) {
    const EngineInfo* best = likely;
    std::size_t most = 0;
    for (const EngineInfo& engine : engines()) {
        const auto names_it = [&](const NamedCell& cell) {
            return cell.name == "engine" && cell.value == Cell(std::string(engine.name));
        };
        if (std::ranges::any_of(table.layout().preamble, names_it)) return &engine;
        const auto is_present = [&](const Column& column) { return table.find_column(column.name).has_value(); };
        if (engine.columns.empty() || engine.columns.size() < most || !std::ranges::all_of(engine.columns, is_present))
            continue;
        if (engine.columns.size() > most || &engine == likely) {
            best = &engine;
        } else if (best != likely) {
            best = nullptr;
        }
        most = engine.columns.size();
    }
    return best;
}

Box usual_body(const EngineInfo& engine, bool ducked) {
    const Setup setup{.world = std::make_shared<World>(), .timing = engine.timing({}, {}), .player{.ducked = ducked}};
    return engine.start(setup)->body();
}

Events events_named(std::string_view list) {
    Events events;
    if (list.empty()) return events;
    for (const std::string_view name : split(list, '|')) {
        const auto* found = std::ranges::find(event_table, lower_case(trimmed(name)), &EventInfo::name);
        if (found != event_table.end()) events.add(found->event);
    }
    return events;
}

Buttons buttons_named(std::string_view list) {
    Buttons buttons;
    if (list.empty()) return buttons;
    for (const std::string_view name : split(list, '|')) {
        const auto* found = std::ranges::find(button_names, lower_case(trimmed(name)));
        if (found != button_names.end()) buttons.add(static_cast<Button>(found - button_names.begin()));
    }
    return buttons;
}

}  // namespace pmsim
