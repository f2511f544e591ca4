#include "pmsim/formats/trace_writer.hpp"

#include <algorithm>
#include <utility>

namespace pmsim {
namespace {

TableLayout trace_layout(Format format, std::string_view engine, const Columns& columns) {
    TableLayout layout{.format = format, .list = "frames", .preamble = {{"engine", std::string(engine)}}};
    for (const Column& column : columns) layout.columns.emplace_back(column.name);
    return layout;
}

}  // namespace

TraceWriter::TraceWriter(ByteSink sink, Format format, std::string_view engine, const Columns& columns)
    : floats_(columns.size()), table_(std::move(sink), trace_layout(format, engine, columns)) {
    for (const Column& column : columns) {
        const bool is_float = column.type == Column::Type::number || column.type == Column::Type::angle;
        if (!is_float || groups_.empty() || groups_.back().floats.empty()) groups_.push_back({column});
        if (is_float) groups_.back().floats.push_back(column.number);
    }
}

[[gnu::flatten]] void TraceWriter::write(const Frame& frame) {
    const auto read_float = [&](auto read) { return static_cast<float>(read(frame)); };
    for (const auto& [column, floats] : groups_) {
        switch (column.type) {
            case Column::Type::count: table_.cell(frame.number); break;
            case Column::Type::seconds: table_.cell(column.number(frame)); break;
            case Column::Type::number:
            case Column::Type::angle:
                table_.cells({floats_.begin(), std::ranges::transform(floats, floats_.begin(), read_float).out});
                break;
            case Column::Type::text: table_.cell(column.text(frame)); break;
            case Column::Type::buttons: table_.names_cell(frame.buttons.bits(), button_names); break;
            case Column::Type::events: table_.names_cell(frame.events.bits(), event_names); break;
        }
    }
    table_.end_row();
}

}  // namespace pmsim
