#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "input/segment_plan.hpp"

namespace pmsim {

/// The segments that led to a state, so that they can be played again. Copies share what they have in common.
class History {
public:
    /// Past this many it forgets them all, so that memory does not grow with a run's length.
    static constexpr std::size_t most_kept = 100'000;

    void add(std::shared_ptr<const SegmentPlan> segment);

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool is_whole() const { return size_ <= most_kept; }
    /// The earliest first. They last as long as this does.
    [[nodiscard]] std::vector<const SegmentPlan*> segments() const;

private:
    struct Link;

    std::shared_ptr<const Link> last_;
    std::size_t size_ = 0;
};

}  // namespace pmsim
