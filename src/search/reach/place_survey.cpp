#include "search/reach/place_survey.hpp"

#include <utility>

#include "math/arithmetic.hpp"

namespace pmsim::search {
namespace {

std::optional<ReachedPlace::Kind> kind_of_place(const Frame& row) {
    if (row.on_ladder) return ReachedPlace::Kind::ladder;
    if (row.water_level >= 2) return ReachedPlace::Kind::water;
    if (row.on_ground) return ReachedPlace::Kind::ground;
    return row.details->is_surfing ? std::optional(ReachedPlace::Kind::ramp) : std::nullopt;
}

/// With any shapes that the scenario adds to it.
std::optional<Box64> bounds_of_compiled_map(const World& world) {
    std::optional<Box64> bounds = world.sites ? world.sites->compiled_bounds() : std::nullopt;
    for (const Solid& solid : world.solids.items()) {
        if (bounds && solid.owner == Owner::scenario) bounds = joined(*bounds, solid.shape.bounds);
    }
    return bounds ? std::optional(grown(*bounds, {1, 1, 1})) : std::nullopt;
}

}  // namespace

PlaceSurvey::PlaceSurvey(const Course& course, double cell_size)
    : course_(course),
      cell_size_(cell_size),
      map_bounds_(bounds_of_compiled_map(*course.scenario.setup.world)),
      names_(course) {}

void PlaceSurvey::begin_round(std::size_t outings) {
    names_.begin_round(outings);
    logs_.resize(outings);
    for (Log& log : logs_) {
        log.cell.reset();
        log.start.reset();
    }
}

bool PlaceSurvey::has_left_map(const Scout& scout) const {
    const Frame& row = scout.row();
    Box64 box = widen(shifted(row.details->body, row.origin));
    // Nobody falls without gravity, so drifting far off stands in for it.
    if (is_zero(scout.gravity()) &&
        !touches(box, grown(course_.bounds, Vec3d{1, 1, 1} * widen(course_.in_lengths(1024)))))
        return true;
    if (!map_bounds_) return false;
    // A player who jumps above a map that has no roof comes down in it again.
    if (!row.events.has(Event::stuck)) box.mins.z = std::min(box.mins.z, map_bounds_->maxs.z);
    return !touches(box, *map_bounds_);
}

bool PlaceSurvey::see(std::size_t outing, Scout& scout) {
    if (scout.fate() == Fate::barred) return false;
    Log& log = logs_[outing];
    const Frame& row = scout.row();
    names_.see(outing, scout);
    if (!log.start) log.start = row.origin;
    log.has_moved |= level(row.origin) != level(*log.start);
    if (scout.fate() == Fate::fallen || has_left_map(scout)) {
        const auto [from, time] = scout.last_stood().value_or(Footprint{course_.scenario.setup.player.origin});
        const auto known = escapes_.find(cell_of(from));
        if (!log.escape && (known == escapes_.end() || row.time < known->second.proof.time))
            log.escape = {from, time, Proof::of(scout)};
        return false;
    }
    const std::optional<ReachedPlace::Kind> kind = kind_of_place(row);
    if (!kind || row.health <= 0) return true;
    const GridCell cell = cell_of(row.origin);
    if (std::exchange(log.cell, cell) == cell) return true;
    if (const auto number = numbers_.find(cell.key()); !number || row.time < places_[*number].time)
        log.places.push_back({row.origin, *kind, row.time, row.ground});
    return true;
}

void PlaceSurvey::end_round() {
    names_.end_round();
    for (Log& log : logs_) {
        for (const ReachedPlace& place : log.places) {
            const auto [number, is_new] = numbers_.add(cell_of(place.origin).key());
            if (is_new) places_.push_back(place);
            if (place.time < places_[number].time) places_[number] = place;
        }
        log.places.clear();
        has_seen_motion_ |= std::exchange(log.has_moved, false);
        if (const std::optional<Escape> escape = std::exchange(log.escape, std::nullopt)) {
            Escape& known = escapes_.emplace(cell_of(escape->last_stood), *escape).first->second;
            if (escape->proof.time < known.proof.time) known = *escape;
        }
    }
}

}  // namespace pmsim::search
