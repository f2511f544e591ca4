#include <optional>

#include <pybind11/stl.h>

#include "analysis/summary/interruptible.hpp"
#include "bindings/functions.hpp"
#include "bindings/handle.hpp"
#include "bindings/values.hpp"
#include "scenario/overrides.hpp"
#include "stepping/own_input.hpp"
#include "sweep/runner/sweep_arrays.hpp"

namespace pmsim::python {
namespace {

namespace py = pybind11;
using Pairs = std::vector<std::pair<std::string, std::string>>;

std::vector<Override> overrides_in(const Pairs& pairs) {
    std::vector<Override> overrides;
    overrides.reserve(pairs.size());
    for (const auto& [path, value] : pairs) overrides.push_back({path, value});
    return overrides;
}

py::tuple load(const std::string& file, const std::optional<std::string>& text, const Pairs& settings) {
    const std::vector<Override> overrides = overrides_in(settings);
    std::unique_ptr<LoadedScenario> loaded;
    run_unlocked([&](const InterruptCheck&) {
        ScenarioSource source = text ? ScenarioSource(file, *text, overrides) : ScenarioSource(file, overrides);
        Scenario scenario = source.build();
        loaded = std::make_unique<LoadedScenario>(LoadedScenario{std::move(source), std::move(scenario)});
    });
    const py::object warnings = text_list(rival_warnings(overrides)) + text_list(loaded->scenario.warnings);
    return py::make_tuple(capsule_of(std::move(loaded)), warnings);
}

py::tuple describe_engine(const py::object& capsule) {
    const EngineInfo& engine = *thing_in<LoadedScenario>(capsule).scenario.engine;
    return py::make_tuple(text_object(engine.name), engine.full_move, engine.buttons.bits());
}

py::list trace(const py::object& capsule, const std::string& columns) {
    const Scenario& scenario = thing_in<LoadedScenario>(capsule).scenario;
    ArrayTable table;
    run_unlocked([&](const InterruptCheck& check) { table = trace_arrays(scenario, columns, check); });
    return arrays_object(table);
}

py::tuple summary(const py::object& capsule) {
    const Scenario& scenario = thing_in<LoadedScenario>(capsule).scenario;
    Summary result;
    run_unlocked([&](const InterruptCheck& check) { result = summarise(scenario, check); });
    return py::make_tuple(record_object(result.fields), text_list(result.warnings));
}

py::tuple sweep(const py::object& capsule, const Pairs& lists, const std::string& columns, std::uint64_t jobs) {
    const ScenarioSource& source = thing_in<LoadedScenario>(capsule).source;
    SweepArrays result;
    run_unlocked_aside(
        [&](const InterruptCheck& check) { result = sweep_arrays(source, overrides_in(lists), columns, jobs, check); });
    return py::make_tuple(arrays_object(result.table), text_list(result.warnings));
}

}  // namespace

void add_scenario_functions(py::module_& module) {
    module.def("load", load).def("describe_engine", describe_engine);
    module.def("trace", trace).def("summary", summary).def("sweep", sweep);
}

}  // namespace pmsim::python
