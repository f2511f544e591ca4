#pragma once

#include <pybind11/pybind11.h>

#include "pmsim/formats/scenario_source.hpp"

// The functions of `pmsim._core`, which `_core.pyi` describes.
namespace pmsim::python {

/// It never changes, so calls on it need not take turns.
struct LoadedScenario {
    static constexpr const char* capsule_name = "pmsim.Scenario";

    ScenarioSource source;
    Scenario scenario;
};

void add_scenario_functions(pybind11::module_& module);
void add_run_functions(pybind11::module_& module);
void add_batch_functions(pybind11::module_& module);

}  // namespace pmsim::python
