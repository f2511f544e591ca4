#include "analysis/checking/test_report.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pmsim/formats/trace_writer.hpp"
#include "pmsim/sim/run.hpp"

#include "core/lexical.hpp"
#include "formats/table/table_reader.hpp"
#include "formats/text/plain_text.hpp"

namespace pmsim {
namespace {

/// The main ones, and any other that the message names.
Columns telling_columns(const Columns& all, bool has_details, const std::string& message) {
    const std::string words = "frame time x y z vx vy vz onground events " + message;
    Columns columns = all;
    if (has_details) columns.insert(columns.end(), optional_columns().begin(), optional_columns().end());
    std::erase_if(columns, [&](const Column& column) { return !mentions(words, column.name); });
    return columns;
}

}  // namespace

TestResult::Fault describe_failure(const Scenario& scenario, const Failure& failure) {
    constexpr std::uint64_t neighbours = 2;
    std::string csv;
    TraceWriter writer([&](std::string_view bytes) { csv += bytes; }, Format::csv, scenario.engine->name,
                       telling_columns(*scenario.columns, scenario.wants_details, failure.message));
    Run run(scenario);
    do {
        if (run.frame().number + neighbours >= failure.frame) writer.write(run.frame());
    } while (run.frame().number < failure.frame + neighbours && run.advance());
    writer.finish();

    TableReader rows(bytes_of(std::move(csv)), "the run");
    plain_text::Grid grid{rows.columns()};
    grid[0].insert(grid[0].begin(), "");
    while (rows.next()) {
        grid.push_back({rows.text(0) == std::to_string(failure.frame) ? ">" : ""});
        for (std::size_t i = 0; i < rows.columns().size(); ++i) grid.back().emplace_back(rows.text(i));
    }
    return {failure.message, plain_text::aligned(grid)};
}

std::string result_text(const TestResult& result) {
    const std::string_view outcome = result.is_bad_input ? "ERROR" : (result.faults.empty() ? "ok" : "FAIL");
    std::string text = fmt::format("{:6}{}{}\n", outcome, on_one_line(result.name),
                                   result.remark.empty() ? "" : " (" + result.remark + ")");
    for (const TestResult::Fault& fault : result.faults) {
        text += plain_text::indented(on_one_line(fault.message) + "\n" + fault.details, "      ");
    }
    return text;
}

std::string totals_text(std::span<const TestResult> results) {
    const auto passed = std::ranges::count_if(results, [](const TestResult& result) { return result.faults.empty(); });
    const auto bad = std::ranges::count_if(results, &TestResult::is_bad_input);
    return fmt::format("{} passed, {} failed{}\n", passed, std::ssize(results) - passed - bad,
                       bad == 0 ? "" : fmt::format(", {} could not be tested", bad));
}

}  // namespace pmsim
