#include "scenario/node.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/lexical.hpp"
#include "core/text.hpp"
#include "formats/text/paths.hpp"
#include "sim/asked_entity.hpp"
#include "sim/named_place.hpp"

namespace pmsim {
namespace {

constexpr Setting any_value{.kind = Setting::Kind::other};

/// The `members` of a dictionary are those of each of its values.
bool has_fixed_keys(const Setting& setting) {
    return setting.members != nullptr && setting.kind != Setting::Kind::dictionary;
}

/// Paths are needed only for messages, so a node does not carry one: it is found by searching.
std::optional<std::string> path_to(const Json& from, const Json* target) {
    if (&from == target) return "";
    if (!from.is_structured()) return std::nullopt;
    std::size_t index = 0;
    for (auto child = from.begin(); child != from.end(); ++child, ++index) {
        if (const auto rest = path_to(*child, target)) {
            return (from.is_object() ? child.key() : std::to_string(index)) + (rest->empty() ? "" : "." + *rest);
        }
    }
    return std::nullopt;
}

std::string describe_value(const Json& value) {
    if (value.is_object()) return "an object";
    if (value.is_array()) return fmt::format("a list of {}", value.size());
    if (value.is_string()) return in_quotes(value.get_ref<const std::string&>());
    return value.is_number_float() ? to_text(value.get<double>()) : value.dump();
}

}  // namespace

Node::Node(const Json& value, const Setting& setting, Reading& reading)
    : value_(&value), setting_(&setting), reading_(&reading) {
    if (value.is_object() && has_fixed_keys(setting)) check_keys();
}

void Node::check_keys() const {
    const Settings& known = setting_->members();
    std::vector<const Setting*> seen;
    for (const auto& [key, value] : value_->get_ref<const Json::object_t&>()) {
        const Setting* setting = find_setting(known, key);
        if (setting == nullptr) fail(unknown_name(key_noun(*setting_), key, names_of(known)));
        if (std::ranges::count(seen, setting) > 0)
            fail(fmt::format("the key {} is given twice", in_quotes(setting->name)));
        seen.push_back(setting);
    }
}

bool Node::is_object() const { return value_->is_object(); }

bool Node::is_list() const { return value_->is_array(); }

bool Node::is_text() const { return value_->is_string(); }

std::size_t Node::size() const { return value_->size(); }

Node Node::member(const std::string& key, const Json& value) const {
    return {value, has_fixed_keys(*setting_) ? *find_setting(setting_->members(), key) : any_value, *reading_};
}

std::optional<Node> Node::find(std::string_view key) const {
    if (!is_object()) expected("an object");
    for (const auto& [name, value] : value_->get_ref<const Json::object_t&>()) {
        if (equal_ignoring_case(name, key)) return member(name, value);
    }
    return std::nullopt;
}

Node Node::at(std::string_view key) const {
    const std::optional<Node> found = find(key);
    if (!found) fail(fmt::format("expected the key {}", in_quotes(key)));
    return *found;
}

std::vector<std::pair<std::string_view, Node>> Node::members() const {
    if (!is_object()) expected("an object");
    std::vector<std::pair<std::string_view, Node>> nodes;
    nodes.reserve(value_->size());
    for (const auto& [key, value] : value_->get_ref<const Json::object_t&>())
        nodes.emplace_back(key, member(key, value));
    return nodes;
}

std::vector<Node> Node::items() const {
    if (!is_list()) expected("a list");
    std::vector<Node> nodes;
    nodes.reserve(value_->size());
    for (const Json& item : *value_) nodes.emplace_back(item, *setting_, *reading_);
    return nodes;
}

void Node::for_each_item(const std::function<void(const Node&)>& visit) const {
    if (!is_list()) expected("a list");
    for (const Json& item : *value_) {
        if (!is_packed(item)) {
            visit(Node(item, *setting_, *reading_));
            continue;
        }
        const Json whole = unpacked(item);
        reading_->packed_item = &item;
        reading_->unpacked_item = &whole;
        visit(Node(whole, *setting_, *reading_));
        reading_->unpacked_item = nullptr;
    }
}

double Node::number() const {
    const bool whole = setting_->kind == Setting::Kind::whole;
    const auto wanted = [&] {
        return fmt::format("{} {}", whole ? "a whole number" : "a number", describe(setting_->range));
    };
    if (!value_->is_number() && !is_text()) expected(wanted());
    const std::optional<double> value = is_text() ? Evaluator(expression({})).number({}) : value_->get<double>();
    if (value && is_within(*value, setting_->range) && (!whole || *value == std::floor(*value))) return *value;
    if (!is_text()) expected(wanted());
    fail(fmt::format("expected {}, but {} gives {}", wanted(), describe_value(*value_),
                     value ? to_text(*value) : "no value"));
}

bool Node::flag() const {
    if (value_->is_boolean()) return value_->get<bool>();
    if (!value_->is_number() || (*value_ != 0 && *value_ != 1)) expected("true or false");
    return *value_ == 1;
}

Vec3d Node::vector() const {
    if (!is_list() || value_->size() != 3) expected("a list of 3 numbers");
    const auto part = [&](std::size_t axis) { return Node((*value_)[axis], *setting_, *reading_).number(); };
    return {part(0), part(1), part(2)};
}

const std::string& Node::text() const {
    if (!is_text()) expected("text in quotes");
    return value_->get_ref<const std::string&>();
}

std::size_t Node::choice() const {
    const auto choices = setting_->choices;
    if (!is_text()) expected(alternatives(choices));
    const auto found = std::ranges::find_if(choices, [&](auto name) { return equal_ignoring_case(name, text()); });
    if (found == choices.end()) {
        const std::string_view noun = setting_->kind == Setting::Kind::choices ? "name" : setting_->name;
        fail(unknown_name(noun, text(), choices));
    }
    return static_cast<std::size_t>(found - choices.begin());
}

std::filesystem::path Node::file() const {
    if (text().empty()) expected("the path of a file");
    std::filesystem::path named = path_named_by(reading_->file, text());
    reading_->notes.files.push_back(named.string());
    return named;
}

Expression Node::expression(std::span<const Column> columns, bool may_be_text) const {
    if (!is_text() && !value_->is_number()) expected("an expression in quotes");
    const auto find_entity = [&](std::string_view name) {
        return find_asked_entity(reading_->consult_entities(), name);
    };
    const auto place = [&](std::string_view name) {
        reading_->has_consulted_world = true;
        return find_place(reading_->world, engine(), name);
    };
    Expression compiled = blame([&] {
        return Expression(is_text() ? text() : value_->dump(), {columns, reading_->param_names, reading_->param_value,
                                                                reading_->shapes, find_entity, place});
    });
    reading_->notes.wants_details |= compiled.needs_details();
    reading_->shapes_used.insert(compiled.shapes().begin(), compiled.shapes().end());
    if (compiled.is_text() && !may_be_text) expected("an expression that gives a number");
    return compiled;
}

void Node::store(Values& values, const std::string& name) const {
    switch (setting_->kind) {
        case Setting::Kind::vector: values.set(name, vector()); break;
        case Setting::Kind::flag: values.set(name, flag() ? 1 : 0); break;
        case Setting::Kind::choice: values.set(name, static_cast<double>(choice())); break;
        case Setting::Kind::text: break;
        case Setting::Kind::object:
            for (const Setting& part : setting_->members()) {
                if (!part.initial || has(part.name)) at(part.name).store(values, fmt::format("{}.{}", name, part.name));
            }
            break;
        default: values.set(name, number());
    }
    if (!setting_->caveat.empty() && values.number(name) != setting_->initial)
        warn(fmt::format("{} {}", name, setting_->caveat));
}

bool Node::is_honoured(Feature feature, std::string_view key) const {
    if (engine().has(feature)) return true;
    reject(key);
    return false;
}

void Node::reject(std::string_view key) const {
    const auto covers = [&](std::string_view refused) {
        return refused == key || (refused.ends_with('*') && key.starts_with(refused.substr(0, refused.size() - 1)));
    };
    if (std::ranges::any_of(engine().refuses, covers))
        fail(fmt::format("{} has no meaning in {}", in_quotes(key), engine().name));
    warn(fmt::format("{} has no effect in {}", key, engine().name));
}

void Node::warn(const std::string& message) const {
    reading_->notes.warn(display_name(reading_->file) + ": " + message);
}

std::string Node::path() const {
    const auto within = reading_->unpacked_item != nullptr ? path_to(*reading_->unpacked_item, value_) : std::nullopt;
    const std::string outer = path_to(*reading_->root, within ? reading_->packed_item : value_).value_or("");
    return within && !within->empty() ? outer + "." + *within : outer;
}

void Node::fail(const std::string& message) const {
    const std::string place = on_one_line(path());
    throw PlacedError(
        fmt::format("{}: {}{}{}", display_name(reading_->file), place, place.empty() ? "" : ": ", message));
}

void Node::expected(const std::string& wanted) const {
    fail(fmt::format("expected {}, found {}", wanted, describe_value(*value_)));
}

}  // namespace pmsim
