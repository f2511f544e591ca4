#include "stepping/batch.hpp"

#include <array>
#include <cstring>

#include <pybind11/stl.h>

#include "bindings/functions.hpp"
#include "bindings/handle.hpp"
#include "bindings/values.hpp"

namespace pmsim::python {
namespace {

namespace py = pybind11;

constexpr std::size_t input_count = 8;

struct HeldBatch {
    static constexpr const char* capsule_name = "pmsim.Batch";

    template <class... Arguments>
    explicit HeldBatch(std::in_place_t /*tag*/, const Arguments&... arguments) : batch(arguments...) {}

    Batch batch;
    /// Copies of a step's arrays, which no other thread can change once they are checked.
    std::array<std::vector<double>, input_count> inputs;
    Turnstile turnstile;
};

py::object start_batch(const py::object& capsule, std::uint64_t players, std::uint64_t jobs, const std::string& columns,
                       const decltype(BatchChoices::measures)& measures, const std::optional<std::string>& reward,
                       const std::optional<std::string>& stop) {
    const Scenario& scenario = thing_in<LoadedScenario>(capsule).scenario;
    const BatchChoices choices{players, jobs, columns, measures, reward, stop};
    std::unique_ptr<HeldBatch> held;
    run_unlocked([&](const InterruptCheck& check) {
        held = std::make_unique<HeldBatch>(std::in_place, scenario, choices, check);
    });
    return capsule_of(std::move(held));
}

py::object copy_batch(const py::object& capsule) {
    const Turn<HeldBatch> held(capsule);
    std::unique_ptr<HeldBatch> copy;
    run_unlocked([&](const InterruptCheck&) { copy = std::make_unique<HeldBatch>(std::in_place, held->batch); });
    return capsule_of(std::move(copy));
}

py::tuple step_batch(const py::object& capsule, const std::array<py::bytes, input_count>& arrays) {
    const Turn<HeldBatch> held(capsule);
    auto& in = held->inputs;
    for (std::size_t i = 0; i < input_count; ++i) {
        const std::string_view bytes = arrays.at(i);
        in.at(i).resize(bytes.size() / sizeof(double));
        if (!in.at(i).empty()) std::memcpy(in.at(i).data(), bytes.data(), in.at(i).size() * sizeof(double));
    }
    std::vector<std::string> warnings;
    run_unlocked([&](const InterruptCheck& check) {
        warnings = held->batch.step({in[0], in[1], in[2], in[3], in[4], in[5], in[6], in[7]}, check);
    });
    return py::make_tuple(arrays_object(held->batch.rows()), text_list(warnings));
}

py::list reset_batch(const py::object& capsule, const std::string& flags) {
    const Turn<HeldBatch> held(capsule);
    const std::vector<std::uint8_t> chosen(flags.begin(), flags.end());
    run_unlocked([&](const InterruptCheck&) { held->batch.reset(chosen); });
    return arrays_object(held->batch.rows());
}

py::bytearray stopped_in_batch(const py::object& capsule) {
    const Turn<HeldBatch> held(capsule);
    std::string flags(held->batch.size(), 0);
    for (std::size_t i = 0; i < flags.size(); ++i) flags[i] = held->batch.has_stopped(i) ? 1 : 0;
    return {flags.data(), flags.size()};
}

}  // namespace

void add_batch_functions(py::module_& module) {
    module.def("start_batch", start_batch).def("copy_batch", copy_batch).def("step_batch", step_batch);
    module.def("reset_batch", reset_batch).def("stopped_in_batch", stopped_in_batch);
    module.def("batch_rows", [](const py::object& held) { return arrays_object(Turn<HeldBatch>(held)->batch.rows()); });
    module.attr("most_players") = Batch::most_players;
}

}  // namespace pmsim::python
