#pragma once

#include <string>
#include <vector>

#include "pmsim/formats/scenario_source.hpp"
#include "pmsim/formats/table_writer.hpp"

#include "cli/subcommand.hpp"

// The arguments that several subcommands share.
namespace pmsim::cli {

struct ScenarioOptions {
    std::string file;
    std::vector<std::string> settings;
    std::vector<std::string> measures;

    Option file_option();
    Option set_option();
    Option measure_option();

    [[nodiscard]] std::vector<Override> overrides() const;
    [[nodiscard]] ScenarioSource open() const { return ScenarioSource(file, overrides()).requiring_input(); }
    /// Also shows the scenario's warnings.
    [[nodiscard]] Scenario load() const;
    /// Every file that the scenario was made from, which no output may replace.
    [[nodiscard]] std::vector<std::string> inputs(const Scenario& scenario) const;
};

struct OutputOptions {
    std::string path;
    std::string format_name;

    Option path_option();
    Option format_option();

    /// `--format`, else the extension of `-o`.
    [[nodiscard]] std::optional<Format> chosen_format() const;
    [[nodiscard]] Format format() const { return chosen_format().value_or(Format::csv); }
};

/// `jobs` stays 0 unless given, which means every core.
Option jobs_option(std::uint64_t& jobs);

Option seed_option(std::uint64_t& seed);
Option style_option(std::string& style);

/// The position of `name`, in any letter case, among `names`. Throws an `Error` if it is none of them.
std::size_t position_of_choice(std::string_view option, std::span<const std::string_view> names,
                               const std::string& name);

template <class Choice>
Choice choice_named(std::string_view option, std::span<const std::string_view> names, const std::string& name) {
    return static_cast<Choice>(position_of_choice(option, names, name));
}

/// Splits an option's "NAME=VALUE" at the first `=`. `form` is for the message when there is none.
Override split_assignment(std::string_view option, std::string_view form, const std::string& text);

}  // namespace pmsim::cli
