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
Settings settings_of(const BoundSettings<Owner, Number>& fields) {
    Settings settings;
    settings.reserve(fields.size());
    for (const auto& field : fields) settings.push_back(field.setting);
    return settings;
}

/// Changes the members that `values` names.
template <class Owner, class Number>
void update_fields(Owner& owner, const BoundSettings<Owner, Number>& fields, const Values& values) {
    for (const auto& field : fields) {
        if (const auto value = values.number(field.setting.name)) owner.*field.member = static_cast<Number>(*value);
    }
}

/// The defaults, with `values` over them.
template <class Owner, class Number>
Owner read_fields(const BoundSettings<Owner, Number>& fields, const Values& values) {
    Owner owner{};
    for (const auto& field : fields) owner.*field.member = static_cast<Number>(field.setting.initial.value_or(0));
    update_fields(owner, fields, values);
    return owner;
}

}  // namespace pmsim
