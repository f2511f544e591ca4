#include "bindings/functions.hpp"
#include "bindings/handle.hpp"
#include "bindings/values.hpp"
#include "stepping/own_input.hpp"
#include "stepping/session.hpp"

namespace pmsim::python {
namespace {

namespace py = pybind11;

struct HeldRun {
    static constexpr const char* capsule_name = "pmsim.Run";

    HeldRun(Columns chosen, Session played) : columns(std::move(chosen)), session(std::move(played)) {}

    Columns columns;
    Session session;
    Turnstile turnstile;
};

py::dict row_of(const Turn<HeldRun>& run) { return row_object(run->columns, run->session.row()); }

py::object start_run(const py::object& capsule, const std::string& list) {
    Scenario scenario = thing_in<LoadedScenario>(capsule).scenario;
    std::unique_ptr<HeldRun> run;
    run_unlocked([&](const InterruptCheck& check) {
        Columns columns = ask_for_columns(scenario, list);
        run = std::make_unique<HeldRun>(std::move(columns), Session(scenario, check));
    });
    return capsule_of(std::move(run));
}

py::object copy_run(const py::object& capsule) {
    const Turn<HeldRun> run(capsule);
    return capsule_of(std::make_unique<HeldRun>(run->columns, run->session));
}

py::tuple step_run(const py::object& capsule, const std::string& segment) {
    const Turn<HeldRun> run(capsule);
    std::vector<std::string> warnings;
    run_unlocked([&](const InterruptCheck& check) { warnings = run->session.play_text(segment, "step", check); });
    return py::make_tuple(row_of(run), text_list(warnings));
}

/// Returns the row after `change`.
template <class Change>
py::dict row_after(const py::object& capsule, Change change) {
    const Turn<HeldRun> run(capsule);
    change(run->session);
    return row_of(run);
}

}  // namespace

void add_run_functions(py::module_& module) {
    module.def("start_run", start_run).def("copy_run", copy_run).def("step_run", step_run);
    module.def("run_row", [](const py::object& run) { return row_of(Turn<HeldRun>(run)); });
    module.def("run_has_stopped", [](const py::object& run) { return Turn<HeldRun>(run)->session.has_stopped(); });
    module.def("save_run", [](const py::object& run, const std::string& name) {
        return row_after(run, [&](Session& session) { session.save(name); });
    });
    module.def("restore_run", [](const py::object& run, const std::string& name) {
        return row_after(run, [&](Session& session) { session.restore(name); });
    });
    module.def("reset_run", [](const py::object& run) { return row_after(run, std::mem_fn(&Session::reset)); });
}

}  // namespace pmsim::python
