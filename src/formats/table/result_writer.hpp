#pragma once

#include <string>
#include <utility>

#include "pmsim/formats/table_writer.hpp"

#include "formats/table/result_column.hpp"

namespace pmsim {

/// Streams the rows of an analysis. `list` is their name in JSON.
template <class Row>
class ResultWriter {
public:
    ResultWriter(ByteSink sink, Format format, std::string list, ResultColumns<Row> columns)
        : columns_(columns), table_(std::move(sink), layout(format, std::move(list), columns)) {}

    void write(const Row& row) {
        for (const ResultColumn<Row>& column : columns_) table_.any_cell(column.cell(row));
        table_.end_row();
    }

    void finish() { table_.finish(); }

private:
    static TableLayout layout(Format format, std::string list, ResultColumns<Row> columns) {
        TableLayout result{.format = format, .list = std::move(list)};
        for (const ResultColumn<Row>& column : columns) result.columns.emplace_back(column.name);
        return result;
    }

    ResultColumns<Row> columns_;
    TableWriter table_;
};

}  // namespace pmsim
