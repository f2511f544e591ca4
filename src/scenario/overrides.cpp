#include "scenario/overrides.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "scenario/node.hpp"

namespace pmsim {
namespace {

/// A place in the document, and what belongs there.
struct Place {
    Json* value;
    Setting setting;
};

Json::iterator find_key(Json& object, std::string_view key) {
    auto entry = object.begin();
    while (entry != object.end() && !equal_ignoring_case(entry.key(), key)) ++entry;
    return entry;
}

void erase_key(Json& object, std::string_view key) {
    if (const auto entry = find_key(object, key); entry != object.end()) object.erase(entry);
}

/// With `may_add`, it can be the place after the last item.
std::size_t index_in(const Json& list, std::string_view step, bool may_add = false) {
    const std::optional<double> index = parse_number(step);
    const std::size_t last = list.size() - (may_add ? 0 : 1);
    if (list.empty() && !may_add) throw Error(fmt::format("there is no item {}: the list is empty", in_quotes(step)));
    if (!index || *index < 0 || *index > static_cast<double>(last) || *index != std::floor(*index)) {
        throw Error(fmt::format("expected an index from 0 to {}{}, found {}", last,
                                may_add ? ", the last of which adds an item" : "", in_quotes(step)));
    }
    return static_cast<std::size_t>(*index);
}

Place step_into(const Place& place, std::string_view step) {
    using enum Setting::Kind;
    Json& value = *place.value;
    const Setting& setting = place.setting;
    if (is_packed(value)) value = unpacked(value);
    if (value.is_null()) {
        if (setting.kind == vector) value = {0, 0, 0};
        if (setting.kind == object || setting.kind == dictionary || setting.kind == other) value = Json::object();
        if (setting.kind == list || setting.kind == choices ||
            (setting.kind == other && step == "0" && setting.members != nullptr))
            value = Json::array();
    }
    if (value.is_array()) {
        const Setting::Kind item = setting.kind == vector ? number : (setting.kind == list ? object : other);
        return {&value[index_in(value, step, setting.kind != vector)], {.kind = item, .members = setting.members}};
    }
    if (!value.is_object()) throw Error(fmt::format("there is no {} in a single value", in_quotes(step)));
    if (setting.members == nullptr) return {&value[std::string(step)], {.kind = other}};
    if (setting.kind == dictionary) return {&value[std::string(step)], {.kind = object, .members = setting.members}};
    const Setting* member = find_setting(setting.members(), step);
    if (member == nullptr) throw Error(unknown_name(key_noun(setting), step, names_of(setting.members())));
    const auto entry = find_key(value, step);
    return {entry != value.end() ? &*entry : &value[std::string(member->name)], *member};
}

Json parse_value(const std::string& text, Setting::Kind kind) {
    Json value = Json::accept(text) ? parse_json(text, "the value") : Json(text);
    const bool wants_text = kind == Setting::Kind::text || kind == Setting::Kind::file;
    if (wants_text && !value.is_string() && !value.is_null()) value = text;
    if (kind == Setting::Kind::file && value.is_string() && !value.get_ref<const std::string&>().empty()) {
        value = std::filesystem::absolute(value.get<std::string>()).string();
    }
    return value;
}

constexpr auto rival_paths = std::to_array<std::string_view>(
    {"player.origin", "player.feet", "player.start", "frametime", "tickrate", "fps_max"});

/// Setting one takes its rivals away. In an engine that ignores `fps_max`, that key has none.
void erase_rivals(Json& parent, const std::string& path, const EngineInfo& engine) {
    for (const std::string_view rival : rival_paths) {
        const bool is_ignored = (path == "fps_max" || rival == "fps_max") && !engine.has(Feature::fps_max);
        if (are_rivals(path, rival) && !is_ignored) erase_key(parent, rival.substr(rival.rfind('.') + 1));
    }
}

}  // namespace

bool are_rivals(std::string_view path, std::string_view other) {
    const auto is_listed = [](std::string_view name) { return std::ranges::count(rival_paths, lower_case(name)) > 0; };
    return is_listed(path) && is_listed(other) && !equal_ignoring_case(path, other) &&
           path.find('.') == other.find('.');
}

const Setting& scenario_setting() {
    static constexpr Setting root{.kind = Setting::Kind::object, .members = scenario_keys};
    return root;
}

Setting::Kind apply_override(Json& document, const Override& change, const EngineInfo& engine) {
    const std::vector<std::string_view> steps = split(change.path, '.');
    if (steps.size() > limits::nesting)
        throw Error(fmt::format("the path is nested past the limit of {}", limits::nesting));
    Place parent{&document, scenario_setting()};
    for (const std::string_view step : std::span(steps).first(steps.size() - 1)) parent = step_into(parent, step);
    const Place target = step_into(parent, steps.back());

    *target.value = parse_value(change.value, target.setting.kind);
    Json& holder = *parent.value;
    if (!target.value->is_null()) {
        erase_rivals(holder, lower_case(change.path), engine);
    } else if (holder.is_array()) {
        holder.erase(index_in(holder, steps.back()));
    } else if (holder.erase(std::string(steps.back())) == 0) {
        erase_key(holder, steps.back());
    }
    return target.setting.kind;
}

std::vector<std::string> rival_warnings(std::span<const Override> settings) {
    std::vector<std::string> warnings;
    for (auto first = settings.begin(); first != settings.end(); ++first) {
        for (const Override& later : std::span(first + 1, settings.end())) {
            if (first->value != "null" && later.value != "null" && are_rivals(first->path, later.path))
                warnings.push_back("--set " + first->path + " has no effect beside --set " + later.path);
        }
    }
    return warnings;
}

}  // namespace pmsim
