#include "stepping/history.hpp"

#include <algorithm>
#include <utility>

namespace pmsim {

struct History::Link {
    Link(std::shared_ptr<const SegmentPlan> played, std::shared_ptr<const Link> earlier)
        : segment(std::move(played)), before(std::move(earlier)) {}
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;
    /// One at a time, since a long chain of destructors would overflow the stack.
    ~Link() {
        while (before.use_count() == 1) before = std::shared_ptr(before->before);
    }

    std::shared_ptr<const SegmentPlan> segment;
    std::shared_ptr<const Link> before;
};

void History::add(std::shared_ptr<const SegmentPlan> segment) {
    last_ = size_ < most_kept ? std::make_shared<const Link>(std::move(segment), last_) : nullptr;
    ++size_;
}

std::vector<const SegmentPlan*> History::segments() const {
    std::vector<const SegmentPlan*> segments;
    for (const Link* link = last_.get(); link != nullptr; link = link->before.get())
        segments.push_back(link->segment.get());
    std::ranges::reverse(segments);
    return segments;
}

}  // namespace pmsim
