#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <set>
#include <utility>

#include "search/explore/key_index.hpp"
#include "search/explore/scout.hpp"
#include "search/optimize/dice.hpp"

namespace pmsim::search {

/// The states to explore from. The world is cut into regions, each keeps a few states, and the region that has been
/// tried least comes next, so that the effort goes to what is new.
class Archive {
public:
    /// A region keeps the state that came first, the one nearest the goal, one by chance, the one that has stood
    /// longest since a jump, and for each quarter of the compass the one with the most energy.
    enum class Title : std::uint8_t { earliest, nearest, lucky, rested, liveliest };
    static constexpr std::size_t title_count = 8;  ///< `liveliest` stands for four.

    struct RegionName {
        GridCell cell;
        Support support = Support::none;
        bool is_low = false;  ///< Ducked, on the ground or in water.
        Key phase;

        static RegionName of(Scout& scout);
        bool operator==(const RegionName&) const = default;
    };

    struct Offer {
        Key place;
        Key region;
        Key district;
        Support support;
        /// For each title. Higher is better.
        std::array<float, title_count> merits;
        std::shared_ptr<const Scout::State> state;
    };

    explicit Archive(std::size_t most_bytes) : most_bytes_(most_bytes) {}

    /// The scout's state, if the archive wants it. `has_luck` gets it a place whatever its merits.
    [[nodiscard]] std::optional<Offer> offer(Scout& scout, const RegionName& name, double distance,
                                             bool has_luck) const;
    void take(Offer offer);

    struct Pick {
        const Scout::State* state = nullptr;  ///< Valid until the next `take`.
        std::uint32_t region = 0;
        std::optional<Vec3d> prospect;  ///< What to try for from there.
    };

    /// There must be a state to pick.
    Pick pick(Dice& dice);
    /// A floor has been seen from the region, where nobody has stood.
    void note_prospect(std::uint32_t region, const Vec3d& feet);
    [[nodiscard]] bool has_stood_at(const Vec3d& feet) const;
    [[nodiscard]] std::size_t region_count() const { return regions_.size(); }

private:
    /// The first is fair to all, the second favours regions near the goal, and the third has those with a prospect.
    enum Queue : std::uint8_t { fair, eager, hopeful, queue_count };

    struct Region {
        std::array<float, title_count> merits;
        std::array<std::shared_ptr<const Scout::State>, title_count> states;
        float weight = 1;  ///< What a try costs it in the queues.
        std::uint32_t district = 0;
        std::array<std::uint32_t, queue_count> tries{};
        std::array<float, queue_count> turns{};  ///< Where it stands in each queue.
        Vec3 prospect;                           ///< If it is in that queue.
    };

    [[nodiscard]] std::size_t titles_kept(bool is_new) const;
    void queue(std::uint32_t number, Queue which);
    void drop_reached_prospects();

    KeyIndex numbers_;
    std::deque<Region> regions_;
    KeyIndex places_;
    std::vector<std::uint32_t> regions_in_place_;
    /// A district is a wide slab of places of one kind.
    KeyIndex districts_;
    std::vector<std::uint32_t> places_in_district_;
    std::array<std::set<std::pair<float, std::uint32_t>>, queue_count> queues_;
    std::size_t most_bytes_;
    std::size_t bytes_ = 0;
};

}  // namespace pmsim::search
