#include "search/reach/name_survey.hpp"

#include <algorithm>

#include "math/arithmetic.hpp"

namespace pmsim::search {

NameSurvey::NameSurvey(const Course& course)
    : leeway_(course.in_lengths(64)),
      places_(NamedPlace::all_in(course.scenario.setup.world, course.in_lengths(1))),
      proofs_(places_.size()) {
    std::vector<Box> bounds;
    for (const NamedPlace& place : places_) {
        for (const EntitySlot mover : place.movers())
            movers_.emplace(static_cast<std::uint32_t>(mover.position()), static_cast<std::uint32_t>(bounds.size()));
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
    if (!is_sooner(scout.row().time, proofs_[number]) || !places_[number].holds(scout.row())) return;
    if (std::ranges::none_of(log.touches, [&](const auto& touch) { return touch.first == number; }))
        log.touches.emplace_back(number, Proof::of(scout));
}

void NameSurvey::end_round() {
    for (Log& log : logs_) {
        for (auto& [number, proof] : log.touches) {
            if (is_sooner(proof.time, proofs_[number])) proofs_[number] = std::move(proof);
        }
        log.touches.clear();
    }
}

}  // namespace pmsim::search
