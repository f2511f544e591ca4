#include <map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/lexical.hpp"
#include "core/text.hpp"
#include "formats/hltas/hltas.hpp"
#include "input/script/console.hpp"
#include "scenario/readers/readers.hpp"

namespace pmsim {
namespace {

std::vector<CvarChange> cvar_changes_in(const ScriptPlan& plan, const std::string& file) {
    std::vector<CvarChange> changes;
    const Values loaded = plan.cvars_at_load();
    for (const auto& [name, value] : loaded.entries())
        changes.push_back({name, value.x, "the load_command of " + file, true, true});
    for (const ScriptPlan::CvarLine& line : plan.cvar_lines()) {
        changes.push_back({.name = line.name,
                           .value = line.value,
                           .place = fmt::format("line {} of {}", line.line_number, file),
                           .is_at_once = line.is_first_bulk});
    }
    return changes;
}

std::optional<Bulk> first_bulk(const ScriptLines& lines) {
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (const ScriptLine line = lines[i]; std::holds_alternative<Bulk>(line)) return std::get<Bulk>(line);
    }
    return std::nullopt;
}

ReplacedStart start_set_by(const Script& script) {
    const Bulk bulk = first_bulk(script.lines).value_or(Bulk{});
    const ConsoleEffects first = read_console(bulk.commands);
    const ConsoleEffects loaded = read_console(script.header.load_command.value_or(""));
    return {bulk.pitch.has_value(), bulk.yaw.has_value(), first.origin || loaded.origin,
            first.velocity || loaded.velocity};
}

void change_yaw(const Node& yaw, Bulk& bulk) {
    if (!bulk.strafe) {
        bulk.yaw = yaw.single();
    } else if (bulk.strafe->dir == Strafe::Dir::yaw || bulk.strafe->dir == Strafe::Dir::line) {
        bulk.strafe->yaw = yaw.single();
    } else {
        yaw.fail("this line strafes in a way that has no yaw");
    }
}

void change_bulk(const Node& changes, Bulk& bulk) {
    if (const auto yaw = changes.find("yaw")) change_yaw(*yaw, bulk);
    if (const auto pitch = changes.find("pitch")) bulk.pitch = pitch->single();
    if (const auto frames = changes.find("frames")) bulk.frames = static_cast<std::uint32_t>(frames->count());
    if (const auto frametime = changes.find("frametime")) bulk.frametime = frametime->number();
}

std::shared_ptr<const ScriptPlan> with_changed_lines(const ScriptPlan& plan, const Node& changes) {
    static constexpr Setting of_one_line{.kind = Setting::Kind::object, .members = line_keys};
    const LineNumbers& numbers = plan.source().line_numbers;
    const ScriptLines& lines = plan.script().lines;
    std::map<std::size_t, Bulk> changed;
    for (const auto& [key, node] : changes.members()) {
        const std::uint64_t number = parse_whole(key).value_or(0);
        const auto position = static_cast<std::size_t>(std::ranges::lower_bound(numbers, number) - numbers.begin());
        if (number == 0 || plan.line_number(position) != number || !std::holds_alternative<Bulk>(lines[position]))
            node.fail("expected the number of a line that is a frame bulk, counted from 1 at the top of the file");
        change_bulk(node.as(of_one_line), changed.emplace(position, std::get<Bulk>(lines[position])).first->second);
    }
    Script script{plan.script().header};
    for (std::size_t position = 0; position < lines.size(); ++position)
        script.lines.push_back(changed.contains(position) ? changed.at(position) : lines[position]);
    return changes.blame([&] { return std::make_shared<const ScriptPlan>(std::move(script), plan.source()); });
}

}  // namespace

const Settings& line_keys() {
    using enum Setting::Kind;
    static const Settings keys{
        {"yaw", number, "The yaw that it looks or strafes along"},
        {"pitch", number, "The pitch that it sets"},
        {.name = "frames", .kind = whole, .help = "Its count of frames", .range = Range::from(1, limits::frames)},
        {.name = "frametime",
         .help = "The length of each, as the script would give it",
         .range = Range::from(0, 0.255)},
    };
    return keys;
}

std::shared_ptr<const ScriptPlan> cached_script(FileCache& files, const std::filesystem::path& file) {
    return *files.get("hltas " + file.string(), [&] { return load_script(file); });
}

InputPart read_script(const Node& hltas, const std::optional<Node>& line_changes) {
    if (planning_in(hltas.engine()) != Planning::full)
        hltas.fail(fmt::format("scripts are for the GoldSrc engines, not {}", hltas.engine().name));
    const std::filesystem::path file = hltas.file();
    const auto load = [&] { return cached_script(hltas.reading().files, file); };
    // A script given by itself has no scenario around it for a message to name.
    auto plan = has_extension(hltas.reading().file, ".hltas") ? load() : hltas.blame(load);
    if (line_changes) plan = with_changed_lines(*plan, *line_changes);
    for (const std::string& warning : plan->warnings()) hltas.reading().notes.warn(display_name(file) + ": " + warning);
    InputPart part{.plan = plan, .times_its_frames = true, .cvar_changes = cvar_changes_in(*plan, display_name(file))};
    note_replaced_start(start_set_by(plan->script()), "the start of " + display_name(file), part);
    return part;
}

std::string scenario_for_script(const std::filesystem::path& script, bool has_map) {
    Json scenario = Json::parse(has_map ? R"({"version": 1})" : R"({
        "version": 1,
        "brushes": [{"name": "floor", "mins": [-1000000, -1000000, -64], "maxs": [1000000, 1000000, 0]}],
        "player": {"feet": [0, 0, 0]}})");
    scenario["hltas"] = script.filename().string();
    return json_text(scenario);
}

}  // namespace pmsim
