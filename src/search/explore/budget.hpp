#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <utility>

namespace pmsim::search {

/// The frames that a search may still simulate.
class Budget {
public:
    /// `report` is told how many have been spent, and ends the search by returning false.
    Budget(std::uint64_t frames, std::function<bool(std::uint64_t)> report)
        : total_(frames), report_(std::move(report)) {}

    [[nodiscard]] std::uint64_t spent() const { return spent_; }
    [[nodiscard]] std::uint64_t left() const { return is_cancelled_ ? 0 : total_ - std::min(spent_, total_); }
    [[nodiscard]] std::uint64_t part_of_rest(double share) const {
        return static_cast<std::uint64_t>(share * static_cast<double>(left()));
    }

    void spend(std::uint64_t frames) {
        spent_ += frames;
        if (!report_(spent_)) is_cancelled_ = true;
    }

private:
    std::uint64_t total_;
    std::function<bool(std::uint64_t)> report_;
    std::uint64_t spent_ = 0;
    bool is_cancelled_ = false;
};

}  // namespace pmsim::search
