#include <cmath>
#include <exception>
#include <new>
#include <sstream>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "pmsim/core/error.hpp"
#include "pmsim/formats/table_writer.hpp"

#include "cli/help/help.hpp"
#include "cli/interrupt.hpp"
#include "cli/messages.hpp"
#include "cli/subcommand.hpp"
#include "core/text.hpp"
#include "formats/output/output.hpp"

namespace pmsim::cli {
namespace {

void store_value(const Option& option, const Count& count, const std::string& text) {
    // It holds every count exactly. Read as an integer, 010 would be 8 and 1e6 would be refused.
    long double value = 0;
    if (!CLI::detail::lexical_cast(text, value) || value != std::floor(value) || value < count.low ||
        value > count.high) {
        const std::string most = count.high == Count{}.high ? "up" : fmt::format("to {}", count.high);
        throw Error(fmt::format("{}: expected a whole number from {} {}, found {}", option.names, count.low, most,
                                in_quotes(text)));
    }
    *count.value = static_cast<std::uint64_t>(value);
}

void store_value(const Option& option, std::optional<double>* number, const std::string& text) {
    *number = parse_number(text);
    if (!*number) throw Error(fmt::format("{}: expected a number, found {}", option.names, in_quotes(text)));
}

CLI::Option* declare(CLI::App& app, const Option& option, bool* flag) {
    return app.add_flag(option.names, *flag, option.help);
}

CLI::Option* declare(CLI::App& app, const Option& option, std::string* text) {
    return app.add_option(option.names, *text, option.help);
}

CLI::Option* declare(CLI::App& app, const Option& option, std::vector<std::string>* list) {
    return app.add_option(option.names, *list, option.help)->allow_extra_args(is_positional(option));
}

template <class Target>
CLI::Option* declare(CLI::App& app, const Option& option, const Target& target) {
    const auto store = [&option, target](const std::string& text) { store_value(option, target, text); };
    return app.add_option_function<std::string>(option.names, store, option.help);
}

/// CLI11 takes `[a,b]` for a list, and so such an argument is handed to it with a byte at its end that none can hold.
constexpr char list_guard = '\0';

/// Last first, as CLI11 wants them.
std::vector<std::string> guarded(std::span<char*> arguments) {
    std::vector<std::string> words(arguments.rbegin(), arguments.rend());
    for (std::string& word : words) {
        if (word.starts_with('[') && word.ends_with(']')) word += list_guard;
    }
    return words;
}

/// An empty value is most often a shell variable that was not set, and must not pass for a missing option.
std::string checked_value(const Option& option, std::string text) {
    if (text.empty()) throw Error(option.names + ": expected a value, found an empty one");
    if (text.back() == list_guard) text.pop_back();
    return text;
}

void declare(CLI::App& parser, std::span<const Option> options) {
    for (const Option& option : options) {
        CLI::Option* declared =
            std::visit([&](const auto& target) { return declare(parser, option, target); }, option.target);
        declared->type_name(option.value_name)->required(option.required);
        if (!std::holds_alternative<bool*>(option.target))
            declared->transform([&option](std::string text) { return checked_value(option, std::move(text)); });
    }
}

void declare(CLI::App& app, const Topic& topic, std::span<char*> arguments) {
    for (const Subcommand* command : topic.commands) {
        CLI::App& parser = *app.add_subcommand(command->name, command->summary)->group(topic.title);
        parser.footer(fmt::format("Example:\n  {}", command->example));
        // Declaring every command's options would be a fifth of a short run.
        if (std::ranges::count(arguments, command->name) > 0) declare(parser, command->options);
    }
}

void check_names(std::span<char*> arguments, const std::vector<Subcommand>& commands) {
    if (arguments.empty() || std::string_view(arguments.front()).starts_with('-')) return;
    const auto command = std::ranges::find(commands, arguments.front(), &Subcommand::name);
    if (command == commands.end()) throw Error(unknown_name("command", arguments.front(), names_of(commands)));
    std::vector<std::string_view> known{"--help"};
    for (const Option& option : command->options)
        std::ranges::copy(split(option.names, ','), std::back_inserter(known));
    for (const std::string_view argument : arguments) {
        if (argument == "--") break;
        const std::string_view name = argument.substr(0, argument.find('='));
        if (name.starts_with("--") && std::ranges::count(known, name) == 0)
            throw Error(unknown_name("option", name, known));
    }
}

std::string version_line() {
    return fmt::format("pmsim {0} (scenario format {1}, trace format {1}, sweep format {1})\n", PMSIM_VERSION,
                       format_version);
}

Status dispatch(std::span<char*> arguments) {
    const std::vector<Subcommand> commands = subcommands();
    bool version = false;
    bool manual = false;
    bool completion = false;
    const std::vector<Option> options{
        {"--version", "", "Print the release and the versions of the formats", &version},
        {"--manual", "", "Print the man page", &manual},
        {"--completion", "", "Print the completion script for bash", &completion},
    };
    CLI::App app(fmt::format("pmsim: {}", program_summary), "pmsim");
    app.footer(fmt::format("pmsim COMMAND --help gives a command's options.\n\nExample:\n  {}", program_example));
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");
#if CLI11_VERSION_MAJOR * 100 + CLI11_VERSION_MINOR >= 206
    // An example must stay on one line, so that it can be pasted.
    app.get_formatter()->enable_footer_formatting(false);
#endif
    app.require_subcommand(0, 1);
    declare(app, options);
    for (const Topic& topic : by_topic(commands)) declare(app, topic, arguments);
    try {
        app.parse(guarded(arguments));
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        app.exit(request, text);
        print(text.str());
        return Status::success;
    } catch (const CLI::ParseError& error) {
        check_names(arguments, commands);
        throw Error(fmt::format("{}; see --help", error.what()));
    }
    if (version) print(version_line());
    if (manual) print(manual_page(options, commands));
    if (completion) print(bash_completion(options, commands));
    if (version || manual || completion) return Status::success;
    for (const Subcommand& command : commands) {
        if (app.got_subcommand(command.name)) return command.run();
    }
    throw Error(fmt::format("expected a command: {}; see --help", alternatives(names_of(commands))));
}

}  // namespace
}  // namespace pmsim::cli

int main(int argc, char** argv) {
    using namespace pmsim::cli;
    handle_signals();
    try {
        return static_cast<int>(dispatch(std::span(argv, argc).subspan(1)));
    } catch (const std::bad_alloc&) {
        report("out of memory");
    } catch (const std::exception& error) {
        report(error.what());
    }
    return static_cast<int>(Status::bad_input);
}
