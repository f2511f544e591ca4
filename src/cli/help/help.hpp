#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/subcommand.hpp"

// What the program says about itself, made from its table of subcommands.
namespace pmsim::cli {

inline constexpr std::string_view program_summary = "a deterministic player-movement simulator";
inline constexpr std::string_view program_example = "pmsim example bunnyhop | pmsim run - --summary";

struct Topic {
    std::string title;
    std::vector<const Subcommand*> commands;
};

/// Every command once, in the order in which a newcomer needs them.
std::vector<Topic> by_topic(std::span<const Subcommand> commands);

/// pmsim(1), in roff. `options` are those that stand in place of a command.
std::string manual_page(std::span<const Option> options, std::span<const Subcommand> commands);

std::string bash_completion(std::span<const Option> options, std::span<const Subcommand> commands);

inline bool is_positional(const Option& option) { return !option.names.starts_with('-'); }

}  // namespace pmsim::cli
