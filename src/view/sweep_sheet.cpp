#include "view/sweep_sheet.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "pmsim/analysis/summary.hpp"
#include "pmsim/core/error.hpp"

#include "core/text.hpp"
#include "scenario/field_names.hpp"
#include "sweep/table/grid_evidence.hpp"
#include "sweep/table/sweep_table.hpp"
#include "sweep/table/varied_value.hpp"
#include "view/feed.hpp"
#include "view/view.hpp"

namespace pmsim::view {
namespace {

/// 0 if there is none.
std::uint64_t whole_number_in(const TableReader& table, std::optional<std::size_t> column) {
    const double number = column ? table.row().number<double>(*column).value_or(0) : 0;
    return number >= 1 && number <= limits::combinations ? static_cast<std::uint64_t>(number) : 0;
}

/// Reads each column that may be an axis as labels, and each that may be a result as numbers. Only the last row
/// settles which they are.
class SweepReading {
public:
    /// The table stands at its first row.
    explicit SweepReading(const TableReader& table)
        : table_(table),
          columns_(table),
          combination_at_(table.find_column(combination_column)),
          grid_(columns_, whole_number_in(table, table.find_column(total_column))),
          labelled_(columns_.varied) {
        if (columns_.method) labelled_.push_back(*columns_.method);
        for (const std::size_t column : labelled_)
            sheet_.fields.emplace_back(table.columns()[column], Field::Type::text);
        for (const std::size_t column : columns_.results) add_result(column);
        for (const std::size_t column : columns_.counts) add_result(column);
    }

    void add_row() {
        Sample row{.index = whole_number_in(table_, combination_at_)};
        std::vector<std::string> labels;
        for (const std::size_t column : labelled_) {
            labels.push_back(varied_label(read_varied(table_, column)));
            row.cells.push_back(sheet_.fields[row.cells.size()].intern(labels.back()));
        }
        grid_.add(row.index, labels);
        for (auto& [column, reader] : results_)
            row.cells.push_back(reader.read(table_, sheet_.fields[row.cells.size()]));
        sheet_.rows.push_back(std::move(row));
    }

    [[nodiscard]] std::size_t rows() const { return sheet_.rows.size(); }

    SweepSheet finish() && {
        std::vector<std::size_t> axes = grid_.axes().columns;
        if (columns_.method) axes.push_back(*columns_.method);
        if (axes.empty()) throw Error(table_.name() + ": the sweep varies nothing to plot against");
        std::vector<std::size_t> kept;
        kept.reserve(sheet_.fields.size());
        for (const std::size_t column : axes) kept.push_back(std::ranges::find(labelled_, column) - labelled_.begin());
        for (std::size_t i = 0; i < results_.size(); ++i) {
            if (std::ranges::count(axes, results_[i].first) == 0) kept.push_back(labelled_.size() + i);
        }

        restore_order();
        SweepSheet sweep{{{}, std::move(sheet_.rows)}, axes.size()};
        for (const std::size_t field : kept) sweep.sheet.fields.push_back(std::move(sheet_.fields[field]));
        for (Sample& row : sweep.sheet.rows) {
            const std::vector<double> cells = std::exchange(row.cells, std::vector<double>(kept.size()));
            std::ranges::transform(kept, row.cells.begin(), [&](std::size_t field) { return cells[field]; });
        }
        return sweep;
    }

private:
    void restore_order() {
        if (std::ranges::is_sorted(sheet_.rows, {}, &Sample::index)) return;
        const std::vector<std::string> methods = usual_methods();
        std::ranges::stable_sort(sheet_.rows, {}, [&](const Sample& row) {
            const std::size_t last = labelled_.size() - 1;
            const std::string method = columns_.method ? sheet_.fields[last].text_of(row.cells[last]) : "";
            return std::pair(row.index, std::ranges::find(methods, method));
        });
    }

    void add_result(std::size_t column) {
        const std::string& given = table_.columns()[column];
        const bool is_usual = is_usual_result(lower_case(given)) && table_.find_column(lower_case(given)) == column;
        const std::string name = is_usual ? lower_case(given) : given;
        if (column == columns_.method || name == "hash" || name == combination_column || name == total_column) return;
        sheet_.fields.emplace_back(name, name == error_column ? Field::Type::text : Field::Type::wide);
        results_.emplace_back(column,
                              CellReader(column, is_usual && std::ranges::count(closing_count_stems(), name) == 0));
    }

    const TableReader& table_;
    SweepColumns columns_;
    std::optional<std::size_t> combination_at_;
    GridEvidence grid_;
    std::vector<std::size_t> labelled_;
    std::vector<std::pair<std::size_t, CellReader>> results_;
    Sheet sheet_;  ///< Its fields are `labelled_` and then `results_`, and a row's index is its combination.
};

}  // namespace

bool is_usual_result(std::string_view name) {
    return std::ranges::count(summary_field_names(), name) > 0 || name == error_column || name == combination_column ||
           name == total_column || std::ranges::count(closing_count_stems(), name) > 0;
}

SweepSheet read_sweep(TableReader& table, std::size_t most_rows) {
    if (!table.next()) throw Error(table.name() + ": there are no rows to draw");
    if (table.columns().size() > limits::columns_in_view + closing_columns(table.layout()))
        throw Error(fmt::format("{}: past the limit of {} columns in one view", table.name(), limits::columns_in_view));
    SweepReading reading(table);
    do {
        if (reading.rows() == most_rows)
            table.fail(fmt::format("past the limit of {} rows of a sweep in one view", limits::sweep_rows_in_view));
        reading.add_row();
    } while (table.next());
    return std::move(reading).finish();
}

}  // namespace pmsim::view
