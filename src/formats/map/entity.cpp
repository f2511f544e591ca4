#include "formats/map/entity.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "core/lexical.hpp"
#include "core/text.hpp"
#include "formats/binary.hpp"
#include "math/arithmetic.hpp"

namespace pmsim::maps {

std::optional<double> leading_number(std::string_view text, Words words) {
    text = without_plus(trimmed(text));
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc::invalid_argument) return std::nullopt;
    if (error == std::errc{}) return std::isfinite(value) || words == Words::may_be_numbers ? value : 0;
    const std::string_view digits = text.substr(0, static_cast<std::size_t>(end - text.data()));
    const bool is_tiny = digits.find('-', 1) != std::string_view::npos;
    return is_tiny ? 0 : HUGE_VAL;
}

Vec3d leading_vector(std::string_view text, Words words) {
    Vec3d value;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        text = trimmed(text);
        value[axis] = leading_number(text, words).value_or(0);
        text.remove_prefix(std::min(text.find_first_of(" \t"), text.size()));
    }
    return value;
}

std::int32_t leading_whole(std::string_view text) {
    const std::string_view digits = without_plus(trimmed(text));
    std::int64_t value = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), value);
    return static_cast<std::int32_t>(value);
}

bool is_key_of_every_entity(std::string_view key) {
    static constexpr auto keys = std::to_array<std::string_view>(
        {"classname",   "targetname", "target",     "origin",   "angles",    "angle",    "spawnflags", "speed",
         "health",      "message",    "netname",    "model",    "skin",      "dmg",      "rendermode", "renderamt",
         "rendercolor", "renderfx",   "globalname", "effects",  "gravity",   "friction", "body",       "frame",
         "framerate",   "sequence",   "scale",      "velocity", "avelocity", "size",     "solid",      "team"});
    return std::ranges::any_of(keys, [&](std::string_view common) { return equal_ignoring_case(key, common); });
}

std::optional<std::string_view> Entity::find(std::string_view key) const {
    const auto is_it = [&](const auto& entry) {
        return entry.first == key || (equal_ignoring_case(entry.first, key) && is_key_of_every_entity(key));
    };
    const auto last = std::find_if(keys.rbegin(), keys.rend(), is_it);
    return last == keys.rend() ? std::nullopt : std::optional(last->second);
}

bool Entity::is_one_of(std::initializer_list<std::string_view> classes) const {
    return std::ranges::count(classes, classname()) > 0;
}

float Entity::number(std::string_view key) const {
    const double value = leading_number(text(key), words).value_or(0);
    if (!is_within_limit(value)) fail(key, within_limit_wanted);
    return narrow(value);
}

Vec3 Entity::vector(std::string_view key) const {
    const Vec3d value = leading_vector(text(key), words);
    if (!is_within_limit(value)) fail(key, within_limit_wanted);
    return narrow(value);
}

std::int32_t Entity::whole(std::string_view key) const { return leading_whole(text(key)); }

std::optional<std::int64_t> Entity::model_number(std::int64_t count) const {
    const std::string_view key = text("model");
    if (!key.starts_with('*')) return std::nullopt;
    std::int64_t model = -1;
    std::from_chars(key.data() + 1, key.data() + key.size(), model);
    if (model < 0 || model >= count) fail("model", fmt::format("one of the map's, *0 to *{}", count - 1));
    return model;
}

Vec3 Entity::angles() const {
    const auto is_either = [](const auto& entry) {
        return entry.first == "angle" || equal_ignoring_case(entry.first, "angles");
    };
    const auto last = std::find_if(keys.rbegin(), keys.rend(), is_either);
    const Vec3 given = vector("angles");
    if (last == keys.rend() || last->first != "angle") return given;
    const float angle = number("angle");
    if (angle >= 0) return {given.x, angle, given.z};
    return {std::trunc(angle) == -1 ? -90.0F : 90.0F, 0, 0};
}

void Entity::fail(std::string_view key, std::string_view wanted, std::string_view found) const {
    throw Error(fmt::format("the entity {} at line {}: expected its {} to be {}, found {}",
                            in_quotes(printable(classname())), line, key, wanted, in_quotes(printable(found))));
}

}  // namespace pmsim::maps
