#include "search/reach/name_survey.hpp"

#include <algorithm>

#include "math/arithmetic.hpp"

namespace pmsim::search {

NameSurvey::NameSurvey(const Course& course)
    : leeway_(course.in_lengths(64)), places_(NamedPlace::all_in(course.scenario.setup.world, course.in_lengths(1))) {
    std::vector<Box> bounds;
    for (const NamedPlace& place : places_) {
        for (const EntitySlot mover : place.movers())
            movers_.emplace(static_cast<std::uint32_t>(mover.position()), static_cast<std::uint32_t>(bounds.size()));
        results_.push_back({.name = place.name(), .is_solid = place.is_solid()});
        bounds.push_back(narrow(place.bounds()));
    }
    index_ = BoxIndex(bounds);
}

void NameSurvey::begin_round(std::size_t outings) {
    logs_.resize(outings);
    for (Log& log : logs_) {
        log.within.reset();
        log.nearby.clear();
    }
}

void NameSurvey::see(std::size_t outing, const Scout& scout) {
    if (places_.empty()) return;
    Log& log = logs_[outing];
    const Frame& row = scout.row();
    const Box here{row.origin, row.origin};
    const Vec3 leeway{leeway_, leeway_, leeway_};
    if (const std::optional<Vec3>& left = row.details->teleported_from) {
        index_.query(grown(shifted(row.details->body, *left), leeway), log.nearby);
        for (const std::uint32_t number : log.nearby) try_name(number, scout, log);
        log.within.reset();
    }
    if (!log.within || !touches(*log.within, here)) {
        log.within = grown(here, leeway);
        // The player may stand up meanwhile.
        index_.query(grown(here, leeway * 3), log.nearby);
    }
    for (const std::uint32_t number : log.nearby) try_name(number, scout, log);
    for (const auto& change : row.entities.changes()) {
        if (const auto mover = movers_.find(change.position); mover != movers_.end())
            try_name(mover->second, scout, log);
    }
}

void NameSurvey::try_name(std::uint32_t number, const Scout& scout, Log& log) const {
    const Frame& row = scout.row();
    const ReachedName& known = results_[number];
    if (!is_sooner(row.time, known.proof)) return;
    if (known.is_solid && row.ground != known.name) {
        if (!known.is_touched && std::ranges::count(log.touches, number) == 0 && places_[number].holds(row))
            log.touches.push_back(number);
    } else if (std::ranges::count(log.arrivals, number, &std::pair<std::uint32_t, Proof>::first) == 0 &&
               places_[number].holds(row)) {
        log.arrivals.emplace_back(number, Proof::of(scout));
    }
}

void NameSurvey::end_round() {
    for (Log& log : logs_) {
        for (const std::uint32_t number : std::exchange(log.touches, {})) results_[number].is_touched = true;
        for (auto& [number, proof] : std::exchange(log.arrivals, {})) {
            ReachedName& known = results_[number];
            known.is_touched = true;
            if (is_sooner(proof.time, known.proof)) known.proof = std::move(proof);
        }
    }
}

}  // namespace pmsim::search
