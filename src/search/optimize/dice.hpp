#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <iterator>

#include "math/split_mix.hpp"

namespace pmsim::search {

/// Draw at most once in an expression: compilers evaluate operands and arguments in different orders.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : source_(seed) {}

    /// `count` is at least 1.
    std::uint64_t below(std::uint64_t count) { return source_.next() % count; }
    bool one_in(std::uint64_t count) { return below(count) == 0; }

    /// From 1 to `most`, with each order of magnitude about as likely as another.
    std::uint64_t size_up_to(std::uint64_t most) {
        const std::uint64_t lowest = std::uint64_t{1} << below(std::bit_width(most));
        return lowest + below(std::min(lowest, most - lowest + 1));
    }

    /// Either way, and mostly far smaller than `most`, so that one edit serves both to explore and to polish.
    double nudge(double most) {
        const double limit = most / static_cast<double>(1U << below(7));
        return limit * (2 * source_.uniform() - 1);
    }

    template <class List>
    auto pick(const List& list) {
        return list[below(std::size(list))];
    }

    /// A row of a table, by its `weight`.
    template <class Table>
    auto pick_weighted(const Table& table) {
        std::uint64_t total = 0;
        for (const auto& row : table) total += row.weight;
        auto row = std::begin(table);
        for (std::uint64_t left = below(total); left >= row->weight; ++row) left -= row->weight;
        return *row;
    }

private:
    SplitMix source_;
};

}  // namespace pmsim::search
