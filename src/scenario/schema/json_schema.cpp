#include "scenario/schema/json_schema.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "pmsim/formats/scenario_source.hpp"

#include "core/text.hpp"
#include "formats/text/json.hpp"
#include "scenario/schema/engine_tables.hpp"

namespace pmsim {
namespace {

Json plain_number(double value) {
    return value == std::floor(value) && std::abs(value) < 1e15 ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

/// Any number may be a string, an expression over the params.
Json number_schema(const Setting& setting) {
    const Range& range = setting.range;
    return {{"type", Json::array({setting.kind == Setting::Kind::whole ? "integer" : "number", "string"})},
            {range.excludes_low ? "exclusiveMinimum" : "minimum", plain_number(range.low)},
            {"maximum", plain_number(range.high)}};
}

Json choice_schema(const Setting& setting) {
    return {{"enum", std::vector<std::string>(setting.choices.begin(), setting.choices.end())}};
}

Json list_schema(Json item) { return {{"type", "array"}, {"items", std::move(item)}}; }

Json default_of(const Setting& setting) {
    if (setting.kind == Setting::Kind::flag) return *setting.initial != 0;
    if (setting.kind == Setting::Kind::choice) return setting.choices[static_cast<std::size_t>(*setting.initial)];
    return plain_number(*setting.initial);
}

class SchemaBuilder {
public:
    Json scenario() {
        Json schema{
            {"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "A pmsim scenario"}, {"type", "object"}};
        // VS Code marks a comment as an error unless the schema allows it.
        schema["allowComments"] = true;
        schema.update(members_schema("", scenario_keys()));
        schema["definitions"] = std::move(definitions_);
        return schema;
    }

private:
    Json members_schema(std::string_view owner, const Settings& members) {
        Json properties = Json::object();
        for (const Setting& member : members) properties[std::string(member.name)] = member_schema(owner, member);
        return {{"properties", std::move(properties)}, {"additionalProperties", false}};
    }

    /// Where engines give one name different forms, any of them is allowed.
    Json member_schema(std::string_view owner, const Setting& member) {
        const std::vector<Declaration> declarations = engine_declarations(owner, member.name);
        Json forms = Json::array({value_schema(member)});
        std::vector<std::string_view> engine_names;
        bool has_one_default = member.initial.has_value();
        for (const auto& [engine, setting] : declarations) {
            Json form = value_schema(*setting);
            if (std::ranges::count(forms, form) == 0) forms.push_back(std::move(form));
            engine_names.push_back(engine->name);
            has_one_default = has_one_default && setting->initial == member.initial;
        }
        Json schema{{"description", engine_names.empty()
                                        ? std::string(member.help)
                                        : fmt::format("{} ({})", member.help, fmt::join(engine_names, ", "))}};
        schema.update(forms.size() == 1 ? forms.front() : Json{{"anyOf", forms}});
        if (has_one_default) schema["default"] = default_of(member);
        return schema;
    }

    Json value_schema(const Setting& setting) {
        using enum Setting::Kind;
        switch (setting.kind) {
            case number:
            case whole: return number_schema(setting);
            case flag: return {{"enum", {true, false, 1, 0}}};
            case vector:
                return {{"type", "array"}, {"items", number_schema(setting)}, {"minItems", 3}, {"maxItems", 3}};
            case choice: return choice_schema(setting);
            case choices: return list_schema(choice_schema(setting));
            case text:
            case file: return {{"type", "string"}};
            case object: return object_schema(setting);
            case list: return list_schema(object_schema(setting));
            case dictionary:
                if (setting.members == nullptr) return {{"type", "object"}};
                return {{"type", "object"}, {"additionalProperties", reference_to(setting)}};
            case other: break;
        }
        if (setting.members == nullptr) return Json::object();
        return {{"allOf", Json::array({reference_to(setting)})}, {"items", reference_to(setting)}};
    }

    Json object_schema(const Setting& setting) {
        return {{"type", "object"}, {"allOf", Json::array({reference_to(setting)})}};
    }

    /// Each table of members is defined once, which also lets `usercmds` hold itself.
    Json reference_to(const Setting& setting) {
        const Settings* members = &setting.members();
        std::string name(setting.name);
        if (const auto known = std::ranges::find(names_, members, &Named::first); known != names_.end()) {
            name = known->second;
        } else {
            while (definitions_.contains(name)) name += '_';
            names_.emplace_back(members, name);
            definitions_[name] = nullptr;
            Json definition = members_schema(setting.name, *members);
            definitions_[name] = std::move(definition);
        }
        return {{"$ref", "#/definitions/" + name}};
    }

    using Named = std::pair<const Settings*, std::string>;

    std::vector<Named> names_;
    Json definitions_ = Json::object();
};

}  // namespace

std::string scenario_schema() { return SchemaBuilder().scenario().dump(2) + "\n"; }

}  // namespace pmsim
