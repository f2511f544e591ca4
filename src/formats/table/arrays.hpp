#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "pmsim/core/cell.hpp"
#include "pmsim/core/columns.hpp"

// Tables that are held in memory a column at a time, as NumPy wants them.
namespace pmsim {

/// A column of text, in which each different text is kept once.
class TextArray {
public:
    [[nodiscard]] std::size_t size() const { return codes_.size(); }
    /// New rows are empty.
    void resize(std::size_t rows) { codes_.resize(rows); }
    void set(std::size_t row, std::string_view text) {
        if (text != texts_[last_code_]) last_code_ = code_for(text);
        codes_[row] = last_code_;
    }

    /// For each row, its place in `texts`.
    [[nodiscard]] const std::vector<std::uint32_t>& codes() const { return codes_; }
    [[nodiscard]] const std::vector<std::string>& texts() const { return texts_; }

private:
    std::uint32_t code_for(std::string_view text);

    std::vector<std::uint32_t> codes_;
    std::vector<std::string> texts_{""};
    std::map<std::string, std::uint32_t, std::less<>> code_of_{{"", 0}};
    std::uint32_t last_code_ = 0;
};

/// Sets of buttons or events.
using MaskArray = std::vector<std::uint32_t>;

struct NamedArray {
    std::string name;
    std::variant<std::vector<float>, std::vector<double>, std::vector<std::int64_t>, MaskArray, TextArray> values;

    void resize(std::size_t rows);
};
using ArrayTable = std::vector<NamedArray>;

/// Of the narrowest kind that holds every cell. An empty cell is NaN among numbers, and empty among text.
NamedArray array_of_cells(std::string name, std::span<const Cell> cells);

/// One of the kind that holds a trace's column, with no rows.
NamedArray array_for(const Column& column);

/// Writes the rows from `first` on, of an array made for `column`. Threads may fill different rows of numbers at once,
/// but not of text.
void fill(NamedArray& array, const Column& column, std::size_t first, std::span<const Frame* const> rows);

}  // namespace pmsim
