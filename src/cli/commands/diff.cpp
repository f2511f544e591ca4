#include "analysis/diff/diff.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <memory>
#include <string>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "pmsim/core/error.hpp"

#include "analysis/diff/diff_data.hpp"
#include "analysis/diff/diff_report.hpp"
#include "analysis/diff/folders.hpp"
#include "analysis/diff/trace_source.hpp"
#include "cli/diff_options.hpp"
#include "cli/messages.hpp"
#include "core/lexical.hpp"
#include "core/text.hpp"
#include "formats/output/output.hpp"
#include "formats/text/plain_text.hpp"

namespace pmsim::cli {
namespace {

struct DiffArguments {
    std::string a;
    std::string b;
    DiffOptions options;
    std::string format = "text";
};

using DiffFiles = std::array<std::filesystem::path, 2>;

TraceDiff compare_files(const DiffFiles& files, const DiffRules& rules) {
    const TraceSource a = trace_from(TableReader(files[0]));
    TraceDiff comparison = compare_traces(a, trace_from(TableReader(files[1])), rules);
    const bool differs_from_start = comparison.first && comparison.first->index == 0;
    if (rules.convention.is_at_feet && a.engine == nullptr && differs_from_start) {
        warn_of(
            "--feet: a trace that does not name its engine is taken for GoldSrc's; "
            "in the other engines the origin is at the feet already, so leave the option out");
    }
    return comparison;
}

bool diff_files(const DiffFiles& files, const DiffRules& rules, bool is_data) {
    const TraceDiff comparison = compare_files(files, rules);
    print(is_data ? json_text(diff_data(comparison)) + "\n" : verdict(comparison) + "\n" + evidence(comparison));
    return !comparison.first;
}

/// The text has a line for each pair that differs, and the evidence for the first of them.
bool diff_folders(const DiffFiles& folders, const DiffRules& rules, bool is_data) {
    const std::vector<TracePair> pairs = pair_traces(folders);
    Json data = Json::array();
    std::string text;
    std::size_t differing = 0;
    bool has_shown_evidence = false;
    for (const auto& [name, files] : pairs) {
        Json& entry = data.emplace_back(Json{{"name", name}, {"agree", false}});
        if (files[0].empty() || files[1].empty()) {
            const std::size_t side = files[0].empty() ? 1 : 0;
            entry["only_in"] = side == 0 ? "a" : "b";
            text += fmt::format("{}: only in {}\n", on_one_line(name), display_name(folders[side]));
            ++differing;
            continue;
        }
        const TraceDiff comparison = compare_files(files, rules);
        if (is_data) entry.update(diff_data(comparison));
        if (!comparison.first) continue;
        ++differing;
        text += fmt::format("{}: {}\n", on_one_line(name), verdict(comparison));
        if (!std::exchange(has_shown_evidence, true)) text += plain_text::indented(evidence(comparison), "    ");
    }
    const std::string traces = plain_text::counted(pairs.size(), "trace");
    text += differing == 0 ? "the folders agree: " + traces + "\n"
                           : fmt::format("the folders differ in {} of {}\n", differing, traces);
    print(is_data ? json_text({{"agree", differing == 0}, {"traces", data}}) + "\n" : text);
    return differing == 0;
}

Status diff_traces(const DiffArguments& arguments) {
    const DiffRules rules = arguments.options.rules();
    const bool is_data = equal_ignoring_case(arguments.format, "json");
    if (!is_data && !equal_ignoring_case(arguments.format, "text"))
        throw Error("--format: expected text or json, found " + in_quotes(arguments.format));
    if (arguments.a == "-" && arguments.b == "-") throw Error("only one of the traces can be standard input");
    const DiffFiles paths{arguments.a, arguments.b};
    const auto is_folder = [](const std::filesystem::path& path) {
        std::error_code unknown;
        return std::filesystem::is_directory(path, unknown);
    };
    const auto compare = std::ranges::all_of(paths, is_folder) ? diff_folders : diff_files;
    return compare(paths, rules, is_data) ? Status::success : Status::failed;
}

}  // namespace

Subcommand diff_command() {
    const auto arguments = std::make_shared<DiffArguments>();
    return {
        "diff",
        "Compare two traces, two sweeps or two folders of traces, and show where they first differ",
        "pmsim diff ours.csv theirs.json --scale 0.0254 --axes x,-z,y --feet --tolerance 0.001 --format json",
        {
            {"A", "", "A trace or a sweep in CSV, JSON or JSON Lines, or a folder; - is standard input", &arguments->a,
             true},
            {"B", "", "What to compare it with, which may come from another program", &arguments->b, true},
            arguments->options.columns_option(),
            arguments->options.tolerance_option(),
            arguments->options.align_option(),
            arguments->options.other.scale_option(),
            arguments->options.other.axes_option(),
            arguments->options.other.feet_option(),
            {"--format", "text|json", "The report's format; default text", &arguments->format},
        },
        [arguments] { return diff_traces(*arguments); },
    };
}

}  // namespace pmsim::cli
