#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pmsim/core/events.hpp"
#include "pmsim/math/vector.hpp"

// Rows held in memory for drawing. Every cell is a number, so that a row is small and its columns are all alike.
namespace pmsim {

inline constexpr double empty_cell = std::numeric_limits<double>::quiet_NaN();

/// A column of a `Sheet`.
class Field {
public:
    enum class Type : std::uint8_t {
        number,  ///< A 32-bit float.
        angle,   ///< The same, in degrees.
        wide,    ///< A 64-bit float.
        text,    ///< A position in `texts`.
    };

    Field(std::string field_name, Type field_type, std::string_view field_help = {});

    /// The cell that stands for `text`.
    double intern(std::string_view text);
    [[nodiscard]] const std::vector<std::string>& texts() const { return texts_; }
    /// A cell as a trace would have it.
    [[nodiscard]] std::string text_of(double cell) const;

    std::string name;
    Type type;
    std::string_view help;

private:
    std::vector<std::string> texts_;
    std::map<std::string, std::size_t, std::less<>> positions_;
};
using Fields = std::vector<Field>;

std::optional<std::size_t> find_field(const Fields& fields, std::string_view name);

/// A row of a `Sheet`.
struct Sample {
    std::vector<double> cells;  ///< One for each field.
    std::uint64_t index = 0;    ///< Its place among all the rows, kept or not.
    Events events;
    Box body;                ///< The player's box about the origin; zero if it is not known.
    bool is_pinned = false;  ///< Thinning must keep it.
};

struct Sheet {
    Fields fields;
    std::vector<Sample> rows;

    /// Every cell is empty if there is no such field.
    [[nodiscard]] std::vector<double> column(std::string_view name) const;
};

}  // namespace pmsim
