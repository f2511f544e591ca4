#include "search/optimize/by_hand.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <tuple>
#include <utility>

#include "math/arithmetic.hpp"
#include "math/degrees.hpp"
#include "math/functions.hpp"
#include "search/goal/hands.hpp"
#include "search/optimize/edits.hpp"

namespace pmsim::search {
namespace {

/// Forward and to the right. A script has only keys, and a segment may have only moves.
std::pair<int, int> keys_held(const Steering& steering, const Palette& palette) {
    if (palette.has_yaw_step) return {sign_of(steering.forwardmove), sign_of(steering.sidemove)};
    const auto held = [&](Button key) { return steering.buttons.has(key) ? 1 : 0; };
    return {held(Button::forward) - held(Button::back), held(Button::moveright) - held(Button::moveleft)};
}

class Recaster {
public:
    Recaster(View start, bool keeps_strafes, const Palette& palette)
        : view_(start), keeps_strafes_(keeps_strafes), palette_(palette) {}

    void add(Entry entry) {
        const bool is_instant = entry.frame_seconds < 0.001 - 1e-9;
        if (entry.is_leg() && !entry.is_kept && is_instant && !entry.is_anchor && !entry.is_repeated) return;
        if (!entry.is_leg() || entry.is_kept || is_instant || entry.count == 0 ||
            (keeps_strafes_ && entry.steering.strafe)) {
            if (entry.is_leg()) view_ = entry.passage.last_view;
        } else {
            recast(entry);
        }
        sketch_.push_back(entry);
    }

    Sketch finish() && { return std::move(sketch_); }

private:
    void recast(Entry& leg) {
        Steering& steering = leg.steering;
        auto [forward, side] = steering.strafe ? std::pair(1, 0) : keys_held(steering, palette_);
        const double yaw = steering.strafe ? leg.passage.course() : widen(leg.passage.view.yaw - steering.yaw_step);
        const bool is_brief = leg.count < least_hold(leg) && !keeps_strafes_;
        if (const Entry* last = last_leg(); last != nullptr && is_brief)
            std::tie(forward, side) = keys_held(last->steering, palette_);
        hold_keys(steering, forward, side, palette_);
        const std::optional<float> pitch = std::exchange(steering.pitch, std::nullopt);
        const bool aims = steering.strafe || steering.yaw;
        steering.strafe.reset();
        steering.yaw.reset();
        steering.actions[AutoAction::lgagst].reset();
        if (std::optional<AutoUse>& ducktap = steering.actions[AutoAction::ducktap]) ducktap->is_variant = false;
        steering.yaw_step = short_decimal(std::clamp<double>(steering.yaw_step, -most_turn(leg), most_turn(leg)));
        if (aims) turn_before(leg, std::remainder(yaw - widen(view_.yaw), 360));
        if (pitch) tilt_before(leg, *pitch);
        make_up_for_added_frames(leg);
        view_.yaw += steering.yaw_step * static_cast<float>(leg.count);
    }

    /// So that the whole stays as long as it was.
    void make_up_for_added_frames(Entry& leg) {
        if (!leg.is_resizable() || leg.is_measured || leg.is_repeated || leg.count <= least_hold(leg)) return;
        const std::uint64_t taken = std::min(frames_owed_, leg.count - least_hold(leg));
        if (taken > 0) leg.move_end(leg.count - taken);
        frames_owed_ -= taken;
    }

    Entry* last_leg() {
        const auto last = std::find_if(sketch_.rbegin(), sketch_.rend(),
                                       [](const Entry& entry) { return entry.kind != Entry::Kind::text; });
        return last != sketch_.rend() && last->is_leg() && !last->is_kept ? &*last : nullptr;
    }

    /// Adds frames ahead of `leg`, and takes them from the one before if it can spare them.
    Steering& lead_into(const Entry& leg, std::uint64_t frames) {
        Entry* const last = last_leg();
        Entry lead = sequel_to(leg);
        if (leg.count < least_hold(leg)) lead.steering.buttons.remove(Button::jump);
        lead.steering.yaw_step = 0;
        lead.move_end(frames);
        if (last != nullptr && last->is_resizable() && !last->is_measured && last->steering.yaw_step == 0 &&
            last->count >= frames + least_hold(*last)) {
            last->move_end(last->count - frames);
        } else {
            frames_owed_ += frames;
        }
        return sketch_.emplace_back(lead).steering;
    }

    void turn_before(const Entry& leg, double degrees) {
        if (std::abs(degrees) < 0.01) return;
        auto frames = static_cast<std::uint64_t>(std::ceil(std::abs(degrees) / most_turn(leg)));
        // A script turns only with a key held.
        if (!palette_.has_yaw_step) frames = std::max(frames, least_hold(leg));
        const float step = short_decimal(degrees / static_cast<double>(frames));
        lead_into(leg, frames).yaw_step = step;
        view_.yaw += step * static_cast<float>(frames);
    }

    /// No input turns the pitch steadily, so it takes a leg a frame.
    void tilt_before(const Entry& leg, float pitch) {
        for (double left = 0; std::abs(left = std::remainder(widen(pitch) - widen(view_.pitch), 360)) > 0.01;) {
            view_.pitch =
                short_decimal(std::remainder(view_.pitch + std::clamp(left, -most_turn(leg), most_turn(leg)), 360));
            lead_into(leg, 1).pitch = view_.pitch;
        }
    }

    View view_;
    bool keeps_strafes_;
    const Palette& palette_;
    Sketch sketch_;
    std::uint64_t frames_owed_ = 0;
};

/// The yaw of the line that a leg made good, or now and then of the velocity with which it began.
double line_to_hold(const Entry& leg, Dice& dice) {
    const Vec3& velocity = leg.passage.velocity;
    const bool goes_straight_on = !is_zero(level(velocity)) && dice.one_in(3);
    return goes_straight_on ? math::atan2(velocity.y, velocity.x) / radians_a_degree : leg.passage.course();
}

}  // namespace

double most_turn(const Entry& leg) {
    // It leaves room for the rounding of the view to a game's grid.
    return 0.98 * Hands::most_degrees_a_second * leg.frame_seconds;
}

std::uint64_t least_hold(const Entry& leg) {
    return static_cast<std::uint64_t>(std::ceil(Hands::least_hold_seconds / std::max(leg.frame_seconds, 0.001) - 1e-6));
}

void hold_keys(Steering& steering, int forward, int side, const Palette& palette) {
    steering.buttons.set(Button::forward, forward > 0);
    steering.buttons.set(Button::back, forward < 0);
    steering.buttons.set(Button::moveright, side > 0);
    steering.buttons.set(Button::moveleft, side < 0);
    steering.forwardmove = static_cast<float>(forward) * palette.full_move;
    steering.sidemove = static_cast<float>(side) * palette.full_move;
}

Sketch unrolled(Sketch sketch) {
    constexpr std::size_t most_entries = 1024;
    for (auto first = sketch.begin(); first != sketch.end();) {
        if (first->kind != Entry::Kind::repeat || first->is_repeated) {
            ++first;
            continue;
        }
        const auto last = std::find_if_not(first + 1, sketch.end(), std::mem_fn(&Entry::is_repeated));
        const Sketch lap(first + 1, last);
        const std::uint64_t laps = first->count;
        if (first->is_kept || sketch.size() + laps * lap.size() > most_entries) {
            first = last;
            continue;
        }
        first = sketch.erase(first, last + 1);
        for (std::uint64_t i = 0; i < laps; ++i) first = sketch.insert(first, lap.begin(), lap.end());
        mark_repeats(sketch);
    }
    return sketch;
}

Sketch by_hand(const Sketch& played, View start, bool keeps_strafes, const Palette& palette) {
    Recaster recaster(start, keeps_strafes, palette);
    for (const Entry& entry : played) recaster.add(entry);
    Sketch sketch = std::move(recaster).finish();
    return std::ranges::any_of(sketch, &Entry::is_leg) ? sketch : played;
}

void weave(Sketch& sketch, std::size_t index, const Palette& palette, Dice& dice) {
    constexpr std::uint64_t most_strafes = 32;
    const Entry whole = sketch[index];
    const std::uint64_t hold = least_hold(whole);
    const double step = most_turn(whole) * static_cast<double>(2 + dice.below(9)) / 10;
    const int forward = dice.one_in(4) ? 1 : 0;
    // A side key gains most with the view along the velocity, so the first strafe also turns to the line to be held.
    double owed =
        std::remainder(line_to_hold(whole, dice) - widen(whole.passage.view.yaw - whole.steering.yaw_step), 360);
    int side = (owed > 0) != dice.one_in(4) ? -1 : 1;
    const auto frames_to_turn = static_cast<std::uint64_t>(std::abs(owed) / step);
    const std::uint64_t frames_each = std::max<std::uint64_t>(hold + dice.size_up_to(2 * hold) - 1, 2);
    if (whole.count < frames_to_turn + 2 * frames_each) return;
    const std::uint64_t strafes = std::min((whole.count - frames_to_turn) / frames_each, most_strafes);
    const bool catches_up = palette.has_yaw_step && !dice.one_in(3);
    const bool is_planned = !palette.has_yaw_step && dice.one_in(2);
    for (std::uint64_t i = 0; i < strafes; ++i, ++index, side = -side) {
        // The first and the last go half as far, so that the path keeps its line.
        const double share = i == 0 || i + 1 == strafes ? 0.5 : 1;
        if (i + 1 < strafes) split_leg(sketch, index, frames_each + (i == 0 ? frames_to_turn : 0));
        Steering& steering = sketch[index].steering;
        steering.strafe.reset();
        steering.yaw.reset();
        steering.yaw_step = 0;
        steering.actions[AutoAction::lgagst].reset();
        if (is_planned) {
            hold_keys(steering, 0, 0, palette);
            steering.strafe = Strafe{.dir = side < 0 ? Strafe::Dir::left : Strafe::Dir::right};
            continue;
        }
        hold_keys(steering, forward, side, palette);
        owed -= side * share * step * static_cast<double>(frames_each - 1);
        if (i > 0 && catches_up) {
            // The velocity has run ahead of the view, so the new key would brake unless the view first caught up.
            split_leg(sketch, index, 1);
            sketch[index].steering.yaw_step = short_decimal(side * most_turn(whole));
            ++index;
        }
        Entry& leg = sketch[index];
        const auto frames = static_cast<double>(leg.count);
        leg.steering.yaw_step = short_decimal(std::clamp(owed / frames, -most_turn(leg), most_turn(leg)));
        owed -= leg.steering.yaw_step * frames;
    }
}

bool is_twitch(const Sketch& sketch, std::size_t index) {
    const auto side_at = [&](std::size_t place) { return sketch[place].steering.sidemove; };
    const bool changes_side = index > 0 && side_at(index - 1) * side_at(index) < 0 && sketch[index].count == 1;
    return sketch[index].is_leg() && sketch[index].count + 1 < least_hold(sketch[index]) && !changes_side;
}

}  // namespace pmsim::search
