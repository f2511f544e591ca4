#include "sweep/runner/survey.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "pmsim/analysis/summary.hpp"
#include "pmsim/core/error.hpp"

#include "core/text.hpp"
#include "scenario/field_names.hpp"
#include "sweep/table/sweep_table.hpp"

namespace pmsim {
namespace {

/// Adds the scenario's files to `files`, or else gives its fault.
std::optional<std::string> try_to_build(const ScenarioSource& source, std::span<const Override> overrides,
                                        std::vector<std::string>& files) {
    try {
        std::ranges::copy(source.build(overrides).files, std::back_inserter(files));
        return std::nullopt;
    } catch (const Error& error) {
        return error.what();
    }
}

}  // namespace

std::vector<std::string> survey_inputs(const ScenarioSource& source, const Grid& grid) {
    std::vector<std::string> files{source.file().string()};
    for (const Axis& axis : grid.axes()) {
        if (source.check_path(axis.path(), axis.path()) != Setting::Kind::file) continue;
        std::ranges::move(axis.typed_values(), std::back_inserter(files));
    }

    constexpr std::uint64_t most_probes = 64;
    // A prime above any grid's size, so that the probes are scattered over every axis and none comes twice.
    constexpr std::uint64_t scatter = 2'654'435'761;
    std::vector<std::string> faults;
    for (std::uint64_t probe = 0; probe < std::min(most_probes, grid.size()); ++probe) {
        const auto fault = try_to_build(source, grid.overrides(probe * scatter % grid.size() + 1), files);
        if (!fault) return files;
        faults.push_back(*fault);
    }
    const std::optional<std::string> unvaried = try_to_build(source, {}, files);
    if (unvaried && std::ranges::count(faults, *unvaried) > 0) throw Error(*unvaried);
    return files;
}

std::vector<std::string> survey_fields(const ScenarioSource& source, const Grid& grid) {
    std::vector<std::string> fields = summary_field_names();
    bool expects = false;
    const auto add = [&](std::span<const Override> overrides) {
        const QuestionNames names = source.question_names(overrides);
        expects = expects || names.has_expectations;
        for (const std::string& name : names.measures) {
            if (!is_reserved_field(name) && std::ranges::count(fields, name) == 0) fields.push_back(name);
        }
    };
    add(grid.overrides(1));
    for (const Axis& axis : grid.axes()) {
        const std::string key = lower_case(split(axis.path(), '.').front());
        if (key != "measure" && key != "expect") continue;
        for (const std::string& value : axis.typed_values()) add(std::array{Override{axis.path(), value}});
    }
    if (expects) fields.emplace_back("passed");
    return fields;
}

}  // namespace pmsim
