#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pmsim {

/// A row of a table as a file gave it. A cell becomes a number only when someone asks, which keeps reading cheap.
struct TextRow {
    struct Span {
        std::uint32_t start = 0;
        std::uint32_t size = 0;
    };

    std::string bytes;
    std::vector<Span> cells;  ///< Into `bytes`.
    std::uint64_t line = 0;   ///< Where it begins in its file, from 1.
    bool decimal_comma = false;

    [[nodiscard]] std::string_view text(std::size_t column) const {
        return {bytes.data() + cells[column].start, cells[column].size};
    }

    /// Nothing unless the cell is a finite number, `true` or `false`. `Number` is `float` or `double`, and the
    /// decimal is rounded once, straight to it.
    template <class Number>
    [[nodiscard]] std::optional<Number> number(std::size_t column) const;

    /// Adds `text` to `bytes`, and says where it is.
    Span store(std::string_view text);

    /// "line 7: column 'x': expected a number, found 'abc'".
    [[nodiscard]] std::string not_a_number(std::size_t column, std::string_view name) const;
};

}  // namespace pmsim
