#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace pmsim {

/// A value in a table of results. `std::monostate` is an empty cell, and null in JSON.
using Cell = std::variant<std::monostate, std::uint64_t, float, double, std::string>;

struct NamedCell {
    std::string name;
    Cell value;
};
using Record = std::vector<NamedCell>;

}  // namespace pmsim
