#include <algorithm>
#include <cmath>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "support/files.hpp"
#include "support/scenarios.hpp"

// A case is NAME.json, with the trace that the game's code gave for it in NAME.csv.gz. Every recorded value must be
// equal as a 32-bit float, unless the folder's tolerance.json allows more.
namespace pmsim::test {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> cases_in(const fs::path& folder) {
    std::vector<fs::path> cases;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.path().extension() == ".json" && fs::exists(fs::path(entry).replace_extension(".csv.gz")))
            cases.push_back(entry);
    }
    std::ranges::sort(cases);
    return cases;
}

nlohmann::json tolerances_for(const fs::path& scenario) {
    const fs::path file = scenario.parent_path() / "tolerance.json";
    const auto table = fs::exists(file) ? nlohmann::json::parse(contents_of(file)) : nlohmann::json::object();
    nlohmann::json allowed = table.value("*", nlohmann::json::object());
    allowed.update(table.value(scenario.stem().string(), nlohmann::json::object()));
    return allowed;
}

void expect_recorded_trace(const fs::path& file, const std::vector<Override>& overrides,
                           const nlohmann::json& allowed) {
    SCOPED_TRACE(file.string());
    const Scenario scenario = ScenarioSource(file, overrides).build();
    const std::vector<Frame> rows = rows_of(scenario);
    const std::string recorded = contents_of(fs::path(file).replace_extension(".csv.gz"));
    const std::vector<std::string_view> lines = split(trimmed(recorded), '\n');

    std::vector<std::pair<const Column*, double>> columns;
    for (const std::string_view name : split(trimmed(lines.front()), ',')) {
        columns.emplace_back(find_column(*scenario.columns, name), allowed.value(std::string(name), 0.0));
        ASSERT_NE(columns.back().first, nullptr) << name;
    }
    std::size_t frame = 0;
    for (const std::string_view line : std::span(lines).subspan(1)) {
        const std::vector<std::string_view> cells = split(trimmed(line), ',');
        frame = static_cast<std::size_t>(parse_number(cells.front()).value());
        ASSERT_LT(frame, rows.size());
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const auto& [column, tolerance] = columns[i];
            const auto found = static_cast<float>(column->number(rows[frame]));
            const auto wanted = static_cast<float>(parse_number(cells[i]).value());
            if (!(std::abs(static_cast<double>(found) - wanted) <= tolerance)) {
                FAIL() << "frame " << frame << ": " << column->name << " is " << to_text(found) << ", recorded "
                       << cells[i];
            }
        }
    }
    EXPECT_EQ(frame, rows.size() - 1);
}

class Conformance : public testing::TestWithParam<fs::path> {};

TEST_P(Conformance, MatchesTheRecordedTrace) { expect_recorded_trace(GetParam(), {}, tolerances_for(GetParam())); }

INSTANTIATE_TEST_SUITE_P(Cases, Conformance, testing::ValuesIn(cases_in(source_path("tests/conformance"))),
                         [](const auto& test) {
                             std::string name =
                                 test.param.parent_path().filename().string() + "_" + test.param.stem().string();
                             std::ranges::replace(name, '-', '_');
                             return name;
                         });

void expect_external_cases(std::string_view relative, const std::vector<Override>& overrides = {}) {
    const auto folder = external_path(relative);
    if (!folder) GTEST_SKIP() << "the external data has no " << relative;
    const std::vector<fs::path> cases = cases_in(*folder);
    EXPECT_FALSE(cases.empty());
    for (const fs::path& file : cases) expect_recorded_trace(file, overrides, tolerances_for(file));
}

TEST(RealGame, RecordingsAgreeWithinTheirTolerance) { expect_external_cases("recordings"); }

TEST(RealGame, RecordingsAreExactInTheArithmeticOfTheirSystem) {
    const auto folder = external_path("recordings");
    if (!folder) GTEST_SKIP() << "the external data has no recordings";
    int count = 0;
    for (const fs::path& file : cases_in(*folder)) {
        const std::string name = file.filename().string();
        const std::string system = name.substr(0, name.find('_'));
        if (system != "windows" && system != "linux") continue;
        expect_recorded_trace(file, {{"arithmetic", system}}, nlohmann::json::object());
        ++count;
    }
    EXPECT_GE(count, 7);
}

TEST(RealMaps, FrozenRunsMatchTheRecordedTraces) {
    expect_external_cases("conformance/maps", {{"entities", "frozen"}});
}

TEST(RealMaps, SourceRunsMatchTheRecordedTraces) { expect_external_cases("conformance/source-maps"); }

TEST(RealMaps, SourceGamesMatchTheRecordedTraces) { expect_external_cases("conformance/source-games"); }

TEST(RealGame, SourceReplaysAgreeWithinTheirTolerance) { expect_external_cases("source-maps/recorded"); }

TEST(RealMaps, LiveRunsMatchTheRecordedTraces) { expect_external_cases("conformance/entities"); }

}  // namespace
}  // namespace pmsim::test
