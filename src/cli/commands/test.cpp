#include <algorithm>
#include <memory>

#include "pmsim/core/error.hpp"

#include "analysis/checking/scenario_check.hpp"
#include "analysis/checking/scenario_files.hpp"
#include "cli/common_options.hpp"
#include "cli/diff_options.hpp"
#include "cli/messages.hpp"
#include "formats/output/output.hpp"
#include "sweep/threads/in_order.hpp"

namespace pmsim::cli {
namespace {

struct TestArguments {
    std::vector<std::string> paths;
    bool update = false;
    std::string junit;
    std::string command;
    ScenarioOptions changes;
    DiffOptions options;
    std::uint64_t jobs = 0;
};

Status test_scenarios(const TestArguments& arguments) {
    const TestPlan plan{arguments.options.rules(), arguments.update, arguments.command, arguments.changes.overrides()};
    const std::vector<std::string> files = find_scenarios(arguments.paths);
    if ((plan.update || !plan.command.empty()) && std::ranges::count(files, "-") > 0) {
        throw Error("--update and --exec need a scenario in a file, not on standard input");
    }
    const auto show = [&](const std::string& text) {
        if (arguments.junit != "-") print(text);
    };

    std::vector<TestResult> results;
    std::vector<std::string> inputs;
    bool has_compared = !plan.command.empty();
    const auto deliver = [&](const TestedScenario& tested) {
        has_compared = has_compared || tested.has_stored_trace;
        warn(tested.warnings);
        show(result_text(tested.result));
        if (tested.result.is_bad_input) report(tested.result.faults.back().message);
        results.push_back(tested.result);
        inputs.insert(inputs.end(), tested.inputs.begin(), tested.inputs.end());
    };
    work_in_order(files.size(), arguments.jobs, [&](std::uint64_t begin, std::uint64_t end) -> Delivery {
        std::vector<TestedScenario> batch;
        for (std::uint64_t i = begin; i < end; ++i) batch.push_back(test_scenario(files[i], plan));
        return [&deliver, batch = std::move(batch)] { std::ranges::for_each(batch, deliver); };
    });
    show(totals_text(results));
    if (!has_compared && arguments.options.are_given())
        warn_of("--columns, --tolerance and --align have no effect, since no trace was compared");

    if (plan.command.empty() && arguments.options.other.are_given())
        warn_of("--scale, --axes and --feet have no effect without --exec, whose output they describe");
    if (!arguments.junit.empty()) {
        Output output(arguments.junit, inputs);
        output.write(junit_xml(results));
        output.commit();
    }
    if (std::ranges::any_of(results, &TestResult::is_bad_input)) return Status::bad_input;
    const auto has_passed = [](const TestResult& result) { return result.faults.empty(); };
    return std::ranges::all_of(results, has_passed) ? Status::success : Status::failed;
}

}  // namespace

Subcommand test_command() {
    const auto arguments = std::make_shared<TestArguments>();
    return {
        "test",
        "Check scenarios against their expectations and stored traces",
        "pmsim test scenarios --junit report.xml",
        {
            {"PATH", "", "Scenarios, or folders to search for *.json", &arguments->paths, true},
            {"--update", "", "Store each scenario's trace beside it, as NAME.trace.csv", &arguments->update},
            {"--junit", "FILE", "Also write the results as JUnit XML", &arguments->junit},
            {"--exec", "'CMD {}'", "Compare the trace that this command prints with pmsim's; {} is the scenario's path",
             &arguments->command},
            arguments->changes.set_option(),
            arguments->options.columns_option(),
            arguments->options.tolerance_option(),
            arguments->options.align_option(),
            arguments->options.other.scale_option(),
            arguments->options.other.axes_option(),
            arguments->options.other.feet_option(),
            jobs_option(arguments->jobs),
        },
        [arguments] { return test_scenarios(*arguments); },
    };
}

}  // namespace pmsim::cli
