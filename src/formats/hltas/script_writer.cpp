#include <array>

#include <fmt/format.h>

#include "formats/hltas/hltas.hpp"
#include "formats/hltas/words.hpp"
#include "input/script/decimal.hpp"

namespace pmsim {
namespace hltas {
namespace {

std::string decimals(std::span<const float> values) {
    std::string text;
    for (const float value : values) text += (text.empty() ? "" : " ") + console_decimal(value);
    return text;
}

std::string angle_field(const std::optional<float>& angle) { return angle ? console_decimal(*angle) : "-"; }

std::string auto_field(const Bulk& bulk) {
    std::string text =
        bulk.strafe ? fmt::format("s{}{}", static_cast<int>(bulk.strafe->type), static_cast<int>(bulk.strafe->dir))
                    : "---";
    for (const AutoActionInfo& info : auto_action_table) {
        if (const std::optional<AutoUse>& use = bulk.actions[info.action]) {
            text += use->is_variant && !info.variant_name.empty() ? capital(info.letter) : info.letter;
            if (use->times > 0) text += std::to_string(use->times);
        } else {
            text += '-';
        }
    }
    return text;
}

std::string keys_field(const Bulk& bulk, const KeySlots& slots) {
    std::string text;
    for (const KeySlot& slot : slots) {
        const bool is_held = slot.flag != nullptr ? bulk.*slot.flag : bulk.buttons.has(slot.button);
        text += is_held ? slot.letter : '-';
    }
    return text;
}

std::string target_text(const Strafe& strafe) {
    if (strafe.type == Strafe::Type::const_yaw_speed) return console_decimal(strafe.yaw_speed);
    switch (strafe.dir) {
        case Strafe::Dir::yaw:
        case Strafe::Dir::line: return console_decimal(strafe.yaw);
        case Strafe::Dir::point: return decimals(strafe.point);
        case Strafe::Dir::left_right:
        case Strafe::Dir::right_left: return std::to_string(strafe.frames_per_side);
        default: return "-";
    }
}

std::string yaw_field(const Bulk& bulk) {
    if (!bulk.strafe) return angle_field(bulk.yaw);
    if (bulk.strafe->type != Strafe::Type::max_accel_offset) return target_text(*bulk.strafe);
    const YawOffset& offset = bulk.strafe->offset;
    return target_text(*bulk.strafe) + " " + decimals(std::array{offset.start, offset.target, offset.step});
}

std::string line_text(const Bulk& bulk) {
    return fmt::format("{}|{}|{}|{}|{}|{}|{}{}{}", auto_field(bulk), keys_field(bulk, move_slots),
                       keys_field(bulk, action_slots), console_decimal(bulk.frametime), yaw_field(bulk),
                       angle_field(bulk.pitch), bulk.frames, bulk.commands.empty() ? "" : "|", bulk.commands);
}

std::string line_text(const ButtonsLine& line) {
    std::string text = "buttons";
    if (!line.choice) return text;
    for (const StrafeKeys keys : *line.choice) text += fmt::format(" {}", static_cast<int>(keys));
    return text;
}

std::string line_text(const ViewRule& rule) {
    using enum ViewRule::Kind;
    if (rule.kind == range)
        return fmt::format("target_yaw from {} to {}", console_decimal(rule.yaw), console_decimal(rule.end_yaw));
    if (rule.kind == look_at) {
        return fmt::format("target_yaw look_at {}{}", rule.entity > 0 ? fmt::format("entity {} ", rule.entity) : "",
                           decimals(std::array{rule.point.x, rule.point.y, rule.point.z}));
    }
    const std::string centre = rule.kind == yaw ? console_decimal(rule.yaw)
                                                : std::string(view_rule_names.at(static_cast<std::size_t>(rule.kind)));
    return "target_yaw " + centre + (rule.tolerance != 0 ? " +-" + console_decimal(rule.tolerance) : "");
}

std::string line_text(const ChangeLine& line) {
    return fmt::format("change {} to {} over {} s", change_names.at(static_cast<std::size_t>(line.what)),
                       console_decimal(line.goal), console_decimal(line.seconds));
}

std::string line_text(const OverrideLine& line) {
    return fmt::format("{} {}", override_names.at(static_cast<std::size_t>(line.what)), decimals(line.angles));
}

std::string line_text(const CommentLine& line) { return "//" + line.text; }
std::string line_text(const LgagstMinSpeedLine& line) { return "lgagstminspeed " + console_decimal(line.speed); }
std::string line_text(const StrafingLine& line) { return line.is_vectorial ? "strafing vectorial" : "strafing yaw"; }
std::string line_text(const SeedLine& line) { return fmt::format("seed {}", line.seed); }
std::string line_text(const SaveLine& line) { return "save " + line.name; }
std::string line_text(const ResetLine& line) { return fmt::format("reset {}", line.seed); }

std::string header_text(const ScriptHeader& header) {
    std::string text = "version 1\n";
    if (header.hlstrafe_version) text += fmt::format("hlstrafe_version {}\n", *header.hlstrafe_version);
    if (header.seeds) text += fmt::format("seed {} {}\n", header.seeds->first, header.seeds->second);
    for (const auto& [name, member] : text_properties) {
        if (const std::optional<std::string>& value = header.*member) text += fmt::format("{} {}\n", name, *value);
    }
    return text + "frames\n";
}

}  // namespace
}  // namespace hltas

std::string script_line_text(const ScriptLine& line) {
    return std::visit([](const auto& kind) { return hltas::line_text(kind); }, line);
}

std::string script_text(const Script& script) {
    std::string text = hltas::header_text(script.header);
    for (std::size_t position = 0; position < script.lines.size(); ++position)
        text += script_line_text(script.lines[position]) + "\n";
    return text;
}

}  // namespace pmsim
