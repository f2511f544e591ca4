#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "search/explore/archive.hpp"
#include "search/explore/survey.hpp"

namespace pmsim::search {

/// What an outing brings back.
struct Haul {
    std::uint64_t frames = 0;
    std::vector<Archive::Offer> offers;
    std::optional<Vec3d> prospect;
};

/// A few moves from one state. It shows the rows to the survey, and offers the archive a state in each region.
class Outing {
public:
    /// `number` is the one that the survey knows it by.
    Outing(Scout& scout, const Archive& archive, Survey& survey, std::size_t number, std::uint64_t most_frames,
           Haul& haul);

    [[nodiscard]] Scout& scout() { return scout_; }
    [[nodiscard]] std::uint64_t frames() const { return haul_.frames; }
    [[nodiscard]] bool goes_on() const {
        return is_wanted_ && scout_.fate() == Fate::going && haul_.frames < most_frames_;
    }

    /// For as many of the frames as the outing goes on.
    void play(Move move, std::uint64_t frames);
    /// Goes on with the last move for as long as hands must, and for at least `frames` if there was one.
    void carry_on(std::uint32_t frames = 0);
    void offer(bool has_luck);

private:
    void take_row();

    Scout& scout_;
    const Archive& archive_;
    Survey& survey_;
    std::size_t number_;
    std::uint64_t most_frames_;
    Haul& haul_;
    Archive::RegionName region_;
    bool is_wanted_;
};

}  // namespace pmsim::search
