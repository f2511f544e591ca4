#include "search/explore/outing.hpp"

#include <algorithm>
#include <utility>

namespace pmsim::search {

Outing::Outing(Scout& scout, const Archive& archive, Survey& survey, std::size_t number, std::uint64_t most_frames,
               Haul& haul)
    : scout_(scout),
      archive_(archive),
      survey_(survey),
      number_(number),
      most_frames_(most_frames),
      haul_(haul),
      region_(Archive::RegionName::of(scout)),
      is_wanted_(survey.see(number, scout)) {}

void Outing::play(Move move, std::uint64_t frames) {
    if (!goes_on() || frames == 0) return;
    const auto allowed = static_cast<std::uint32_t>(std::min(frames, most_frames_ - haul_.frames));
    haul_.frames += scout_.play(move, allowed, [this] { take_row(); });
}

void Outing::carry_on(std::uint32_t frames) {
    if (scout_.last_move()) play(*scout_.last_move(), std::max(frames, scout_.frames_to_hold()));
}

void Outing::offer(bool has_luck) {
    if (!is_wanted_ || scout_.fate() != Fate::going) return;
    if (std::optional<Archive::Offer> offer = archive_.offer(scout_, region_, survey_.distance(scout_), has_luck))
        haul_.offers.push_back(std::move(*offer));
}

void Outing::take_row() {
    is_wanted_ = is_wanted_ && survey_.see(number_, scout_);
    const Archive::RegionName region = Archive::RegionName::of(scout_);
    if (std::exchange(region_, region) != region) offer(false);
}

}  // namespace pmsim::search
