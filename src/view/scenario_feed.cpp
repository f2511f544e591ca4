#include <functional>
#include <utility>

#include "pmsim/core/error.hpp"
#include "pmsim/sim/run.hpp"

#include "view/feed.hpp"

namespace pmsim::view {
namespace {

/// The names whose bits are set, joined as in a trace.
template <class Table, class Name>
std::string joined_names(std::uint32_t bits, const Table& table, Name name_of) {
    std::string text;
    for (std::size_t i = 0; bits >> i != 0; ++i) {
        if ((bits >> i & 1) != 0) text.append(text.empty() ? "" : "|").append(std::invoke(name_of, table[i]));
    }
    return text;
}

double cell_of(const Column& column, const Frame& frame, Field& field) {
    switch (column.type) {
        case Column::Type::text: return field.intern(column.text(frame));
        case Column::Type::buttons:
            return field.intern(joined_names(frame.buttons.bits(), button_names, std::identity{}));
        case Column::Type::events:
            return field.intern(joined_names(frame.events.bits(), event_table, &EventInfo::name));
        default: return column.number(frame);
    }
}

class ScenarioFeed : public Feed {
public:
    explicit ScenarioFeed(const Scenario& scenario) : columns_(*scenario.columns), run_(scenario) {
        if (scenario.wants_details)
            columns_.insert(columns_.end(), optional_columns().begin(), optional_columns().end());
        engine = scenario.engine;
        for (const Column& column : columns_) fields.push_back(field_for(column));
    }

    std::optional<Sample> next() override {
        if (std::exchange(has_begun_, true) && !run_.advance()) return std::nullopt;
        const Frame& frame = run_.frame();
        Sample row{std::vector<double>(fields.size()), 0, frame.events, run_.engine().body()};
        for (std::size_t i = 0; i < fields.size(); ++i) row.cells[i] = cell_of(columns_[i], frame, fields[i]);
        return row;
    }

    void fail(const std::string& message) const override {
        throw Error("frame " + std::to_string(run_.frame().number) + ": " + message);
    }

private:
    Columns columns_;
    Run run_;
    bool has_begun_ = false;
};

}  // namespace

Field field_for(const Column& column) {
    const auto type = [&] {
        switch (column.type) {
            case Column::Type::count:
            case Column::Type::seconds: return Field::Type::wide;
            case Column::Type::number: return Field::Type::number;
            case Column::Type::angle: return Field::Type::angle;
            default: return Field::Type::text;
        }
    }();
    return {std::string(column.name), type, column.help};
}

std::unique_ptr<Feed> scenario_feed(const Scenario& scenario) { return std::make_unique<ScenarioFeed>(scenario); }

}  // namespace pmsim::view
