#pragma once

#include <span>
#include <string>
#include <string_view>

#include "pmsim/core/cell.hpp"

namespace pmsim {

/// One column of a table of results, declared once for the writers and the reference.
template <class Row>
struct ResultColumn {
    std::string_view name;
    std::string_view help;
    Cell (*cell)(const Row&) = nullptr;
};

template <class Row>
using ResultColumns = std::span<const ResultColumn<Row>>;

template <class Row>
Record record_of(const Row& row, ResultColumns<Row> columns) {
    Record record;
    record.reserve(columns.size());
    for (const ResultColumn<Row>& column : columns) record.push_back({std::string(column.name), column.cell(row)});
    return record;
}

}  // namespace pmsim
