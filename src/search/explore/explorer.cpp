#include "search/explore/explorer.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <oneapi/tbb/parallel_invoke.h>

#include "pmsim/core/error.hpp"

#include "search/explore/leaping.hpp"
#include "search/explore/wandering.hpp"

namespace pmsim::search {

Opening play_opening(const Course& course, Survey& survey) {
    Scout scout(course);
    survey.begin_round(1);
    bool is_wanted = true;
    scout.play_own_input([&] { is_wanted = survey.see(0, scout); });
    survey.end_round();
    if (const std::uint64_t frame = scout.row().number; scout.fate() == Fate::barred) {
        throw Error(fmt::format("--avoid: expected a condition that does not hold before the search begins, and it {}",
                                frame == 0 ? "holds in row 0" : fmt::format("holds at frame {} of the input", frame)));
    }
    Opening opening{.fate = scout.fate(), .frame = scout.row().number, .time = scout.row().time};
    if (!is_wanted && opening.fate == Fate::going) opening.fate = Fate::fallen;
    scout.save(opening.state);
    return opening;
}

Explorer::Explorer(const Course& course, Team& team, Survey& survey, Budget& budget, std::uint64_t seed,
                   std::size_t most_bytes)
    : course_(course), team_(team), survey_(survey), budget_(budget), dice_(seed), archive_(most_bytes) {}

void Explorer::add(const Scout::State& state) {
    Scout& scout = team_.scout();
    scout.restore(state);
    if (auto offer = archive_.offer(scout, Archive::RegionName::of(scout), survey_.distance(scout), true))
        archive_.take(std::move(*offer));
}

void Explorer::explore(std::uint64_t frames, const std::function<bool()>& is_done) {
    const std::uint64_t end = budget_.spent() + std::min(frames, budget_.left());
    while (archive_.region_count() > 0 && budget_.spent() < end && budget_.left() > 0 && !(is_done && is_done()))
        play_round(end - budget_.spent());
}

void Explorer::play_round(std::uint64_t frames) {
    constexpr double longest_outing_seconds = 4;
    const std::uint64_t most_frames = std::min<std::uint64_t>(course_.frames_in(longest_outing_seconds), frames);
    // A longer round feeds more cores, but builds less on what has just been found.
    const std::size_t wanted = std::clamp<std::size_t>(archive_.region_count() / 8, 32, most_tasks);
    errands_.resize(std::min<std::uint64_t>(wanted, frames / most_frames));
    for (Errand& errand : errands_) {
        errand.pick = archive_.pick(dice_);
        errand.seed = dice_.below(UINT64_MAX);
    }
    survey_.begin_round(errands_.size());
    tbb::parallel_invoke(
        [&] { team_.share_out(errands_.size(), [&](Scout& scout, std::size_t i) { go_out(scout, i, most_frames); }); },
        [&] { survey_.catch_up(); });
    end_round();
}

void Explorer::go_out(Scout& scout, std::size_t number, std::uint64_t most_frames) {
    auto& [pick, seed, haul] = errands_[number];
    Dice dice(seed);
    scout.restore(*pick.state);
    Outing outing(scout, archive_, survey_, number, most_frames, haul);
    if (scout.support() == Support::ground && (!pick.prospect || dice.one_in(4)))
        haul.prospect = find_prospect(course_, scout, archive_, dice);
    if (pick.prospect) leap_at(course_, outing, *pick.prospect, dice);
    if (outing.frames() == 0) wander(course_, outing, dice);
    outing.offer(dice.one_in(4));
}

std::optional<Scout::State> Explorer::follow(const Scout::State& start, std::span<const Leg> legs) {
    if (budget_.left() == 0) return std::nullopt;
    errands_.assign(1, {});
    survey_.begin_round(1);
    Scout& scout = team_.scout();
    scout.restore(start);
    Outing outing(scout, archive_, survey_, 0, budget_.left(), errands_[0].haul);
    for (const Leg& leg : legs) outing.play(leg.move, leg.frames);
    std::optional<Scout::State> last;
    if (outing.goes_on()) scout.save(last.emplace());
    end_round();
    return last;
}

void Explorer::end_round() {
    survey_.end_round();
    std::uint64_t frames = 0;
    for (auto& [pick, seed, haul] : errands_) {
        for (Archive::Offer& offer : haul.offers) archive_.take(std::move(offer));
        if (haul.prospect) archive_.note_prospect(pick.region, *haul.prospect);
        frames += std::max<std::uint64_t>(haul.frames, 1);
        haul = {};
    }
    budget_.spend(frames);
}

}  // namespace pmsim::search
