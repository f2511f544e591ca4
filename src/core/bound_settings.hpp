#pragma once

#include <vector>

#include "pmsim/core/settings.hpp"

namespace pmsim {

/// A numeric setting, tied to the member of `Owner` that holds its value.
template <class Owner, class Number = float>
struct BoundSetting {
    Number Owner::* member;
    Setting setting;
};

template <class Owner, class Number = float>
using BoundSettings = std::vector<BoundSetting<Owner, Number>>;

template <class Owner, class Number>
Settings settings_of(const BoundSettings<Owner, Number>& table) {
    Settings settings;
    settings.reserve(table.size());
    for (const auto& bound : table) settings.push_back(bound.setting);
    return settings;
}

/// Changes the members that `values` names.
template <class Owner, class Number>
void update_members(Owner& owner, const BoundSettings<Owner, Number>& table, const Values& values) {
    for (const auto& bound : table) {
        if (const auto value = values.number(bound.setting.name)) owner.*bound.member = static_cast<Number>(*value);
    }
}

/// The defaults, with `values` over them.
template <class Owner, class Number>
Owner read_members(const BoundSettings<Owner, Number>& table, const Values& values) {
    Owner owner{};
    for (const auto& bound : table) owner.*bound.member = static_cast<Number>(bound.setting.initial.value_or(0));
    update_members(owner, table, values);
    return owner;
}

}  // namespace pmsim
