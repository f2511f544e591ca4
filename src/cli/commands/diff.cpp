#include "analysis/diff/diff.hpp"

#include <memory>

#include "pmsim/core/error.hpp"

#include "analysis/diff/diff_report.hpp"
#include "analysis/diff/trace_source.hpp"
#include "cli/diff_options.hpp"
#include "formats/output/output.hpp"

namespace pmsim::cli {
namespace {

struct DiffArguments {
    std::string a;
    std::string b;
    DiffOptions options;
};

Status diff_traces(const DiffArguments& arguments) {
    const DiffRules rules = arguments.options.rules();
    if (arguments.a == "-" && arguments.b == "-") throw Error("only one of the traces can be standard input");
    const TraceSource a = trace_from(TableReader(arguments.a));
    const TraceSource b = trace_from(TableReader(arguments.b));
    const TraceDiff comparison = compare_traces(a, b, rules);
    print(verdict(comparison) + "\n" + evidence(comparison));
    return comparison.first ? Status::failed : Status::success;
}

}  // namespace

Subcommand diff_command() {
    const auto arguments = std::make_shared<DiffArguments>();
    return {
        "diff",
        "Compare two traces, and show where they first differ",
        "pmsim diff ours.csv theirs.json --columns x,y,z --tolerance 0.001",
        {
            {"A", "", "A trace in CSV, JSON or JSON Lines; - is standard input", &arguments->a, true},
            {"B", "", "The trace to hold it to", &arguments->b, true},
            arguments->options.columns_option(),
            arguments->options.tolerance_option(),
            arguments->options.align_option(),
        },
        [arguments] { return diff_traces(*arguments); },
    };
}

}  // namespace pmsim::cli
