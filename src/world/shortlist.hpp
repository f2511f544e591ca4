#pragma once

#include <algorithm>
#include <iterator>
#include <span>
#include <vector>

#include "core/prefetch.hpp"
#include "world/vicinity.hpp"

namespace pmsim {

/// What a tracer has gathered around a moving box, and the few of those that are next to it. Each `Candidate` has a
/// `reach`. Among fine detail most are too far off for any sweep of this frame or the next.
template <class Candidate>
class Shortlist {
public:
    /// One query of the index serves until the box has gone `margin` further.
    explicit Shortlist(float margin) : margin_(margin) {}

    /// Those that may touch `swept`, in order. It may call `gather(region, slack, list)`, which fills the list with
    /// what touches the region, each with its reach grown by the slack.
    template <class Gather>
    std::span<const Candidate> around(const LaneBox& swept, Gather gather) {
        if (!encloses(covered_, swept)) [[unlikely]]
            move_to(swept, gather);
        return listed_;
    }

    void prefetch_listed() const { prefetch_items(listed_); }

private:
    template <class Gather>
    [[gnu::noinline]] void move_to(LaneBox swept, Gather gather) {
        if (!vicinity_.covers(swept)) {
            const Box region =
                vicinity_.move_to(to_vector(swept.mins), to_vector(swept.maxs), {margin_, margin_, margin_});
            gathered_.clear();
            gather(region, region.maxs - vicinity_.covered().maxs, gathered_);
        }
        covered_ = to_lanes(vicinity_.covered());
        if (gathered_.size() > few) {
            // A walker's sweeps go a step up and a step down.
            const Lanes room{margin_ / 6, margin_ / 6, margin_ / 3};
            covered_ = {highest(covered_.mins, swept.mins - room), lowest(covered_.maxs, swept.maxs + room)};
        }
        listed_.clear();
        std::ranges::copy_if(gathered_, std::back_inserter(listed_),
                             [&](const Candidate& candidate) { return touches(candidate.reach, covered_); });
    }

    static constexpr std::size_t few = 6;

    float margin_;
    Vicinity vicinity_;
    std::vector<Candidate> gathered_;
    LaneBox covered_ = to_lanes(nowhere);  ///< By `listed_`. It lies within the vicinity.
    std::vector<Candidate> listed_;
};

}  // namespace pmsim
