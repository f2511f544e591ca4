#include "scenario/readers/tactics_reader.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "math/arithmetic.hpp"

namespace pmsim {
namespace {

constexpr std::array<std::string_view, 3> side_names{"left", "right", "best"};
constexpr Range counts_of_frames = Range::from(1, limits::frames);

/// Each action's name, then those of the variants.
std::span<const std::string_view> auto_action_names() {
    static const std::vector<std::string_view> names = [] {
        std::vector<std::string_view> all = names_of(auto_action_table);
        for (const AutoActionInfo& info : auto_action_table) {
            if (!info.variant_name.empty()) all.push_back(info.variant_name);
        }
        return all;
    }();
    return names;
}

const Settings& strafe_dir_keys() {
    using enum Setting::Kind;
    static const Settings keys{
        {"yaw", number, "Strafes toward this yaw"},
        {"point", other, "Strafes toward `[x, y]`, until within 2 units of it"},
        {.name = "left_right",
         .kind = whole,
         .help = "Changes side after this many frames, left first",
         .range = counts_of_frames},
        {.name = "right_left", .kind = whole, .help = "The same, right first", .range = counts_of_frames},
    };
    return keys;
}

const Settings& yaw_offset_keys() {
    using enum Setting::Kind;
    static const Settings keys{
        {"start", number, "The offset in the first frame, in degrees"},
        {"target", number, "The offset at which it stops growing"},
        {"step", number, "Added to it in each frame. If negative, it runs from `target` down to `start`"},
    };
    return keys;
}

const Settings& strafe_view_keys() {
    using enum Setting::Kind;
    static const Settings keys{
        {"yaw", number, "Looks along this yaw"},
        {"from", number, "With `to`: looks anywhere from this yaw, anticlockwise"},
        {"to", number, "The other end of that range"},
        {"look_at", vector, "Looks at this point, with the pitch too unless the segment sets one"},
    };
    return keys;
}

const Settings& strafe_keys() {
    using enum Setting::Kind;
    static const Settings keys{
        {.name = "type", .kind = choice, .help = "What to aim for", .initial = 0, .choices = strafe_type_names},
        {.name = "dir",
         .kind = other,
         .help = "`left`, `right`, `best`, or an object with one key",
         .choices = side_names,
         .members = strafe_dir_keys},
        {.name = "yaw_speed", .help = "Degrees a second, for `const_yaw_speed`", .range = Range::from(0)},
        {.name = "yaw_offset",
         .kind = object,
         .help = "Turns `max_accel` further than is best",
         .members = yaw_offset_keys},
        {.name = "key_choice",
         .kind = choices,
         .help = "The keys to hold: for left and right in the air, then left and right on the ground",
         .choices = strafe_key_names},
        {.name = "view",
         .kind = other,
         .help =
             "Strafes by the sizes of the moves, and looks along `velocity`, `velocity_avg` or `velocity_lock`, or as "
             "an object says",
         .choices = view_rule_names,
         .members = strafe_view_keys},
        {"tolerance", number, "Degrees either side of `view`", 0, Range::from(0)},
    };
    return keys;
}

const Settings& counted_action_keys() {
    using enum Setting::Kind;
    static const Settings keys{
        {.name = "action", .kind = choice, .help = "The automatic action", .choices = auto_action_names()},
        {.name = "times", .kind = whole, .help = "It stops after acting this many times", .range = counts_of_frames},
    };
    return keys;
}

/// A key that only the GoldSrc planner acts on. Elsewhere it draws a warning and is left out.
std::optional<Node> find_advanced(const Node& strafe, std::string_view key) {
    std::optional<Node> node = strafe.find(key);
    if (!node || planning_in(strafe.engine()) == Planning::full) return node;
    node->reject("usercmds.strafe." + std::string(key));
    return std::nullopt;
}

void read_strafe_dir(const Node& node, Strafe& strafe) {
    using enum Strafe::Dir;
    if (node.is_text()) {
        strafe.dir = static_cast<Strafe::Dir>(node.choice());
        return;
    }
    if (!node.is_object() || node.members().size() != 1)
        node.expected(R"(left, right, best, {"yaw": Y}, {"point": [x, y]}, {"left_right": N} or {"right_left": N})");
    const Node value = node.members().front().second;
    if (node.has("yaw")) {
        strafe.dir = yaw;
        strafe.yaw = value.single();
    } else if (node.has("point")) {
        if (!value.is_list() || value.items().size() != 2) value.expected("a list of 2 numbers");
        strafe.dir = point;
        strafe.point = {value.items()[0].single(), value.items()[1].single()};
    } else {
        strafe.dir = node.has("left_right") ? left_right : right_left;
        strafe.frames_per_side = static_cast<std::uint32_t>(value.count());
    }
}

Strafe read_strafe(const Node& node) {
    Strafe strafe;
    if (const auto type = node.find("type")) strafe.type = static_cast<Strafe::Type>(type->choice());
    read_strafe_dir(node.at("dir"), strafe);
    if (strafe.type == Strafe::Type::const_yaw_speed) {
        if (planning_in(node.engine()) != Planning::full)
            node.at("type").fail(fmt::format("{} has no const_yaw_speed; use yaw_step", node.engine().name));
        if (strafe.dir != Strafe::Dir::left && strafe.dir != Strafe::Dir::right)
            node.at("dir").expected("left or right, for const_yaw_speed");
        strafe.yaw_speed = node.at("yaw_speed").single();
    } else if (node.has("yaw_speed")) {
        node.fail("yaw_speed is only for the type const_yaw_speed");
    }
    if (const auto offset = find_advanced(node, "yaw_offset")) {
        if (strafe.type != Strafe::Type::max_accel) node.fail("yaw_offset is only for the type max_accel");
        strafe.type = Strafe::Type::max_accel_offset;
        strafe.offset = {offset->at("start").single(), offset->at("target").single(), offset->at("step").single()};
    }
    return strafe;
}

KeyChoice read_key_choice(const Node& node) {
    const std::vector<Node> names = node.items();
    KeyChoice choice{};
    if (names.size() != choice.size()) node.expected("a list of 4: air left, air right, ground left and ground right");
    std::ranges::transform(names, choice.begin(),
                           [](const Node& name) { return static_cast<StrafeKeys>(name.choice()); });
    return choice;
}

ViewRule read_view_rule(const Node& node) {
    using enum ViewRule::Kind;
    if (node.is_text()) return {.kind = static_cast<ViewRule::Kind>(node.choice())};
    const std::size_t keys = node.is_object() ? node.members().size() : 0;
    if (keys == 1 && node.has("yaw")) return {.kind = yaw, .yaw = node.at("yaw").single()};
    if (keys == 1 && node.has("look_at")) return {.kind = look_at, .point = narrow(node.at("look_at").vector())};
    if (keys == 2 && node.has("from") && node.has("to"))
        return {range, node.at("from").single(), node.at("to").single()};
    node.expected(
        R"(velocity, velocity_avg, velocity_lock, {"yaw": Y}, {"from": A, "to": B} or {"look_at": [x, y, z]})");
}

void read_method(const Node& strafe, Tactics& tactics) {
    if (const auto choice = find_advanced(strafe, "key_choice")) tactics.key_choice = read_key_choice(*choice);
    if (const auto view = find_advanced(strafe, "view")) {
        tactics.is_vectorial = true;
        tactics.view = read_view_rule(*view);
        if (tactics.key_choice) strafe.warn("key_choice has no effect with view");
    }
    if (const auto tolerance = find_advanced(strafe, "tolerance")) {
        const float degrees = tolerance->single();
        if (tactics.is_vectorial && tactics.view.kind <= ViewRule::Kind::yaw) {
            tactics.view.tolerance = degrees;
        } else {
            strafe.warn("tolerance has no effect without a view that follows the velocity or a yaw");
        }
    }
}

void read_auto_action(const Node& item, AutoActions& actions) {
    const Setting& name_key = counted_action_keys().front();
    const std::string_view name =
        auto_action_names()[(item.is_object() ? item.at("action") : item.as(name_key)).choice()];
    const AutoActionInfo& info = *std::ranges::find_if(
        auto_action_table, [&](const auto& row) { return row.name == name || row.variant_name == name; });
    if (info.action != AutoAction::jump && planning_in(item.engine()) != Planning::full) {
        item.reject("the automatic action " + std::string(name));
        return;
    }
    if (actions[info.action]) item.fail(fmt::format("expected only one form of {}", info.name));
    const std::optional<Node> times = item.is_object() ? item.find("times") : std::nullopt;
    actions[info.action] = AutoUse{times ? static_cast<std::uint32_t>(times->count()) : 0, name != info.name};
}

void read_auto(const Node& segment, Tactics& tactics) {
    if (const auto list = segment.find("auto")) {
        for (const Node& item : list->items()) read_auto_action(item, tactics.actions);
        if (const std::string_view fault = fault_in(tactics.actions); !fault.empty()) list->fail(std::string(fault));
    }
    const bool has_lgagst = tactics.actions[AutoAction::lgagst].has_value();
    if (has_lgagst && (!tactics.strafe || tactics.strafe->type != Strafe::Type::max_accel))
        segment.warn("lgagst never leaves the ground without plain max_accel strafing");
    if (const auto speed = segment.find("lgagst_min_speed")) {
        tactics.lgagst_min_speed = speed->single();
        if (!has_lgagst) segment.warn("lgagst_min_speed has no effect without lgagst");
    }
}

}  // namespace

const Settings& tactics_keys() {
    using enum Setting::Kind;
    static const Settings keys{
        {.name = "strafe",
         .kind = object,
         .help = "Chooses the yaw and the direction keys anew in each frame",
         .members = strafe_keys},
        {.name = "auto",
         .kind = other,
         .help = "A list of automatic actions, each a name or an object with a count",
         .choices = auto_action_names(),
         .members = counted_action_keys},
        {"lgagst_min_speed", number, "The speed below which `lgagst` does nothing", 30},
    };
    return keys;
}

std::optional<Tactics> read_tactics(const Node& segment) {
    if (planning_in(segment.engine()) == Planning::none) {
        for (const Setting& key : tactics_keys()) {
            if (const auto node = segment.find(key.name)) node->reject("usercmds." + std::string(key.name));
        }
        return std::nullopt;
    }
    Tactics tactics;
    if (const auto strafe = segment.find("strafe")) {
        if (segment.has("yaw") || segment.has("yaw_step"))
            segment.fail("expected strafe, or yaw and yaw_step, not both");
        tactics.strafe = read_strafe(*strafe);
        read_method(*strafe, tactics);
    }
    read_auto(segment, tactics);
    return tactics.strafe || tactics.actions != AutoActions{} ? std::optional(tactics) : std::nullopt;
}

}  // namespace pmsim
