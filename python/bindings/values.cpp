#include "bindings/values.hpp"

#include <bit>
#include <type_traits>

namespace pmsim::python {
namespace {

namespace py = pybind11;

py::object owned(PyObject* made) {
    if (made == nullptr) throw py::error_already_set();
    return py::reinterpret_steal<py::object>(made);
}

py::object cell_object(const Cell& cell) {
    const auto convert = []<class Held>(const Held& held) -> py::object {
        if constexpr (std::is_same_v<Held, std::string>) return text_object(held);
        if constexpr (std::is_arithmetic_v<Held>) return py::cast(held);
        return py::none();
    };
    return std::visit(convert, cell);
}

py::list names_object(std::uint32_t bits, std::span<const std::string_view> names) {
    py::list list;
    for (; bits != 0; bits &= bits - 1) list.append(text_object(names[std::countr_zero(bits)]));
    return list;
}

py::object column_object(const Column& column, const Frame& row) {
    switch (column.type) {
        case Column::Type::count: return py::int_(row.number);
        case Column::Type::seconds: return py::float_(column.number(row));
        case Column::Type::number:
        case Column::Type::angle: return py::float_(static_cast<float>(column.number(row)));
        case Column::Type::text: return text_object(column.text(row));
        case Column::Type::buttons: return names_object(row.buttons.bits(), button_names);
        case Column::Type::events: return names_object(row.events.bits(), event_names);
    }
    return py::none();
}

template <class Number>
py::tuple array_object(const std::string& name, const std::vector<Number>& numbers,
                       const py::object& texts = py::none()) {
    const char* kind = std::is_floating_point_v<Number> ? "f" : (std::is_signed_v<Number> ? "i" : "u");
    py::object bytes = owned(PyByteArray_FromStringAndSize(reinterpret_cast<const char*>(numbers.data()),
                                                           static_cast<Py_ssize_t>(numbers.size() * sizeof(Number))));
    return py::make_tuple(text_object(name), kind + std::to_string(sizeof(Number)), bytes, texts);
}

py::tuple array_object(const std::string& name, const TextArray& array) {
    return array_object(name, array.codes(), text_list(array.texts()));
}

}  // namespace

py::str text_object(std::string_view text) {
    return owned(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace"));
}

py::list text_list(std::span<const std::string> texts) {
    py::list list;
    for (const std::string& text : texts) list.append(text_object(text));
    return list;
}

py::dict record_object(const Record& record) {
    py::dict fields;
    for (const auto& [name, cell] : record) fields[text_object(name)] = cell_object(cell);
    return fields;
}

py::dict row_object(const Columns& columns, const Frame& row) {
    py::dict cells;
    for (const Column& column : columns) cells[text_object(column.name)] = column_object(column, row);
    return cells;
}

py::list arrays_object(const ArrayTable& table) {
    py::list arrays;
    for (const NamedArray& array : table)
        arrays.append(std::visit([&](const auto& values) { return array_object(array.name, values); }, array.values));
    return arrays;
}

}  // namespace pmsim::python
