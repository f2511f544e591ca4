#pragma once

#include <string_view>
#include <vector>

#include "pmsim/core/columns.hpp"
#include "pmsim/formats/table_writer.hpp"

namespace pmsim {

class TraceWriter {
public:
    TraceWriter(ByteSink sink, Format format, std::string_view engine, const Columns& columns);

    void write(const Frame& frame);
    void finish() { table_.finish(); }

private:
    /// A column, or a run of columns that are all 32-bit floats.
    struct Group {
        Column first;
        std::vector<double (*)(const Frame&)> floats;
    };

    std::vector<Group> groups_;
    std::vector<float> floats_;
    TableWriter table_;
};

}  // namespace pmsim
