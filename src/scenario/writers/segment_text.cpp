#include "scenario/writers/segment_text.hpp"

#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "pmsim/core/error.hpp"

#include "core/names.hpp"
#include "core/text.hpp"
#include "formats/text/json.hpp"
#include "input/effect_formulas.hpp"
#include "math/arithmetic.hpp"

namespace pmsim::usercmds {

std::string exact(double value) { return value == 0 && std::signbit(value) ? "-0.0" : to_text(value); }

/// A reader rounds twice, to 64 bits and then to 32, which for a rare float needs more digits than the shortest.
std::string exact(float value) {
    if (std::abs(value) > limits::magnitude) {
        throw Error(fmt::format("the command holds {}, which is past a scenario's limit of 1e7", to_text(value)));
    }
    const std::string shortest = to_text(value);
    return value != 0 && narrow(parse_number(shortest).value_or(0)) == value ? shortest : exact(widen(value));
}

std::string member(std::string_view key, std::string_view value) { return fmt::format(R"(, "{}": {})", key, value); }

std::string object_member(std::string_view key, std::string_view members) {
    return members.empty() ? "" : member(key, fmt::format("{{{}}}", members.substr(2)));
}

std::string names_member(std::string_view key, std::span<const std::string_view> names) {
    return names.empty() ? "" : member(key, fmt::format(R"(["{}"])", fmt::join(names, R"(", ")")));
}

std::string buttons_member(std::string_view key, Buttons buttons) { return names_member(key, held_names(buttons)); }

std::string nonzero_member(std::string_view key, float value) {
    return value == 0 && !std::signbit(value) ? "" : member(key, exact(value));
}

namespace {

std::string value_text(const Setting& setting, const Vec3d& value) {
    switch (setting.kind) {
        case Setting::Kind::vector: return exact_vector(value);
        case Setting::Kind::flag: return value.x != 0 ? "true" : "false";
        case Setting::Kind::choice: return fmt::format(R"("{}")", setting.choices[static_cast<std::size_t>(value.x)]);
        default: return exact(value.x);
    }
}

std::string effect_text(const Effects& effects, const EffectVector& vector) {
    const Vec3& numbers = *(effects.*vector.member);
    std::array parts{exact(numbers.x), exact(numbers.y), exact(numbers.z)};
    if (effects.formulas) {
        for (const EffectFormulas::Part& part : effects.formulas->parts) {
            if (part.vector == vector.member) parts.at(part.axis) = json_string(part.expression.text());
        }
    }
    return fmt::format("[{}]", fmt::join(parts, ", "));
}

std::string setting_members(const Settings& settings, const Values& values, const std::string& prefix = "") {
    std::string text;
    if (values.entries().empty()) return text;
    for (const Setting& setting : settings) {
        const std::string path = prefix + std::string(setting.name);
        if (setting.kind == Setting::Kind::object) {
            text += object_member(setting.name, setting_members(setting.members(), values, path + "."));
        } else if (const std::optional<Vec3d> value = values.vector(path)) {
            text += member(setting.name, value_text(setting, *value));
        }
    }
    return text;
}

}  // namespace

std::string held_members(const Command& command, const EngineInfo& engine) {
    std::string text = member("pitch", exact(command.view.pitch)) + member("yaw", exact(command.view.yaw));
    if (engine.has(Feature::view_roll)) text += member("roll", exact(command.roll));
    return text + nonzero_member("forwardmove", command.forwardmove) + nonzero_member("sidemove", command.sidemove) +
           nonzero_member("upmove", command.upmove) + buttons_member("buttons", command.buttons);
}

std::string effect_members(const Effects& effects, const EngineInfo& engine) {
    std::string text;
    for (const EffectVector& vector : effect_vectors) {
        if (effects.*vector.member) text += member(vector.key, effect_text(effects, vector));
    }
    return text + object_member("cvars", setting_members(engine.cvars, effects.cvars)) +
           setting_members(engine.segment_keys, effects.keys);
}

}  // namespace pmsim::usercmds
