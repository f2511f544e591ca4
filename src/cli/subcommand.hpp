#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <variant>
#include <vector>

// Each subcommand is described as plain data, from which come its parsing, its help, the man page and the completion.
namespace pmsim::cli {

enum class Status : std::uint8_t { success = 0, failed = 1, bad_input = 2, interrupted = 130 };

struct Count {
    std::uint64_t* value;
    std::uint64_t low = 0;
    std::uint64_t high = std::numeric_limits<std::uint64_t>::max();
};

struct Option {
    std::string names;       ///< "-o,--output", or "SCENARIO" for a positional argument.
    std::string value_name;  ///< Empty for a flag or a positional argument.
    std::string help;
    std::variant<bool*, std::string*, std::vector<std::string>*, Count, std::optional<double>*> target;
    bool required = false;
};

struct Subcommand {
    std::string name;
    std::string summary;
    std::string example;  ///< One command line, which ends the help.
    std::vector<Option> options;
    /// It owns what the options point to. An `Error` that it throws becomes one message and `Status::bad_input`.
    std::function<Status()> run;
};

/// One for each file in `commands/`.
std::vector<Subcommand> subcommands();

}  // namespace pmsim::cli
