#include <algorithm>
#include <filesystem>
#include <memory>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"
#include "pmsim/formats/scenario_source.hpp"

#include "cli/embedded.hpp"
#include "cli/subcommand.hpp"
#include "core/text.hpp"
#include "formats/output/output.hpp"

namespace pmsim::cli {
namespace {

struct Example {
    std::string name;
    std::string_view text;
};

std::string example_name(std::string_view path) { return std::filesystem::path(lower_case(path)).stem().string(); }

std::vector<Example> examples() {
    std::vector<Example> list;
    for (const EmbeddedFile& file : example_files()) list.push_back({example_name(file.path), file.text});
    std::ranges::sort(list, {}, &Example::name);
    return list;
}

std::string example_list() {
    const std::vector<Example> all = examples();
    std::size_t width = 0;
    for (const Example& example : all) width = std::max(width, example.name.size());
    std::string text;
    for (const Example& example : all) {
        const Scenario scenario = ScenarioSource(example.name, std::string(example.text), {}).build();
        text += fmt::format("{:{}}  {}\n", example.name, width, scenario.description);
    }
    return text;
}

std::string_view example_text(const std::string& name) {
    const std::vector<Example> all = examples();
    const auto found = std::ranges::find(all, example_name(name), &Example::name);
    if (found == all.end()) throw Error(unknown_name("example", name, names_of(all)));
    return found->text;
}

}  // namespace

Subcommand example_command() {
    const auto name = std::make_shared<std::string>();
    return {
        "example",
        "List the built-in scenarios, or print one",
        "pmsim example bunnyhop | pmsim run - --summary",
        {{"NAME", "", "The scenario to print", name.get()}},
        [name] {
            print(name->empty() ? example_list() : std::string(example_text(*name)));
            return Status::success;
        },
    };
}

}  // namespace pmsim::cli
