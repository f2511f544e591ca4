#include <exception>

#include "pmsim/core/error.hpp"

#include "bindings/functions.hpp"
#include "bindings/unlocked.hpp"
#include "bindings/values.hpp"

namespace pmsim::python {
namespace {

PyObject* error_type = nullptr;

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 fixes the signature.
void raise_as_python_error(std::exception_ptr thrown) {
    try {
        if (thrown) std::rethrow_exception(thrown);
    } catch (const Error& error) {
        PyErr_SetObject(error_type, text_object(error.what()).ptr());
    }
}

void define(pybind11::module_& module) {
    error_type = PyErr_NewExceptionWithDoc("pmsim.Error", "Bad input. Its text is the line that the program prints.",
                                           PyExc_ValueError, nullptr);
    module.attr("Error") = pybind11::handle(error_type);
    pybind11::register_local_exception_translator(raise_as_python_error);

    module.attr("version") = PMSIM_VERSION;
    module.def("end_calls_of_other_threads", end_calls_of_other_threads);
    add_scenario_functions(module);
    add_run_functions(module);
    add_batch_functions(module);
}

}  // namespace
}  // namespace pmsim::python

PYBIND11_MODULE(_core, module) { pmsim::python::define(module); }
