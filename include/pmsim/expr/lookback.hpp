#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "pmsim/expr/expression.hpp"

namespace pmsim {

/// Follows the functions over the run for expressions that will be asked about only later. A call that many of them
/// share, such as `count(jump)`, is followed once. They must have one scope. A copy is a snapshot.
class Lookback {
public:
    Lookback() = default;
    explicit Lookback(std::span<const Expression> expressions);

    /// Call it for each row.
    void observe(const Frame& row) {
        if (!followers_.empty()) tally(row);
    }

    /// Whether it follows every call that `other` does.
    [[nodiscard]] bool covers(const Lookback& other) const;

    /// As if it had observed the rows so far. Each call in `expression` must be one that is followed.
    [[nodiscard]] Evaluator caught_up(const Expression& expression) const;

private:
    struct Place {
        std::size_t follower;
        std::size_t tally;
    };
    struct Calls {
        std::map<std::string, Place, std::less<>> by_source;
        std::vector<Place> followed;  ///< One that another uses comes before it.
    };

    void tally(const Frame& row);

    std::shared_ptr<const Calls> calls_;
    std::vector<Evaluator> followers_;
};

}  // namespace pmsim
