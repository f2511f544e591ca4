#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "core/transfer.hpp"
#include "world/entity_list.hpp"

// The order in which the server finds entities, which breaks ties and in which triggers are touched.
namespace pmsim::goldsrc {

/// When something was filed. A later one is larger.
struct Stamp {
    std::uint64_t round = 0;
    std::uint32_t turn = 0;   ///< In a retouch, the slot whose turn it was.
    std::uint32_t count = 0;  ///< In a retouch, how many had been filed before.

    auto operator<=>(const Stamp&) const = default;
};

/// A place in tree order: a cell's list, then its upper half, then its lower half.
struct TreeKey {
    std::uint8_t cell = 0;
    Stamp stamp;

    auto operator<=>(const TreeKey&) const = default;
};

/// The cell whose list a box joins, numbered in tree order.
std::uint8_t cell_of(const Box& box, Box world_bounds);

/// The game keeps a list for each cell, and an entity that is filed joins the end of one. This gives the same order
/// from stamps. A retouch, which files every entity again, is noted once and leaves their own stamps alone, so that
/// they need not go into a snapshot.
class FilingOrder {
public:
    Stamp next();
    /// Of the entity in `slot`, which last got `own` from `next`.
    [[nodiscard]] Stamp stamp_of(EntitySlot slot, const Stamp& own) const;

    /// Files the entity whose turn comes. The slots of one pass come in order, with none left out.
    void retouch(EntitySlot slot);
    void end_pass();

    void transfer(Transfer& state) { state(last_, retouches_, is_retouching_); }

private:
    struct Retouch {
        std::uint64_t round;
        std::uint32_t first;
        std::uint32_t last;
    };

    Stamp last_;
    std::vector<Retouch> retouches_;  ///< Oldest first, without those that a later one covers.
    bool is_retouching_ = false;
};

}  // namespace pmsim::goldsrc
