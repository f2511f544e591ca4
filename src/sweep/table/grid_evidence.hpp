#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sweep/table/sweep_columns.hpp"

namespace pmsim {

/// Works out a sweep's grid from the values in its rows. It goes by the first million combinations, in which every
/// shard has a part.
class GridEvidence {
public:
    /// `total` is the number of combinations, or 0 if that is not known.
    GridEvidence(const SweepColumns& columns, std::uint64_t total);

    /// `labels` has one for each of `SweepColumns::varied`. Rows may come in any order, and some may never come.
    void add(std::uint64_t combination, std::span<const std::string> labels);

    struct Axes {
        std::vector<std::size_t> columns;  ///< The one that changes fastest is last.
        bool form_a_grid = true;           ///< If not, they are in the file's order.
    };
    /// A doubtful column is among them if it is needed to tell the combinations apart.
    [[nodiscard]] Axes axes() const;

private:
    struct Candidate {
        std::size_t column = 0;
        bool is_doubtful = false;
        std::vector<std::size_t> values;  ///< A hash for each combination, or 0 if it has not been seen.
    };
    using Candidates = std::vector<const Candidate*>;

    [[nodiscard]] std::uint64_t block_size(const Candidate& candidate) const;
    [[nodiscard]] bool is_grid(const Candidates& order) const;
    [[nodiscard]] static std::size_t distinct_rows(const Candidates& some);

    std::vector<Candidate> candidates_;
    std::uint64_t total_;
};

}  // namespace pmsim
