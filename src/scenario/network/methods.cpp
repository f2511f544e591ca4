#include <algorithm>

#include "pmsim/core/error.hpp"

#include "core/names.hpp"
#include "core/text.hpp"
#include "scenario/network/network.hpp"

namespace pmsim {
namespace {

struct BaseMethod {
    std::string_view name;
    Method::Kind kind;
    Group last_group;
};

constexpr auto base_methods = std::to_array<BaseMethod>({
    {"hold", Method::Kind::hold, Group::position},
    {"quake2", Method::Kind::quake2, Group::position},
    {"buffered", Method::Kind::buffered, Group::position},
    {"hermite", Method::Kind::hermite, Group::velocity},
    {"hybrid", Method::Kind::hybrid, Group::velocity},
    {"first", Method::Kind::first, Group::velocity},
    {"second", Method::Kind::second, Group::acceleration},
    {"force", Method::Kind::force, Group::force},
});

struct Modifier {
    std::string_view name;
    bool Method::* flag;
    Method::Kind first_kind;  ///< It suits this one and those after it.
};

constexpr auto modifiers = std::to_array<Modifier>({
    {"sync", &Method::sync, Method::Kind::first},
    {"blend", &Method::blend, Method::Kind::first},
    {"clip", &Method::clip, Method::Kind::hybrid},
});

template <class Table>
const auto& look_up(const Table& table, std::string_view noun, std::string_view word) {
    if (const auto* row = find_named(table, trimmed(word))) return *row;
    throw Error(unknown_name(noun, trimmed(word), names_of(table)));
}

Method parse_method(std::string_view name) {
    const std::vector<std::string_view> words = split(name, '+');
    const BaseMethod& base = look_up(base_methods, "method", words.front());
    Method method{std::string(name), base.kind, base.last_group};
    for (const std::string_view word : std::span(words).subspan(1)) {
        const Modifier& modifier = look_up(modifiers, "modifier", word);
        const std::string subject = in_quotes(name) + ": +" + std::string(modifier.name);
        if (method.*modifier.flag) throw Error(subject + " is given twice");
        if (method.kind < modifier.first_kind) {
            const auto suited = std::span(base_methods).subspan(static_cast<std::size_t>(modifier.first_kind));
            throw Error(subject + " goes only with " + alternatives(names_of(suited)));
        }
        method.*modifier.flag = true;
    }
    return method;
}

}  // namespace

std::vector<Method> parse_methods(std::string_view list) {
    std::vector<Method> methods;
    for (const std::string_view name : split(list, ',')) methods.push_back(parse_method(trimmed(name)));
    return methods;
}

}  // namespace pmsim
