#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pmsim/formats/scenario_source.hpp"

namespace pmsim {

/// The values that one path of a scenario takes. A range is never unrolled.
class Axis {
public:
    /// `list` is values and FIRST:LAST:STEP ranges, joined by commas. A comma within brackets or double quotes belongs
    /// to its value. Throws an `Error` for a list that is not one.
    Axis(std::string path, std::string_view list);

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] std::uint64_t size() const { return size_; }
    /// As `--set` would take it. `index` counts from 0.
    [[nodiscard]] std::string value(std::uint64_t index) const;
    /// The values that were typed out, and not counted by a range.
    [[nodiscard]] std::vector<std::string> typed_values() const;
    /// The list again, with each range spelt in one way.
    [[nodiscard]] std::string list() const;

private:
    /// One value as it was typed, or else a range, counted in units of 10^`exponent` so that no step rounds.
    struct Item {
        std::uint64_t start = 0;  ///< The index of its first value.
        std::string text;
        std::int64_t first = 0;
        std::int64_t step = 0;
        int exponent = 0;
    };

    void add_range(std::string_view text);

    std::string path_;
    std::vector<Item> items_;
    std::uint64_t size_ = 0;
};

/// Every combination of some axes' values, numbered from 1. The last axis changes fastest. With no axis there is one.
class Grid {
public:
    /// Throws an `Error` for a path given twice, or past the limit on combinations.
    explicit Grid(std::vector<Axis> axes = {});

    [[nodiscard]] std::span<const Axis> axes() const { return axes_; }
    [[nodiscard]] std::uint64_t size() const { return size_; }
    /// One for each axis.
    [[nodiscard]] std::vector<std::string> values(std::uint64_t combination) const;
    /// What `ScenarioSource::build` takes to make the combination.
    [[nodiscard]] std::vector<Override> overrides(std::uint64_t combination) const;
    /// "fps_max=100, cvars.sv_gravity=600".
    [[nodiscard]] std::string label(std::uint64_t combination) const;

private:
    std::vector<Axis> axes_;
    std::uint64_t size_ = 1;
};

/// Shard I of N has the combinations I, I + N, I + 2N and so on.
struct Shard {
    std::uint64_t number = 1;
    std::uint64_t count = 1;

    /// How many it has of `total`.
    [[nodiscard]] std::uint64_t size(std::uint64_t total) const { return (total + count - number) / count; }
    /// `position` counts from 0.
    [[nodiscard]] std::uint64_t combination(std::uint64_t position) const { return number + position * count; }
};

/// Reads "I/N". Throws an `Error` for anything else.
Shard parse_shard(std::string_view text);

}  // namespace pmsim
