#include "engines/idtech4/tracer.hpp"

#include <optional>

namespace pmsim::idtech4 {
namespace {

/// More than the height of the box, so that one query serves the probes for water at the feet and at the eyes.
constexpr float gathering_margin = 96;

[[gnu::always_inline]] inline std::optional<Hit> hit_on(std::span<const RoundedPlane<>> planes, const Box& box,
                                                        const Vec3& from, const Vec3& to) {
    const RoundedPlane<>* entered = nullptr;
    float entry = 0;
    float exit = 1;
    for (const RoundedPlane<>& plane : planes) {
        const RoundedPlane<> moved = plane.moved_out(box);
        const float start = moved.height(from);
        const float end = moved.height(to);
        if (start < 0) {
            if (end > 0) exit = std::min(exit, start / (start - end));
            continue;
        }
        if (end >= clearance || end >= start) return std::nullopt;
        const float fraction = (start - clearance) / (start - end);
        if (entered == nullptr || fraction > entry) {
            entered = &plane;
            entry = fraction;
        }
    }
    if (entered == nullptr || entry >= exit) return std::nullopt;
    return Hit{std::max(entry, 0.0F), entered->normal};
}

template <class Item>
bool is_in_any(NearbyPlanes<Item>& nearby, const Box& box, const Vec3& origin) {
    const auto is_behind = [&](const RoundedPlane<>& plane) { return plane.moved_out(box).height(origin) < 0; };
    return std::ranges::any_of(nearby.at(box, origin),
                               [&](const auto& entry) { return std::ranges::all_of(nearby.planes(entry), is_behind); });
}

}  // namespace

Tracer::Tracer(const World& world)
    : ladders_(world.ladders, gathering_margin),
      brushes_(world.solids, gathering_margin),
      liquids_(world.liquids, gathering_margin) {}

template <class Listener>
void Tracer::for_each_hit(const Box& box, const Vec3& from, const Vec3& to, Listener listener) {
    const auto search = [&](auto& nearby) {
        for (const auto& entry : nearby.along(box, from, to)) {
            if (const std::optional<Hit> hit = hit_on(nearby.planes(entry), box, from, to))
                listener(Hit{hit->fraction, hit->normal, Obstacle::of(entry.slot)});
        }
    };
    search(ladders_);
    search(brushes_);
}

[[gnu::noinline]] Trace Tracer::sweep(const Box& box, const Vec3& from, const Vec3& to) {
    Hit first;
    for_each_hit(box, from, to, [&](const Hit& hit) {
        if (hit.fraction < first.fraction) first = hit;
    });
    return {first, first.obstacle ? from + (to - from) * first.fraction : to};
}

std::span<const Hit> Tracer::contacts(const Box& box, const Vec3& from, const Vec3& to) {
    std::size_t count = 0;
    for_each_hit(box, from, to, [&](const Hit& hit) {
        if (count < contacts_.size()) contacts_[count++] = hit;
    });
    return {contacts_.data(), count};
}

bool Tracer::is_in_solid(const Box& box, const Vec3& origin) {
    return is_in_any(ladders_, box, origin) || is_in_any(brushes_, box, origin);
}

bool Tracer::is_in_water(const Vec3& point) { return is_in_any(liquids_, {}, point); }

}  // namespace pmsim::idtech4
