#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "analysis/diff/trace_facts.hpp"
#include "core/text.hpp"
#include "view/feed.hpp"
#include "view/view.hpp"

namespace pmsim::view {
namespace {

class TraceFeed : public Feed {
public:
    TraceFeed(TableReader& table, const EngineInfo* likely)
        : table_(table), events_(table.find_column("events")), is_taken_(table.columns().size()) {
        if (table.columns().size() > limits::columns_in_view)
            throw Error(fmt::format("{}: {} columns are past the limit of {} in one view", table.name(),
                                    table.columns().size(), limits::columns_in_view));
        engine = engine_of(table, likely);
        take_known(common_columns());
        take_known(optional_columns());
        if (fields.empty())
            throw Error(table.name() + ": expected a scenario, a sweep, or a trace with columns such as time,x,y,z");
        if (engine != nullptr) take_known(engine->columns);
        for (std::size_t column = 0; column < is_taken_.size(); ++column) {
            if (!is_taken_[column]) take(column, {lower_case(table.columns()[column]), Field::Type::number}, false);
        }
        if (!find_field(fields, "frame")) fields.emplace_back("frame", Field::Type::wide, "The row's number");
        if (engine != nullptr) duck_state_ = find_field(fields, "duckstate");
        if (duck_state_) bodies_ = {usual_body(*engine, false), usual_body(*engine, true)};
    }

    std::optional<Sample> next() override {
        if (!table_.next()) {
            if (count_ == 0) throw Error(table_.name() + ": there are no rows to draw");
            return std::nullopt;
        }
        // A field with no reader is the row's number.
        Sample row{std::vector<double>(fields.size(), static_cast<double>(count_++))};
        for (std::size_t i = 0; i < readers_.size(); ++i) row.cells[i] = readers_[i].read(table_, fields[i]);
        if (events_) row.events = events_named(table_.text(*events_));
        if (duck_state_) row.body = bodies_[row.cells[*duck_state_] == static_cast<int>(DuckState::ducked) ? 1 : 0];
        return row;
    }

    void fail(const std::string& message) const override { table_.fail(message); }

private:
    void take_known(std::span<const Column> columns) {
        for (const Column& known : columns) {
            if (const auto column = table_.find_column(known.name)) take(*column, field_for(known), true);
        }
    }

    void take(std::size_t column, Field field, bool is_known) {
        is_taken_[column] = true;
        if (field.name.empty() || find_field(fields, field.name)) return;
        fields.push_back(std::move(field));
        readers_.emplace_back(column, is_known);
    }

    TableReader& table_;
    std::optional<std::size_t> events_;
    std::vector<bool> is_taken_;
    std::vector<CellReader> readers_;
    std::optional<std::size_t> duck_state_;
    std::array<Box, 2> bodies_;
    std::uint64_t count_ = 0;
};

}  // namespace

double CellReader::read(const TableReader& table, Field& field) {
    const TextRow& row = table.row();
    if (row.text(column_).empty()) return empty_cell;
    if (!std::exchange(is_settled_, true) && !row.number<double>(column_)) field.type = Field::Type::text;
    if (field.type == Field::Type::text) return field.intern(row.text(column_));
    const std::optional<double> value = field.type == Field::Type::wide
                                            ? row.number<double>(column_)
                                            : std::optional<double>(row.number<float>(column_));
    if (!value && is_known_) throw Error(table.name() + ": " + row.not_a_number(column_, field.name));
    return value.value_or(empty_cell);
}

std::unique_ptr<Feed> trace_feed(TableReader& table, const EngineInfo* likely) {
    return std::make_unique<TraceFeed>(table, likely);
}

}  // namespace pmsim::view
