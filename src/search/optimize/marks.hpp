#pragma once

#include <vector>

#include "pmsim/core/frame.hpp"

#include "search/optimize/sketch.hpp"

namespace pmsim::search {

/// Where the input's held frames were played, in order. A sketch must play its own at the same places.
class Marks {
public:
    /// Whether the frame that the entry has just made, the last of `frames`, is a held one.
    static bool is_due(const Entry& entry, std::uint64_t frames) {
        return !entry.is_kept && (entry.hold >= Hold::path || (entry.hold == Hold::start && frames == 1));
    }

    /// `from` is the origin as the frame began, and `body` the player's box.
    void add(const Vec3& from, const View& view, const Box& body);

    /// Whether a sketch's held frame of that number, counted from 0, is near enough to the input's.
    [[nodiscard]] bool is_met(std::size_t number, Hold hold, const Vec3& from, const View& view) const;
    [[nodiscard]] std::size_t size() const { return marks_.size(); }

private:
    struct Mark {
        Vec3 from;
        View view;
        float reach = 0;
    };

    std::vector<Mark> marks_;
};

}  // namespace pmsim::search
