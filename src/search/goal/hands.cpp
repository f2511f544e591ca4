#include "search/goal/hands.hpp"

#include <algorithm>
#include <cmath>

#include "math/arithmetic.hpp"

namespace pmsim::search {

void Hands::observe(const Frame& row, bool is_judged) {
    if (row.number == 0) return;
    const bool holds_forward = hold(moves_[0], row.forwardmove);
    const bool holds_side = hold(moves_[1], row.sidemove);
    const bool is_human = holds_forward && holds_side && are_keys(row) && row.msec > 0 && !turns_too_fast(row);
    if (is_judged && !is_human) ++faults_;
    view_ = {row.view.pitch, row.view.yaw + row.carried_turn};
    is_view_forced_ = row.forced_view.has_value();
    time_ = row.time;
}

double Hands::seconds_to_hold() const {
    return time_ == 0 ? 0 : std::max(moves_[0].since, moves_[1].since) + least_hold_seconds - 1e-9 - time_;
}

void Hands::take_over(const Frame& row) {
    // A script may have set a key's strength.
    if (scales_moves_ ? row.forwardmove == 0 && row.sidemove == 0 : are_keys(row)) return;
    for (Held& held : moves_) held.since = time_ - 2 * least_hold_seconds;
}

bool Hands::are_keys(const Frame& row) const {
    const float forward = std::abs(row.forwardmove);
    const float side = std::abs(row.sidemove);
    if (scales_moves_) return forward == 0 || side == 0 || forward == side;
    return (forward == 0 || forward == full_move_) && (side == 0 || side == full_move_);
}

bool Hands::turns_too_fast(const Frame& row) const {
    if (is_view_forced_ || row.forced_view) return false;
    const double pitch = std::remainder(widen(row.view.pitch) - widen(view_.pitch), 360);
    const double yaw = std::remainder(widen(row.view.yaw) - widen(view_.yaw), 360);
    return std::sqrt(pitch * pitch + yaw * yaw) > most_degrees_a_second * (row.time - time_);
}

bool Hands::hold(Held& held, float value) const {
    if (value == held.value) return true;
    const bool is_long_enough = time_ == 0 || time_ - held.since > least_hold_seconds - 1e-9;
    held = {value, time_};
    return is_long_enough;
}

}  // namespace pmsim::search
