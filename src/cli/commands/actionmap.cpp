#include <memory>
#include <set>

#include "cli/common_options.hpp"
#include "cli/messages.hpp"
#include "core/text.hpp"
#include "formats/actionmap/profile_reader.hpp"
#include "formats/output/output.hpp"
#include "formats/text/files.hpp"

namespace pmsim::cli {
namespace {

struct ActionmapArguments {
    std::string file;
    std::string action_list;
    OutputOptions output;
    bool summary = false;
};

std::set<std::string> actions_declared_in(const std::string& list) {
    if (list.empty()) {
        const std::vector<std::string_view> ours = declared_action_names();
        return {ours.begin(), ours.end()};
    }
    const std::vector<std::string> theirs = parse_action_list(read_text(list), display_name(list));
    return {theirs.begin(), theirs.end()};
}

Record profile_counts(const ActionProfile& profile) {
    std::set<std::size_t> bound;
    for (const Binding& binding : profile.bindings) bound.insert(binding.action);
    return {{"maps", std::uint64_t{profile.maps.size()}},
            {"actions", std::uint64_t{profile.actions.size()}},
            {"bindings", std::uint64_t{profile.bindings.size()}},
            {"unbound", std::uint64_t{profile.actions.size() - bound.size()}}};
}

void write_bindings(const ActionProfile& profile, const std::set<std::string>& declared, Format format,
                    Output& output) {
    TableWriter table(output.sink(), {format, {"map", "action", "device", "key", "flags", "declared"}});
    for (const Binding& binding : profile.bindings) {
        const Action& action = profile.actions[binding.action];
        table.cell(profile.maps[action.map]);
        table.cell(action.name);
        table.cell(binding.device);
        table.cell(binding.key);
        table.cell(describe(binding.flags));
        table.cell(std::uint64_t{declared.count(lower_case(action.name))});
        table.end_row();
    }
    table.finish();
}

Status list_bindings(const ActionmapArguments& arguments) {
    const Format format = arguments.output.format();
    const ProfileFile file = load_profile(arguments.file);
    const std::set<std::string> declared = actions_declared_in(arguments.action_list);
    warn(file.warnings);
    std::vector<std::string> inputs{arguments.file};
    if (!arguments.action_list.empty()) inputs.push_back(arguments.action_list);
    Output output(arguments.output.path, inputs);
    if (arguments.summary) {
        output.write(json_line(profile_counts(file.profile)));
    } else {
        write_bindings(file.profile, declared, format, output);
    }
    output.commit();
    return Status::success;
}

}  // namespace

Subcommand actionmap_command() {
    const auto arguments = std::make_shared<ActionmapArguments>();
    return {
        "actionmap",
        "List the bindings of a CryEngine profile",
        "pmsim actionmap scenarios/profile/defaultProfile.xml --summary",
        {
            {"FILE", "", "A defaultProfile.xml; - is standard input", &arguments->file, true},
            {"--actions", "FILE", "A game's GameActions.actions, which fills the column 'declared'",
             &arguments->action_list},
            {"--summary", "", "Write one JSON object of counts in place of the rows", &arguments->summary},
            arguments->output.path_option(),
            arguments->output.format_option(),
        },
        [arguments] { return list_bindings(*arguments); },
    };
}

}  // namespace pmsim::cli
