#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "pmsim/core/error.hpp"

#include "core/text.hpp"
#include "view/figure.hpp"
#include "view/sweep_sheet.hpp"

namespace pmsim::view {
namespace {

/// Tells apart the rows of several sweeps.
constexpr std::string_view file_axis = "file";
constexpr std::size_t most_cells_in_plane = 4 * limits::sweep_rows_in_view;

/// The sheet has its axes already. Any other field that it lacks is added.
void append_sweep(const SweepSheet& sweep, const std::string& label, std::size_t axis_count, Sheet& sheet) {
    std::vector<std::size_t> places;
    for (const Field& field : sweep.sheet.fields) {
        if (!find_field(sheet.fields, field.name)) sheet.fields.emplace_back(field.name, field.type);
        places.push_back(find_field(sheet.fields, field.name).value());
        // A measure that has had no value so far is not known to be text.
        Field& joined = sheet.fields[places.back()];
        const auto is_empty = [](double cell) { return std::isnan(cell); };
        if (joined.type != field.type && std::ranges::all_of(sheet.column(field.name), is_empty))
            joined.type = field.type;
    }
    if (sheet.fields.size() > limits::columns_in_view)
        throw Error(fmt::format("{}: past the limit of {} columns in one view", label, limits::columns_in_view));
    for (Sample& row : sheet.rows) row.cells.resize(sheet.fields.size(), empty_cell);
    for (const Sample& row : sweep.sheet.rows) {
        std::vector<double> cells(sheet.fields.size(), empty_cell);
        if (axis_count > sweep.axis_count) cells[sweep.axis_count] = sheet.fields[sweep.axis_count].intern(label);
        for (std::size_t i = 0; i < places.size(); ++i) {
            const Field& from = sweep.sheet.fields[i];
            Field& to = sheet.fields[places[i]];
            if (i >= sweep.axis_count && places[i] < axis_count) continue;
            if (to.type == Field::Type::text) cells[places[i]] = to.intern(from.text_of(row.cells[i]));
            if (to.type != Field::Type::text && from.type != Field::Type::text) cells[places[i]] = row.cells[i];
        }
        sheet.rows.push_back({std::move(cells)});
    }
}

std::vector<std::string_view> axis_names(const Sheet& sheet, std::size_t count) {
    return names_of(std::span(sheet.fields).first(count));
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

    figure.title = fmt::format("A sweep of {}", fmt::join(axis_names(sheet, figure.axes.size()), ", "));
    for (const ViewInput& input : request.inputs) figure.facts.push_back(input.label);
    figure.facts.push_back(with_commas(sheet.rows.size()) + " rows");
    const auto failed = std::ranges::count_if(sheet.column("error"), [](double cell) { return !std::isnan(cell); });
    if (failed > 0)
        figure.notes.push_back(fmt::format("Left blank: {} with an error in place of results.", with_commas(failed)));
}

}  // namespace

/// The summary that `observe` writes is a sweep of its methods.
bool is_sweep(const TableReader& table) {
    return table.find_column("frames") &&
           (table.find_column("combination") || table.find_column("method") || table.find_column("max_speed"));
}

SweepFigure sweep_figure(ViewRequest& request) {
    SweepFigure figure;
    Sheet& sheet = figure.sheet;
    const std::size_t file_axes = request.inputs.size() > 1 ? 1 : 0;
    std::size_t axis_count = 0;
    for (ViewInput& input : request.inputs) {
        auto& table = std::get<TableReader>(input.content);
        const SweepSheet sweep = read_sweep(table, limits::sweep_rows_in_view - sheet.rows.size());
        const std::vector<std::string_view> varied = axis_names(sweep.sheet, sweep.axis_count);
        if (axis_count == 0) {
            for (const std::string_view name : varied) sheet.fields.emplace_back(std::string(name), Field::Type::text);
            if (file_axes > 0) sheet.fields.emplace_back(std::string(file_axis), Field::Type::text);
            axis_count = sheet.fields.size();
        }
        if (const auto first = axis_names(sheet, axis_count - file_axes); !std::ranges::is_permutation(varied, first))
            throw Error(fmt::format("{}: expected a sweep of {}, to overlay on the first", table.name(),
                                    fmt::join(first, ", ")));
        append_sweep(sweep, input.label, axis_count, sheet);
    }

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
