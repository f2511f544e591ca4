#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "core/text.hpp"
#include "formats/hltas/line_parsers.hpp"
#include "formats/hltas/words.hpp"

namespace pmsim::hltas {
namespace {

std::optional<Strafe> parse_strafe_slots(Scanner& line) {
    if (line.take("---")) return std::nullopt;
    line.expect("s", "--- or s and two digits, to begin a frame bulk");
    const auto type = static_cast<Strafe::Type>(line.digit(5, "a strafe type"));
    const int last_dir = type == Strafe::Type::const_yaw_speed ? 2 : 7;
    return Strafe{type, static_cast<Strafe::Dir>(line.digit(last_dir, "this strafe type's direction"))};
}

AutoActions parse_auto_slots(Scanner& line) {
    AutoActions actions;
    for (const AutoActionInfo& info : auto_action_table) {
        if (line.take('-')) continue;
        const bool is_variant = !info.variant_name.empty() && line.take(capital(info.letter));
        if (!is_variant && !line.take(info.letter))
            line.fail(
                fmt::format("- or {} in slot {} of the first field", info.letter, 4 + static_cast<int>(info.action)));
        actions[info.action] = AutoUse{line.take_count().value_or(0), is_variant};
    }
    if (const std::string_view fault = fault_in(actions); !fault.empty()) throw Error(std::string(fault));
    line.take_until('|');
    return actions;
}

void parse_keys(Scanner& line, const KeySlots& slots, std::string_view field, Bulk& bulk) {
    for (const KeySlot& slot : slots) {
        if (line.take('-')) continue;
        if (!line.take(slot.letter)) line.fail(fmt::format("- or {} among the six {} keys", slot.letter, field));
        if (slot.flag != nullptr) {
            bulk.*slot.flag = true;
        } else {
            bulk.buttons.add(slot.button);
        }
    }
}

double parse_frametime(Scanner& line) {
    const std::string_view start = line.rest();
    const float played = line.number("a frame time");
    const double written = parse_number(start.substr(0, start.size() - line.rest().size())).value_or(0);
    // Rounding twice can miss the nearest float.
    return static_cast<float>(written) == played ? written : played;
}

std::optional<float> parse_angle(Scanner& line, std::string_view what) {
    if (!line.is_at_number() && line.take('-')) return std::nullopt;
    return line.number(what);
}

void parse_strafe_target(Scanner& line, Strafe& strafe) {
    using Dir = Strafe::Dir;
    if (strafe.type == Strafe::Type::const_yaw_speed) {
        const Scanner start = line;
        strafe.yaw_speed = line.number("a yaw speed");
        if (strafe.yaw_speed < 0) start.fail("a yaw speed of 0 or more");
    } else if (strafe.dir == Dir::yaw || strafe.dir == Dir::line) {
        strafe.yaw = line.number("the yaw to strafe toward");
    } else if (strafe.dir == Dir::point) {
        strafe.point = {line.number("the point's x"), line.gap_and_number("the point's y")};
    } else if (strafe.dir == Dir::left_right || strafe.dir == Dir::right_left) {
        strafe.frames_per_side = line.count("the frames for each side");
    } else if (line.is_at_number() || !line.take('-')) {
        line.fail("-, since this strafe direction takes no yaw");
    }
    if (strafe.type != Strafe::Type::max_accel_offset) return;
    strafe.offset = {line.gap_and_number("the offset's start"), line.gap_and_number("the offset's target"),
                     line.gap_and_number("the offset's step")};
}

}  // namespace

Bulk parse_bulk(Scanner& line) {
    Bulk bulk;
    bulk.strafe = parse_strafe_slots(line);
    bulk.actions = parse_auto_slots(line);
    line.expect("|", "| and the movement keys");
    parse_keys(line, move_slots, "movement", bulk);
    line.expect("|", "| and the action keys");
    parse_keys(line, action_slots, "action", bulk);
    line.expect("|", "| and the frame time");
    bulk.frametime = parse_frametime(line);
    line.expect("|", "| and the yaw");
    if (bulk.strafe) {
        parse_strafe_target(line, *bulk.strafe);
    } else {
        bulk.yaw = parse_angle(line, "a yaw or -");
    }
    line.expect("|", "| and the pitch");
    bulk.pitch = parse_angle(line, "a pitch or -");
    line.expect("|", "| and the number of frames");
    bulk.frames = line.take('-') || line.take('0') ? 1 : line.count("the number of frames");
    if (line.take('|')) {
        bulk.commands = line.rest();
    } else if (!line.is_blank()) {
        line.fail("| and console commands, or the end of the line");
    }
    return bulk;
}

}  // namespace pmsim::hltas
