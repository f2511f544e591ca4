#include "engines/source/collision/collision.hpp"

#include <bit>
#include <utility>

namespace pmsim::source {
namespace {

using Planes = std::span<const FourPlanes>;

/// More than the height of the box, so that one query serves the probes for water at the feet and at the eyes.
constexpr float gathering_margin = 96;
constexpr float no_entry = -9999;

/// Folds one solid into the result so far.
[[gnu::always_inline]] inline void clip_to_solid(Planes planes, Obstacle obstacle, const Box& box, const Vec3& from,
                                                 const Vec3& to, Trace& trace) {
    float entry = no_entry;
    float exit = 1;
    Vec3 entry_normal;
    bool begins_outside = false;
    bool ends_outside = false;
    for (const FourPlanes& four : planes) {
        const Lanes dist = four.dist_moved_out(box);
        const Lanes starts = four.dot(from) - dist;
        const Lanes ends = four.dot(to) - dist;
        if (any(lowest(starts, ends) > 0)) return;
        for (unsigned crossed = bits_of(highest(starts, ends) > 0); crossed != 0; crossed &= crossed - 1) {
            const int lane = std::countr_zero(crossed);
            const double start = widen(starts[lane]);
            const double drop = widen(starts[lane] - ends[lane]);
            if (start <= 0) {
                ends_outside = true;
                exit = std::min(exit, narrow((start + clearance) / drop));
                continue;
            }
            begins_outside = true;
            if (const float fraction = narrow((start - clearance) / drop); fraction > entry) {
                entry = fraction;
                entry_normal = four.normal(lane);
            }
        }
    }
    if (!begins_outside) {
        trace.began_inside = true;
        if (!ends_outside) trace = Trace::trapped_in(obstacle);
    } else if (entry > no_entry && entry < exit && entry < trace.fraction) {
        // The entry is compared before it is raised to 0, so a later solid can take over a hit at fraction 0.
        trace.fraction = std::max(entry, 0.0F);
        trace.normal = by_parts(entry_normal);
        trace.obstacle = obstacle;
    }
}

template <class Item>
void clip_to_layer(Nearby<Item>& nearby, const Box& box, const Vec3& from, const Vec3& to, Trace& trace) {
    for (const auto& entry : nearby.along(box, from, to)) {
        if (trace.trapped) return;
        clip_to_solid(nearby.planes(entry), Obstacle::of(entry.slot), box, from, to, trace);
    }
}

/// Rounding never reverses an order, so a plane that this box stays outside keeps any part of the box outside too.
template <class Item>
bool misses_all(Nearby<Item>& nearby, const Box& box, const Vec3& from, const Vec3& to) {
    const auto separates = [&](const FourPlanes& four) {
        const Lanes dist = four.dist_moved_out(box);
        return any(lowest(four.dot(from) - dist, four.dot(to) - dist) > 0);
    };
    return std::ranges::all_of(nearby.along(box, from, to),
                               [&](const auto& entry) { return std::ranges::any_of(nearby.planes(entry), separates); });
}

bool overlaps(Planes planes, const Box& box, const Vec3& origin) {
    return std::ranges::none_of(
        planes, [&](const FourPlanes& four) { return any(four.dot(origin) - four.dist_moved_out(box) > 0); });
}

template <class Item>
const Item* first_overlapped(Nearby<Item>& nearby, const Box& box, const Vec3& origin) {
    for (const auto& entry : nearby.at(box, origin)) {
        if (overlaps(nearby.planes(entry), box, origin)) return &nearby.item(entry);
    }
    return nullptr;
}

}  // namespace

Collision::Collision(std::shared_ptr<const World> world)
    : world_(std::move(world)),
      brushes_(world_->solids, gathering_margin),
      ladders_(world_->ladders, gathering_margin),
      terrain_(world_->terrain.get()),
      liquids_(world_->liquids, gathering_margin),
      triggers_(world_->triggers, gathering_margin) {}

Trace Collision::sweep(const Box& box, const Vec3& from, const Vec3& to) {
    Trace trace;
    clip_to_layer(brushes_, box, from, to, trace);
    clip_to_layer(ladders_, box, from, to, trace);
    if (terrain_.exists() && !trace.trapped) terrain_.clip(box, from, to, trace);
    trace.end = trace.fraction == 1 ? by_parts(to) : from + (to - from) * trace.fraction;
    return trace;
}

bool Collision::is_clear_of_solids(const Box& box, const Vec3& from, const Vec3& to) {
    return misses_all(brushes_, box, from, to) && misses_all(ladders_, box, from, to) &&
           !(terrain_.exists() && terrain_.is_near(box, from, to));
}

bool Collision::is_clear_of_ladders(const Box& box, const Vec3& from, const Vec3& to) {
    return misses_all(ladders_, box, from, to);
}

bool Collision::is_blocked(const Box& box, const Vec3& origin) {
    return first_overlapped(brushes_, box, origin) != nullptr || first_overlapped(ladders_, box, origin) != nullptr ||
           (terrain_.exists() && terrain_.overlaps(box, origin));
}

Contents Collision::contents(const Vec3& point) {
    if (first_overlapped(brushes_, {}, point) != nullptr) return Contents::solid;
    const Liquid* liquid = first_overlapped(liquids_, {}, point);
    return liquid != nullptr ? liquid->contents : Contents::empty;
}

std::span<const Slot<Trigger>> Collision::triggers_at(const Box& box, const Vec3& origin) {
    touched_.clear();
    for (const auto& entry : triggers_.at(box, origin)) {
        if (!touched_.empty() && entry.slot <= trigger(touched_.back()).last_brush) continue;
        if (overlaps(triggers_.planes(entry), box, origin)) touched_.push_back(entry.slot);
    }
    return touched_;
}

}  // namespace pmsim::source
