#include "sweep/runner/sweep_arrays.hpp"

#include <utility>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "sweep/grid/varying.hpp"
#include "sweep/runner/survey.hpp"
#include "sweep/runner/sweeper.hpp"

namespace pmsim {

SweepArrays sweep_arrays(const ScenarioSource& source, std::span<const Override> lists, const std::string& columns,
                         std::uint64_t jobs, const InterruptCheck& check) {
    constexpr std::uint64_t most_cells = 100'000'000;
    const Grid grid = grid_over(source, lists);
    static_cast<void>(survey_inputs(source, grid));
    Sweeper sweeper(source, grid, {.jobs = jobs, .columns = columns, .interrupt_check = check});
    const std::vector<std::string> names = sweeper.written_layout().columns;
    if (grid.size() * names.size() > most_cells)
        throw Error(fmt::format("the sweep is past the limit of {} cells; ask for fewer columns", most_cells));

    SweepArrays result{.warnings = idle_setting_warnings(source, grid, false)};
    std::vector<std::vector<Cell>> cells(names.size());
    const auto keep_rows = [&](std::span<Cell> rows) {
        for (std::size_t i = 0; i < rows.size(); ++i) cells[i % names.size()].push_back(std::move(rows[i]));
    };
    const auto keep_warning = [&](const std::string& warning) { result.warnings.push_back(warning); };
    const SweepTally tally = sweeper.hand_over_all(keep_rows, {keep_warning, keep_warning, [](std::uint64_t) {}});
    if (tally.bad > 0) keep_warning(bad_combinations_line(tally));

    for (std::size_t i = 0; i < names.size(); ++i) {
        // It is text even where no row has any.
        if (names[i] == error_column && std::holds_alternative<std::monostate>(cells[i].front())) cells[i].front() = "";
        result.table.push_back(array_of_cells(names[i], std::exchange(cells[i], {})));
    }
    return result;
}

}  // namespace pmsim
