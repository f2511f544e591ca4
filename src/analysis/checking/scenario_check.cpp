#include "analysis/checking/scenario_check.hpp"

#include <algorithm>
#include <filesystem>
#include <iterator>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "pmsim/analysis/summary.hpp"
#include "pmsim/core/error.hpp"
#include "pmsim/formats/scenario_source.hpp"
#include "pmsim/formats/trace_writer.hpp"
#include "pmsim/sim/run.hpp"

#include "analysis/checking/other_engine.hpp"
#include "analysis/checking/scenario_files.hpp"
#include "analysis/checking/shell_command.hpp"
#include "analysis/diff/diff_report.hpp"
#include "analysis/diff/trace_source.hpp"
#include "analysis/summary/caps.hpp"
#include "core/text.hpp"
#include "formats/output/output.hpp"

namespace pmsim {
namespace {

/// Gives the scenario's trace those that are among `names`.
void add_optional_columns(std::span<const std::string> names, Scenario& scenario) {
    Columns columns = *scenario.columns;
    for (const Column& column : optional_columns()) {
        if (std::ranges::count(names, column.name, lower_case) > 0) columns.push_back(column);
    }
    scenario.wants_details |= needs_details(columns);
    scenario.columns = std::make_shared<const Columns>(std::move(columns));
}

class ScenarioTest {
public:
    ScenarioTest(const std::string& file, const ScenarioSource& source, const Scenario& scenario, TestResult& result)
        : file_(file), source_(source), scenario_(scenario), result_(result) {}

    /// It also finds a run that cannot finish, which must not be blamed on a trace that it is held to.
    void check_expectations(std::vector<std::string>& warnings) {
        const Summary summary = summarise(scenario_);
        for (const std::string& warning : summary.warnings) warnings.push_back(display_name(file_) + ": " + warning);
        std::ranges::move(cut_short_warnings(source_, scenario_, summary.mishaps), std::back_inserter(warnings));
        for (const Failure& failure : summary.failures) {
            result_.faults.push_back(describe_failure(scenario_, failure));
            result_.faults.back().details += explain_hint(std::to_string(failure.frame));
        }
    }

    void store_trace(const std::string& path) {
        Output output(path, scenario_.files);
        TraceWriter trace(output.sink(), Format::csv, scenario_.engine->name, *scenario_.columns);
        simulate(scenario_, [&](const Frame& row) { trace.write(row); });
        trace.finish();
        output.commit();
        add_remark("wrote " + std::filesystem::path(path).filename().string());
    }

    void hold_to(TableReader table, const DiffRules& rules, std::string_view what) {
        TraceSource theirs = trace_from(std::move(table));
        Scenario shown = scenario_;
        add_optional_columns(theirs.columns, shown);
        TraceSource ours = trace_from({trace_bytes(shown), "pmsim's run"});
        ours.engine = scenario_.engine;
        const TraceDiff comparison = compare_traces(ours, theirs, rules);
        if (!comparison.first) {
            if (const auto& extra = comparison.unshared_columns[1]; !extra.empty())
                add_remark(fmt::format("not compared: {}", fmt::join(extra, ", ")));
            return;
        }
        const std::string& place = comparison.first->rows[comparison.first->index].place;
        const bool is_our_frame = comparison.place_name != "time" && !comparison.first->columns.empty();
        result_.faults.push_back({fmt::format("{}: {}", what, verdict(comparison)),
                                  evidence(comparison) + (is_our_frame ? explain_hint(place) : "")});
    }

    /// Whatever is wrong with its output is a failure of the engine under test.
    void hold_to_command(const std::string& command, DiffRules rules) {
        rules.needs_motion = true;
        std::optional<ChangedScenario> changed;
        if (!source_.overrides().empty()) changed.emplace(source_, scenario_);
        OtherEngine engine(command, changed ? changed->path() : file_);
        const std::size_t earlier = result_.faults.size();
        try {
            hold_to({[&](std::span<char> buffer) { return engine.read(buffer); }, "the command's output"}, rules,
                    "--exec");
        } catch (const Error& error) {
            result_.faults.push_back({error.what()});
        }
        if (const std::optional<std::string> failure = engine.finish()) {
            result_.faults.insert(result_.faults.begin() + static_cast<std::ptrdiff_t>(earlier), {*failure});
        }
    }

private:
    void add_remark(const std::string& remark) { result_.remark += (result_.remark.empty() ? "" : "; ") + remark; }

    [[nodiscard]] std::string explain_hint(const std::string& frame) const {
        if (frame == "0") return "";
        std::string settings;
        for (const Override& change : source_.overrides())
            settings += " --set " + as_shell_word(change.path + "=" + change.value);
        return fmt::format("see: pmsim run {0}{1} --explain {2}:{2}\n", as_shell_word(file_), settings, frame);
    }

    const std::string& file_;
    const ScenarioSource& source_;
    const Scenario& scenario_;
    TestResult& result_;
};

void run_checks(const std::string& file, const TestPlan& plan, TestedScenario& tested) {
    if (is_stored_trace(file)) {
        tested.inputs = {file};
        tested.result.faults.push_back(
            {"no scenario or script has this stored trace; rename it with its scenario, or delete it"});
        return;
    }
    const std::string stored = stored_trace_of(file);
    tested.inputs = {file, stored};
    const ScenarioSource source = ScenarioSource(file, plan.settings).requiring_input();
    const Scenario scenario = source.build();
    tested.warnings = scenario.warnings;
    tested.inputs.insert(tested.inputs.end(), scenario.files.begin(), scenario.files.end());

    ScenarioTest test(file, source, scenario, tested.result);
    test.check_expectations(tested.warnings);
    if (plan.update) {
        test.store_trace(stored);
    } else if (is_listed(stored)) {
        tested.has_stored_trace = true;
        DiffRules rules = plan.rules;
        rules.convention = {};
        test.hold_to(TableReader(stored), rules, "stored trace");
    } else if (scenario.expectations.empty() && plan.command.empty()) {
        tested.result.faults.push_back({"nothing to check: give it an expect list, or store its trace with --update"});
    }
    if (!plan.command.empty()) test.hold_to_command(plan.command, plan.rules);
}

}  // namespace

TestedScenario test_scenario(const std::string& file, const TestPlan& plan) {
    // A report keeps the name as it is, where a message would flatten it.
    TestedScenario tested{{file == "-" ? display_name(file) : file}};
    try {
        run_checks(file, plan, tested);
    } catch (const Error& error) {
        const std::string message = error.what();
        const std::size_t end = message.find('\n');
        tested.result.faults.push_back(
            {message.substr(0, end), end == std::string::npos ? "" : message.substr(end + 1) + "\n"});
        tested.result.is_bad_input = true;
    }
    return tested;
}

}  // namespace pmsim
