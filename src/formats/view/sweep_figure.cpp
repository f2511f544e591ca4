#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "pmsim/analysis/summary.hpp"
#include "pmsim/core/error.hpp"
#include "pmsim/core/text.hpp"

#include "formats/view/feed.hpp"
#include "formats/view/figure.hpp"

namespace pmsim::view {
namespace {

/// A sweep's row is its varied values and then its results, which start with this one.
constexpr std::string_view first_result = "frames";
/// Tells apart the rows of several sweeps.
constexpr std::string_view file_axis = "file";
constexpr std::size_t most_cells_in_plane = 4 * limits::sweep_rows_in_view;

/// Whether every sweep has it. Any other result is a measure, which may be text.
bool is_usual_result(std::string_view name) {
    return std::ranges::count(summary_field_names(), name) > 0 || name == "error" || name == "combination" ||
           name == "combinations";
}

std::vector<std::string> varied_columns(const TableReader& table) {
    const auto end = table.columns().begin() + static_cast<long>(table.find_column(first_result).value());
    if (end == table.columns().begin()) throw Error(table.name() + ": the sweep varies nothing to plot against");
    if (const auto stray = std::ranges::find_if(table.columns().begin(), end, is_usual_result, lower_case);
        stray != end)
        throw Error(fmt::format("{}: expected only varied values before the column '{}', found {}", table.name(),
                                first_result, in_quotes(*stray)));
    return {table.columns().begin(), end};
}

/// One value has one label, however a spreadsheet has spelled it.
std::string axis_label(const TextRow& row, std::size_t column) {
    const std::string_view text = row.text(column);
    if (text.empty()) return "null";
    const std::optional<double> number = row.number<double>(column);
    if (!number) return std::string(text);
    return lower_case(text) == "true" || lower_case(text) == "false" ? lower_case(text) : to_text(*number + 0.0);
}

/// The sheet has its axes already. Any other field that it lacks is added.
void read_sweep(TableReader& table, const std::string& label, std::size_t axis_count, Sheet& sheet) {
    const std::size_t varied = varied_columns(table).size();
    std::vector<std::pair<std::size_t, CellReader>> results;
    for (std::size_t column = varied; column < table.columns().size(); ++column) {
        const std::string& given = table.columns()[column];
        const std::string name = is_usual_result(lower_case(given)) ? lower_case(given) : given;
        if (name.empty() || name == "hash" || name == "combination" || name == "combinations") continue;
        if (!find_field(sheet.fields, name))
            sheet.fields.emplace_back(name, name == "error" ? Field::Type::text : Field::Type::wide);
        const std::size_t field = find_field(sheet.fields, name).value();
        if (field >= axis_count) results.emplace_back(field, CellReader(column, is_usual_result(name)));
    }
    if (sheet.fields.size() > limits::columns_in_view)
        throw Error(fmt::format("{}: past the limit of {} columns in one view", table.name(), limits::columns_in_view));
    const std::size_t before = sheet.rows.size();
    while (table.next()) {
        if (sheet.rows.size() == limits::sweep_rows_in_view)
            table.fail(fmt::format("past the limit of {} rows of a sweep in one view", limits::sweep_rows_in_view));
        std::vector<double> cells(sheet.fields.size(), empty_cell);
        for (std::size_t i = 0; i < axis_count; ++i)
            cells[i] = sheet.fields[i].intern(i < varied ? axis_label(table.row(), i) : label);
        for (auto& [field, reader] : results) cells[field] = reader.read(table, sheet.fields[field]);
        sheet.rows.push_back({std::move(cells)});
    }
    if (sheet.rows.size() == before) throw Error(table.name() + ": there are no rows to draw");
}

/// If the axis's values are all numbers, puts them in ascending order and returns them.
std::optional<std::vector<double>> sort_axis(Sheet& sheet, std::size_t axis) {
    const Field& field = sheet.fields[axis];
    std::vector<std::pair<double, std::string_view>> values;
    for (const std::string& text : field.texts()) {
        const std::optional<double> number = parse_number(text);
        if (!number) return std::nullopt;
        values.emplace_back(*number, text);
    }
    std::ranges::sort(values);
    Field sorted(field.name, field.type);
    std::vector<double> numbers;
    for (const auto& [number, text] : values) {
        sorted.intern(text);
        numbers.push_back(number);
    }
    for (Sample& row : sheet.rows) row.cells[axis] = sorted.intern(field.text_of(row.cells[axis]));
    sheet.fields[axis] = std::move(sorted);
    return numbers;
}

/// An axis with one value is nothing to plot against, so it goes behind the others.
void put_fixed_axes_last(Sheet& sheet, std::size_t axis_count) {
    for (std::size_t i = 1; i < axis_count; ++i) {
        for (std::size_t j = i; j > 0 && sheet.fields[j - 1].texts().size() == 1; --j) {
            if (sheet.fields[j].texts().size() == 1) break;
            std::swap(sheet.fields[j - 1], sheet.fields[j]);
            for (Sample& row : sheet.rows) std::swap(row.cells[j - 1], row.cells[j]);
        }
    }
}

void check_planes(const SweepFigure& figure) {
    std::vector<std::size_t> sizes{1};
    for (std::size_t i = 0; i < figure.axes.size(); ++i) sizes.push_back(figure.sheet.fields[i].texts().size());
    std::ranges::sort(sizes, std::greater{});
    if (sizes[0] > most_cells_in_plane / sizes[1])
        throw Error(fmt::format("a grid of {} by {} is past the limit of {} cells in one view", sizes[0], sizes[1],
                                most_cells_in_plane));
}

/// The first that varies of the measures, which are what the sweep was run for, and then of the other results.
std::string usual_result(const Sheet& sheet, std::vector<std::string_view> results) {
    std::ranges::stable_sort(results, {}, [](std::string_view name) {
        if (name == "speed") return 1;
        if (name == "passed" || name == "frames" || name == "time") return 3;
        return is_usual_result(name) ? 2 : 0;
    });
    const auto varies = [&](std::string_view name) {
        std::vector<double> cells = sheet.column(name);
        std::erase_if(cells, [](double cell) { return std::isnan(cell); });
        return std::ranges::adjacent_find(cells, std::not_equal_to{}) != cells.end();
    };
    const auto found = std::ranges::find_if(results, varies);
    return std::string(found != results.end() ? *found : results.front());
}

void caption_sweep(const ViewRequest& request, SweepFigure& figure) {
    const Sheet& sheet = figure.sheet;
    std::vector<std::string_view> results;
    for (const Field& field : sheet.fields) {
        if (field.type != Field::Type::text) results.push_back(field.name);
    }
    if (results.empty()) throw Error(request.inputs.front().label + ": there is no column of numbers to draw");
    figure.plots = chosen_plots(request, results);
    if (figure.plots.empty()) figure.plots = {usual_result(sheet, results)};

    const std::vector<std::string_view> names = names_of(sheet.fields);
    figure.title = fmt::format("A sweep of {}", fmt::join(std::span(names).first(figure.axes.size()), ", "));
    for (const ViewInput& input : request.inputs) figure.facts.push_back(input.label);
    figure.facts.push_back(with_commas(sheet.rows.size()) + " rows");
    const auto failed = std::ranges::count_if(sheet.column("error"), [](double cell) { return !std::isnan(cell); });
    if (failed > 0)
        figure.notes.push_back(fmt::format("Left blank: {} with an error in place of results.", with_commas(failed)));
}

}  // namespace

/// The summary that `observe` writes is a sweep of its methods.
bool is_sweep(const TableReader& table) {
    return table.find_column(first_result) &&
           (table.find_column("combination") || table.find_column("method") || table.find_column("max_speed"));
}

SweepFigure sweep_figure(ViewRequest& request) {
    SweepFigure figure;
    Sheet& sheet = figure.sheet;
    const std::vector<std::string> varied = varied_columns(std::get<TableReader>(request.inputs.front().content));
    for (const std::string& name : varied) sheet.fields.emplace_back(name, Field::Type::text);
    if (request.inputs.size() > 1) sheet.fields.emplace_back(std::string(file_axis), Field::Type::text);
    const std::size_t axis_count = sheet.fields.size();
    for (ViewInput& input : request.inputs) {
        auto& table = std::get<TableReader>(input.content);
        if (varied_columns(table) != varied)
            throw Error(fmt::format("{}: expected a sweep of {}, to overlay on the first", table.name(),
                                    fmt::join(varied, ", ")));
        read_sweep(table, input.label, axis_count, sheet);
    }
    for (Sample& row : sheet.rows) row.cells.resize(sheet.fields.size(), empty_cell);

    put_fixed_axes_last(sheet, axis_count);
    for (std::size_t axis = 0; axis < axis_count; ++axis) figure.axes.push_back(sort_axis(sheet, axis));
    check_planes(figure);
    // Methods and files are things to compare, and lines do that better.
    figure.heat_map = axis_count > 1 && sheet.fields[1].texts().size() > 1 && sheet.fields[1].name != "method" &&
                      sheet.fields[1].name != file_axis;
    caption_sweep(request, figure);
    return figure;
}

}  // namespace pmsim::view
