#include "search/explore/archive.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "math/arithmetic.hpp"

namespace pmsim::search {
namespace {

using Title = Archive::Title;

constexpr double region_size = 64;
constexpr float no_merit = -std::numeric_limits<float>::infinity();

constexpr std::size_t place_of(Title title) { return static_cast<std::size_t>(title); }

/// By how much a state must beat the holder of a title, in seconds, in the goal's units and in units of height.
constexpr std::array<float, Archive::title_count> margins{0.02F, 0.5F, 0, 0.1F, 2, 2, 2, 2};

/// The height from which a fall would give the player this much speed.
float energy_of(Scout& scout) {
    const Vec3d velocity = scout.velocity();
    return narrow(scout.position().z + dot(velocity, velocity) / (2 * usual_gravity));
}

/// Ledges lie closer together than the width of a region.
GridCell floor_cell(const Vec3d& feet) { return GridCell::at({feet.x, feet.y, 2 * (feet.z + 1)}, region_size); }

Key place_key(const GridCell& cell, Support support, bool is_low) {
    return cell.key().with(2 * static_cast<std::uint64_t>(support) + (is_low ? 1 : 0));
}

Key district_key(const Archive::RegionName& name) {
    const auto& [x, y, z] = name.cell;
    return place_key({x >> 3, y >> 3, z >> 1}, name.support, false);
}

}  // namespace

Archive::RegionName Archive::RegionName::of(Scout& scout) {
    const Frame& row = scout.row();
    RegionName name{.support = scout.support(), .phase = scout.phase()};
    name.cell = name.support == Support::ground
                    ? floor_cell(scout.feet())
                    : GridCell::at(scout.position(), name.support == Support::none ? 2 * region_size : region_size);
    name.is_low =
        row.duck_state == DuckState::ducked && (name.support == Support::ground || name.support == Support::water);
    if (!row.entities.changes().empty()) name.phase = name.phase.joined(scout.map().surroundings(row));
    return name;
}

/// As memory runs out it keeps fewer titles of a new region, then none, and only replaces the states that it has.
std::size_t Archive::titles_kept(bool is_new) const {
    if (bytes_ < most_bytes_ / 2) return title_count;
    return is_new && bytes_ < most_bytes_ ? 1 : 0;
}

std::optional<Archive::Offer> Archive::offer(Scout& scout, const RegionName& name, double distance,
                                             bool has_luck) const {
    Offer offer{place_key(name.cell, name.support, name.is_low), {}, district_key(name), name.support};
    offer.region = offer.place.with(name.phase.bits());
    offer.merits.fill(no_merit);
    const Vec3& velocity = scout.row().velocity;
    const std::size_t quarter = (velocity.x + velocity.y > 0 ? 2 : 0) + (velocity.x > velocity.y ? 1 : 0);
    offer.merits[place_of(Title::earliest)] = narrow(-scout.row().time);
    offer.merits[place_of(Title::liveliest) + quarter] = energy_of(scout);
    if (distance > 0) offer.merits[place_of(Title::nearest)] = narrow(-distance);
    // Counter-Strike's players jump lower for a while after a jump, and a slow one can set out any way.
    if (name.support == Support::ground) {
        offer.merits[place_of(Title::rested)] =
            narrow(std::min(scout.seconds_since_jump(), 1.5) - length(scout.velocity()) / 500);
    }
    if (has_luck) offer.merits[place_of(Title::lucky)] = 0;

    const std::optional<std::uint32_t> number = numbers_.find(offer.region);
    const std::size_t kept = titles_kept(!number);
    bool is_wanted = !number && kept > 0;
    for (std::size_t title = 0; number && title < title_count; ++title) {
        const Region& region = regions_[*number];
        is_wanted |= offer.merits[title] > no_merit && offer.merits[title] >= region.merits[title] + margins[title] &&
                     (title < kept || region.states[title]);
    }
    if (!is_wanted) return std::nullopt;
    const auto state = std::make_shared<Scout::State>();
    scout.save(*state);
    offer.state = state;
    return offer;
}

void Archive::take(Offer offer) {
    const std::size_t kept = titles_kept(!numbers_.find(offer.region));
    const auto [number, is_new] = numbers_.add(offer.region);
    if (is_new) {
        const auto [place, is_new_place] = places_.add(offer.place);
        const auto [district, is_new_district] = districts_.add(offer.district);
        if (is_new_district) places_in_district_.push_back(0);
        if (is_new_place) {
            regions_in_place_.push_back(0);
            ++places_in_district_[district];
        }
        // A place that has been seen in many phases of a live map is not much news in another.
        const auto phases = static_cast<float>(++regions_in_place_[place]);
        Region& added = regions_.emplace_back();
        added.district = district;
        added.merits.fill(no_merit);
        added.weight = (offer.support == Support::none ? 3.0F : 1.0F) * (1 + phases) / 2;
        bytes_ += 2 * sizeof(Region);
    }
    Region& region = regions_[number];
    bool is_much_better = false;
    for (std::size_t title = 0; title < title_count; ++title) {
        std::shared_ptr<const Scout::State>& held = region.states[title];
        const float merit = offer.merits[title];
        if (merit == no_merit || merit < region.merits[title] + margins[title]) continue;
        if (!held && title >= std::max<std::size_t>(kept, 1)) continue;
        is_much_better |= title != place_of(Title::lucky) && title != place_of(Title::rested) &&
                          merit > region.merits[title] + 16 * margins[title];
        if (held.use_count() == 1) bytes_ -= held->size();
        if (offer.state.use_count() == 1) bytes_ += offer.state->size();
        held = offer.state;
        region.merits[title] = merit;
    }
    if (!is_much_better) return;
    for (const Queue which : {fair, eager}) {
        region.tries[which] /= 2;
        queue(number, which);
    }
}

void Archive::queue(std::uint32_t number, Queue which) {
    Region& region = regions_[number];
    const float nearness = region.merits[place_of(Title::nearest)];
    if (which == eager && nearness == no_merit) return;
    const float distance = which == eager ? std::min(-nearness, 1e12F) : 1;
    // A wide floor or a lake has many regions and few surprises, unlike a ladder or a ledge.
    const float sameness = std::sqrt(static_cast<float>(places_in_district_[region.district]));
    const float turn = static_cast<float>(region.tries[which] + 1) * region.weight * sameness * distance * distance;
    auto entry = queues_[which].extract({std::exchange(region.turns[which], turn), number});
    if (entry.empty()) {
        queues_[which].emplace(turn, number);
    } else {
        entry.value().first = turn;
        queues_[which].insert(std::move(entry));
    }
}

void Archive::note_prospect(std::uint32_t region, const Vec3d& feet) {
    regions_[region].prospect = narrow(feet);
    queue(region, hopeful);
}

bool Archive::has_stood_at(const Vec3d& feet) const {
    const GridCell cell = floor_cell(feet);
    return places_.find(place_key(cell, Support::ground, false)) ||
           places_.find(place_key(cell, Support::ground, true));
}

void Archive::drop_reached_prospects() {
    auto& waiting = queues_[hopeful];
    while (!waiting.empty() && has_stood_at(widen(regions_[waiting.begin()->second].prospect)))
        waiting.erase(waiting.begin());
}

Archive::Pick Archive::pick(Dice& dice) {
    const std::uint64_t roll = dice.below(20);
    Queue which = roll < 3 ? eager : (roll < 9 ? hopeful : fair);
    if (which == hopeful) drop_reached_prospects();
    if (queues_[which].empty()) which = fair;
    Pick pick{.region = queues_[which].begin()->second};
    Region& region = regions_[pick.region];
    ++region.tries[which];
    queue(pick.region, which);
    if (which == hopeful) pick.prospect = widen(region.prospect);
    if (which == hopeful && dice.one_in(3)) pick.state = region.states[place_of(Title::rested)].get();
    while (pick.state == nullptr) pick.state = region.states[dice.below(title_count)].get();
    return pick;
}

}  // namespace pmsim::search
