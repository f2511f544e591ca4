#include "scenario/writers/tactics_text.hpp"

#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/text/json.hpp"
#include "scenario/writers/segment_text.hpp"

namespace pmsim::usercmds {
namespace {

std::string dir_member(const Strafe& strafe) {
    using enum Strafe::Dir;
    const auto with = [](std::string_view key, const std::string& value) {
        return object_member("dir", member(key, value));
    };
    switch (strafe.dir) {
        case left: return member("dir", R"("left")");
        case right: return member("dir", R"("right")");
        case best: return member("dir", R"("best")");
        case point: return with("point", fmt::format("[{}, {}]", exact(strafe.point[0]), exact(strafe.point[1])));
        case left_right: return with("left_right", std::to_string(strafe.frames_per_side));
        case right_left: return with("right_left", std::to_string(strafe.frames_per_side));
        default: return with("yaw", exact(strafe.yaw));
    }
}

std::string type_members(const Strafe& strafe) {
    using enum Strafe::Type;
    if (strafe.type == max_accel) return "";
    if (strafe.type == max_accel_offset) {
        const auto& [start, target, step] = strafe.offset;
        return object_member("yaw_offset", member("start", exact(start)) + member("target", exact(target)) +
                                               member("step", exact(step)));
    }
    return member("type", json_string(strafe_type_names.at(static_cast<std::size_t>(strafe.type)))) +
           (strafe.type == const_yaw_speed ? member("yaw_speed", exact(strafe.yaw_speed)) : "");
}

std::string view_member(const ViewRule& rule) {
    using enum ViewRule::Kind;
    switch (rule.kind) {
        case yaw: return object_member("view", member("yaw", exact(rule.yaw)));
        case range: return object_member("view", member("from", exact(rule.yaw)) + member("to", exact(rule.end_yaw)));
        case look_at: return object_member("view", member("look_at", exact_vector(rule.point)));
        default: return member("view", json_string(view_rule_names.at(static_cast<std::size_t>(rule.kind))));
    }
}

std::string method_members(const Tactics& tactics) {
    std::vector<std::string_view> keys;
    if (tactics.key_choice) {
        for (const StrafeKeys choice : *tactics.key_choice)
            keys.push_back(strafe_key_names.at(static_cast<std::size_t>(choice)));
    }
    return names_member("key_choice", keys) +
           (tactics.is_vectorial ? view_member(tactics.view) + nonzero_member("tolerance", tactics.view.tolerance)
                                 : "");
}

std::string auto_member(const AutoActions& actions) {
    std::vector<std::string> items;
    for (const AutoActionInfo& info : auto_action_table) {
        const std::optional<AutoUse>& use = actions[info.action];
        if (!use) continue;
        const std::string name = json_string(use->is_variant ? info.variant_name : info.name);
        items.push_back(use->times == 0 ? name : fmt::format(R"({{"action": {}, "times": {}}})", name, use->times));
    }
    return items.empty() ? "" : member("auto", fmt::format("[{}]", fmt::join(items, ", ")));
}

}  // namespace

std::string tactics_members(const Tactics& tactics) {
    std::string text;
    if (const std::optional<Strafe>& strafe = tactics.strafe)
        text = object_member("strafe", type_members(*strafe) + dir_member(*strafe) + method_members(tactics));
    text += auto_member(tactics.actions);
    if (tactics.actions[AutoAction::lgagst] && tactics.lgagst_min_speed != Tactics{}.lgagst_min_speed)
        text += member("lgagst_min_speed", exact(tactics.lgagst_min_speed));
    return text;
}

}  // namespace pmsim::usercmds
