#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "pmsim/core/command.hpp"

#include "core/text.hpp"

// From names to the rows of a table, and back.
namespace pmsim {

/// The row with that `name` in any letter case, or null.
template <class Table>
const typename Table::value_type* find_named(const Table& table, std::string_view name) {
    const auto found =
        std::ranges::find_if(table, [&](const auto& row) { return equal_ignoring_case(row.name, name); });
    return found == table.end() ? nullptr : &*found;
}

inline std::vector<std::string_view> held_names(Buttons buttons) {
    std::vector<std::string_view> names;
    for (std::size_t i = 0; i < button_names.size(); ++i) {
        if (buttons.has(static_cast<Button>(i))) names.push_back(button_names[i]);
    }
    return names;
}

}  // namespace pmsim
