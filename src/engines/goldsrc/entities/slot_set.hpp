#pragma once

#include <algorithm>
#include <vector>

#include "world/entity_list.hpp"

namespace pmsim::goldsrc {

/// A few slots, in order. It may change while it is walked with `next`.
class SlotSet {
public:
    void set(EntitySlot slot, bool is_member) {
        const auto place = std::ranges::lower_bound(slots_, slot);
        const bool is_there = place != slots_.end() && *place == slot;
        if (is_member && !is_there) slots_.insert(place, slot);
        if (!is_member && is_there) slots_.erase(place);
    }

    /// The first later than `after`, or none.
    [[nodiscard]] EntitySlot next(EntitySlot after) const {
        const auto place = std::ranges::upper_bound(slots_, after);
        return place != slots_.end() ? *place : EntitySlot();
    }

    template <class Test>
    void keep_if(Test test) {
        std::erase_if(slots_, [&](EntitySlot slot) { return !test(slot); });
    }

    void clear() { slots_.clear(); }
    [[nodiscard]] auto begin() const { return slots_.begin(); }
    [[nodiscard]] auto end() const { return slots_.end(); }

private:
    std::vector<EntitySlot> slots_;
};

}  // namespace pmsim::goldsrc
