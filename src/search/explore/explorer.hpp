#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "search/explore/budget.hpp"
#include "search/explore/outing.hpp"
#include "search/explore/team.hpp"

namespace pmsim::search {

/// Where the scenario's own input ends.
struct Opening {
    Fate fate = Fate::going;  ///< Unless it is `going`, there is nothing to search from.
    Scout::State state;
    std::uint64_t frame = 0;
    double time = 0;
};

/// Shows that input to the survey as one outing. Throws an `Error` if a row of it holds what is to be avoided.
Opening play_opening(const Course& course, Survey& survey);

/// Finds where the player can get, by going back to the states of an archive and playing a few moves from each.
class Explorer {
public:
    /// Its states may take `most_bytes`.
    Explorer(const Course& course, Team& team, Survey& survey, Budget& budget, std::uint64_t seed,
             std::size_t most_bytes);

    /// Gives it a state to explore from.
    void add(const Scout::State& state);
    /// Spends those frames, unless `is_done` says after some round that it need not.
    void explore(std::uint64_t frames, const std::function<bool()>& is_done = {});
    /// Takes in the states along some legs, as if an outing had played them. Returns the last, if it can go on.
    std::optional<Scout::State> follow(const Scout::State& start, std::span<const Leg> legs);

private:
    struct alignas(64) Errand {
        Archive::Pick pick;
        std::uint64_t seed = 0;
        Haul haul;
    };

    void play_round(std::uint64_t frames);
    void go_out(Scout& scout, std::size_t number, std::uint64_t most_frames);
    void end_round();

    const Course& course_;
    Team& team_;
    Survey& survey_;
    Budget& budget_;
    Dice dice_;
    Archive archive_;
    std::vector<Errand> errands_;
};

}  // namespace pmsim::search
