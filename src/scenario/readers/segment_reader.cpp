#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "input/effect_formulas.hpp"
#include "input/segment_plan.hpp"
#include "scenario/readers/readers.hpp"
#include "scenario/readers/tactics_reader.hpp"

namespace pmsim {
namespace {

constexpr Buttons direction_keys{Button::forward, Button::back, Button::moveleft, Button::moveright};

/// Its position in each list that holds it, the outermost first.
using SegmentPlace = std::vector<std::uint32_t>;

/// What stands before the name of one of its keys.
std::string path_of(const SegmentPlace& place) {
    return place.empty() ? "" : fmt::format("usercmds.{}.", fmt::join(place, ".usercmds."));
}

Buttons read_buttons(const Node& list, Buttons also_effective = {}) {
    Buttons buttons;
    for (const Node& name : list.items()) {
        const auto button = static_cast<Button>(name.choice());
        buttons.add(button);
        if (name.engine().buttons.has(button) || also_effective.has(button)) continue;
        // Where the movement ignores it, a live map does not.
        if (button == Button::use && name.reading().consult_entities() != nullptr) continue;
        name.reject("the button " + std::string(button_names[name.choice()]));
    }
    return buttons;
}

void read_length(const Node& node, std::span<const Column> columns, Segment& segment) {
    const std::optional<Node> frames = node.find("frames");
    if (frames) segment.frames = frames->count();
    if (const auto msec = node.find("msec"); msec && msec->is_honoured(Feature::timed_commands, "usercmds.msec"))
        segment.msec = static_cast<int>(msec->count());
    if (const auto length = node.find("length_ms");
        length && length->is_honoured(Feature::timed_commands, "usercmds.length_ms")) {
        if (!segment.msec || node.has("seconds")) length->fail("expected msec and frames beside it");
        segment.length_ms = length->number();
    }
    if (const auto seconds = node.find("seconds")) {
        if (frames) node.fail("expected frames or seconds, not both");
        if (segment.msec == 0) node.fail("frames of msec 0 never add up to any seconds; give frames");
        segment.seconds = seconds->number();
    }
    if (const auto until = node.find("until")) {
        if (!frames && !segment.seconds) node.fail("until needs frames or seconds as its cap");
        segment.until = until->expression(columns);
    }
}

void read_moves(const Node& node, Segment& segment) {
    if (const auto move = node.find("forwardmove")) segment.forwardmove = move->single();
    if (const auto move = node.find("sidemove")) segment.sidemove = move->single();
    if (const auto move = node.find("upmove")) segment.upmove = move->single();
    if (const auto buttons = node.find("buttons")) segment.buttons = read_buttons(*buttons);
    if (const auto list = node.find("keys")) {
        if (node.has("forwardmove") || node.has("sidemove"))
            node.fail("expected keys, or forwardmove and sidemove, not both");
        const Buttons keys = read_buttons(*list, direction_keys);
        const auto move = [&](Button key) { return keys.has(key) ? node.engine().full_move : 0; };
        segment.forwardmove = move(Button::forward) - move(Button::back);
        segment.sidemove = move(Button::moveright) - move(Button::moveleft);
        segment.buttons.add(keys);
    }
}

void read_view(const Node& node, Segment& segment) {
    if (const auto pitch = node.find("pitch")) segment.pitch = pitch->single();
    if (const auto yaw = node.find("yaw")) segment.yaw = yaw->single();
    if (const auto roll = node.find("roll"); roll && roll->is_honoured(Feature::view_roll, "usercmds.roll"))
        segment.roll = roll->single();
    if (const auto step = node.find("yaw_step")) segment.yaw_step = step->single();
}

/// A text that needs no row is a number like any other, even where a param has the name of a column.
bool needs_a_row(const Node& number) {
    try {
        if (number.is_text()) static_cast<void>(number.expression({}));
        return false;
    } catch (const Error&) {
        return true;
    }
}

void read_vectors(const Node& node, std::span<const Column> columns, const SegmentPlace& place, Effects& effects) {
    EffectFormulas formulas;
    for (const auto& [key, member] : effect_vectors) {
        const std::optional<Node> given = node.find(key);
        if (!given) continue;
        if (!given->is_list() || given->size() != 3) given->expected("a list of 3 numbers");
        Vec3& vector = (effects.*member).emplace();
        std::size_t axis = 0;
        for (const Node& part : given->items()) {
            if (needs_a_row(part)) {
                formulas.parts.push_back(
                    {member, axis, part.expression(columns), fmt::format("{}{}.{}", path_of(place), key, axis)});
            } else {
                vector[axis] = part.single();
            }
            ++axis;
        }
    }
    if (!formulas.parts.empty()) effects.formulas = std::make_shared<const EffectFormulas>(std::move(formulas));
}

void read_effects(const Node& node, std::span<const Column> columns, const SegmentPlace& place, Segment& segment) {
    Effects first{.keys = read_engine_keys(node, &EngineInfo::segment_keys, "usercmds.")};
    read_vectors(node, columns, place, first);
    if (const auto cvars = node.find("cvars")) first.cvars = read_cvars(*cvars);
    for (const auto& [name, value] : first.cvars.entries()) {
        if (find_setting(node.engine().cvars, name) == nullptr)
            node.warn("cvars." + name + " has no effect in a segment, which gives its moves and its view itself");
    }
    Effects later;
    for (const auto& [name, value] : first.keys.entries()) {
        const Setting* setting = find_setting(node.engine().segment_keys, name);
        if (setting != nullptr && setting->every_frame) later.keys.set(name, value);
    }
    if (!later.keys.entries().empty()) segment.later_effects = std::make_shared<const Effects>(std::move(later));
    if (changes_anything(first)) {
        segment.first_effects = std::make_shared<const Effects>(std::move(first));
        if (segment.seconds ? segment.seconds == 0 : segment.frames == 0)
            node.warn("a segment of no length sets only the view; its boost, cvars and the like have no effect");
    }
}

void read_steps(const Node& list, std::span<const Column> columns, SegmentPlace place, std::vector<SegmentStep>& steps);

void read_step(const Node& node, std::span<const Column> columns, const SegmentPlace& place,
               std::vector<SegmentStep>& steps) {
    const std::uint32_t position = place.empty() ? 0 : place.back();
    if (node.has("repeat") || node.has("usercmds")) {
        steps.emplace_back(RepeatStart{node.at("repeat").count(), position});
        read_steps(node.at("usercmds"), columns, place, steps);
        steps.emplace_back(RepeatEnd{});
        if (node.members().size() > 2)
            node.fail("expected only the keys repeat and usercmds; the others go on the segments inside");
        return;
    }
    Segment segment{.position = position};
    read_length(node, columns, segment);
    read_moves(node, segment);
    read_view(node, segment);
    read_effects(node, columns, place, segment);
    if (const auto tactics = read_tactics(node)) segment.tactics = std::make_shared<const Tactics>(*tactics);
    steps.emplace_back(std::move(segment));
}

void read_steps(const Node& list, std::span<const Column> columns, SegmentPlace place,
                std::vector<SegmentStep>& steps) {
    place.push_back(0);
    list.for_each_item([&](const Node& node) {
        read_step(node, columns, place, steps);
        ++place.back();
    });
}

}  // namespace

const Settings& segment_keys() {
    using enum Setting::Kind;
    constexpr Range count = Range::from(0, limits::frames);
    static const Settings keys = merged({
        {
            {"frames", whole, "Its length in frames", 1, count},
            {.name = "seconds",
             .help =
                 "In place of `frames`: it ends on the frame boundary nearest to its end on the scenario's timeline",
             .range = Range::from(0, 1e12)},
            {"until", text,
             "Ends it after the first frame in which this expression holds; `frames` or `seconds` is the cap"},
            {.name = "msec",
             .kind = whole,
             .help = "The length of each of its frames, in place of the scenario's (GoldSrc)",
             .range = Range::from(0, 255)},
            {.name = "length_ms",
             .help = "With `msec`: how far each frame advances `time` and a live map, if not by `msec` (GoldSrc)",
             .range = Range::from(0, 1000)},
            {.name = "keys",
             .kind = choices,
             .help = "Buttons held; each direction also sets its move at full strength",
             .choices = button_names},
            {.name = "buttons", .kind = choices, .help = "Buttons held, with no move implied", .choices = button_names},
            {"forwardmove", number, "The forward move", 0},
            {"sidemove", number, "The rightward move", 0},
            {"upmove", number, "The upward move", 0},
            {"pitch", number, "Sets the pitch as it begins; positive looks down"},
            {"yaw", number, "Sets the yaw as it begins"},
            {"roll", number, "Sets the command's roll as it begins (`idtech4`)"},
            {"yaw_step", number, "Added to the yaw before each of its frames", 0},
            {"origin", vector,
             "Replaces the player's origin before its first frame; each part may be an expression over the last row"},
            {"velocity", vector, "Replaces the velocity before its first frame, and before any `boost`; likewise"},
            {"boost", vector, "Added to the velocity before its first frame; likewise"},
            {.name = "cvars",
             .kind = object,
             .help = "The engine's cvars to change from its first frame on",
             .members = cvar_keys},
            {.name = "repeat",
             .kind = whole,
             .help = "In place of a segment: plays `usercmds` this many times",
             .range = count},
            {.name = "usercmds", .kind = list, .help = "The segments to repeat", .members = segment_keys},
        },
        tactics_keys(),
        of_every_engine(&EngineInfo::segment_keys),
    });
    return keys;
}

InputPart read_segments(const Node& usercmds, std::span<const Column> columns) {
    std::vector<SegmentStep> steps;
    steps.reserve(usercmds.size());
    read_steps(usercmds, columns, {}, steps);
    return input_part_of(usercmds.blame([&] { return std::make_shared<const SegmentPlan>(std::move(steps)); }));
}

std::shared_ptr<const SegmentPlan> read_lone_segment(const Node& item, std::span<const Column> columns) {
    std::vector<SegmentStep> steps;
    read_step(item, columns, {}, steps);
    return item.blame([&] { return std::make_shared<const SegmentPlan>(std::move(steps)); });
}

}  // namespace pmsim
