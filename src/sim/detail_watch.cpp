#include "sim/detail_watch.hpp"

#include <utility>

#include "math/arithmetic.hpp"

namespace pmsim {

DetailWatch::DetailWatch(const Engine& engine, const Vec3& origin, Recorder* next)
    : engine_(engine), next_(next), origin_(origin), leap_start_(origin) {}

void DetailWatch::stage(std::string_view name, const Vec3& origin, const Vec3& velocity) {
    follow(origin);
    if (next_ != nullptr) next_->stage(name, origin, velocity);
}

void DetailWatch::impact(std::string_view solid, const Vec3& normal, const Vec3& before, const Vec3& after) {
    // Rounding tilts an upright wall by less.
    constexpr float least_rise = 1e-4F;
    const Vec3 gravity = engine_.gravity();
    const float rise = is_zero(level(gravity)) ? normal.z : -dot(normal, gravity) / length(gravity);
    impacts_.last_normal = normal + Vec3{};
    impacts_.speed_lost += length(widen(before)) - length(widen(after));
    impacts_.has_steep_slope |= rise > least_rise && rise < engine_.least_floor_rise();
    if (next_ != nullptr) next_->impact(solid, normal, before, after);
}

void DetailWatch::cause(Cause cause, std::string_view solid) {
    if (next_ != nullptr) next_->cause(cause, solid);
}

void DetailWatch::acceleration(const Acceleration& push) {
    if (next_ != nullptr) next_->acceleration(push);
}

void DetailWatch::attempt_began(bool is_second) {
    if (is_second) {
        of_first_attempt_ = std::exchange(impacts_, before_attempts_);
    } else {
        before_attempts_ = impacts_;
    }
    if (next_ != nullptr) next_->attempt_began(is_second);
}

void DetailWatch::second_attempt_dropped() {
    impacts_ = of_first_attempt_;
    if (next_ != nullptr) next_->second_attempt_dropped();
}

void DetailWatch::deed(std::string_view sentence) {
    if (next_ != nullptr) next_->deed(sentence);
}

void DetailWatch::move_began(const Vec3& origin, const Vec3& velocity) {
    if (next_ != nullptr) next_->move_began(origin, velocity);
}

void DetailWatch::move_ended(const Vec3& origin, const Vec3& velocity) {
    if (next_ != nullptr) next_->move_ended(origin, velocity);
}

Details DetailWatch::finish(const Frame& row) {
    follow(row.origin);
    return {.contact_normal = impacts_.last_normal,
            .speed_lost = narrow(impacts_.speed_lost),
            .is_surfing = impacts_.has_steep_slope && !row.on_ground,
            .body = engine_.body(),
            .teleported_from = row.events.has(Event::teleport) ? std::optional(leap_start_) : std::nullopt};
}

void DetailWatch::follow(const Vec3& origin) {
    const Vec3 from = std::exchange(origin_, origin);
    const double way = length(widen(origin) - widen(from));
    if (way <= leap_) return;
    leap_ = way;
    leap_start_ = from;
}

}  // namespace pmsim
