#pragma once

#include <string_view>

#include "pmsim/core/columns.hpp"
#include "pmsim/formats/table_writer.hpp"

namespace pmsim {

class TraceWriter {
public:
    TraceWriter(ByteSink sink, Format format, std::string_view engine, Columns columns);

    void write(const Frame& frame);
    void finish() { table_.finish(); }

private:
    Columns columns_;
    TableWriter table_;
};

}  // namespace pmsim
