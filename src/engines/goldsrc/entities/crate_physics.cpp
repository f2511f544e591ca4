#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "engines/goldsrc/entities/behaviour.hpp"
#include "engines/goldsrc/entities/server_sweep.hpp"
#include "engines/goldsrc/entities/touching.hpp"
#include "engines/sightings.hpp"

// How a crate falls, floats and slides.
namespace pmsim::goldsrc::crates {
namespace {

/// Nearly the player's, but the server works its dot products in 64 bits.
double wide_dot(const Vec3& a, const Vec3& b) { return dot(widen(a), widen(b)); }

Vec3 clipped(const Vec3& velocity, const Vec3& normal) {
    const Vec3 rest = velocity - normal * narrow(wide_dot(velocity, normal));
    const auto settle = [](float part) { return std::abs(part) < 0.1F ? 0 : part; };
    return {settle(rest.x), settle(rest.y), settle(rest.z)};
}

std::optional<Vec3> clipped_clear_of(const Vec3& reference, std::span<const Vec3> normals) {
    for (const Vec3& normal : normals) {
        const Vec3 candidate = clipped(reference, normal);
        const auto blocks = [&](const Vec3& other) { return &other != &normal && wide_dot(candidate, other) < 0; };
        if (std::ranges::none_of(normals, blocks)) return candidate;
    }
    return std::nullopt;
}

/// One turn of one crate.
class CrateTurn {
public:
    CrateTurn(Scene& scene, Entity& self)
        : scene_(scene), self_(self), state_(std::get<CrateState>(self.details)), velocity_(self.velocity) {}

    void move() {
        const bool rides_belt = take_base_velocity();
        velocity_ += velocity_ * narrow(-0.8 * state_.water_level * scene_.frame_seconds);
        clamp();
        state_.water_level = water_level();
        if (state_.water_level > 0) float_up();
        if (!state_.grounded && state_.water_level < 3) fall();
        const bool moves = !is_zero(velocity_) || !is_zero(state_.base_velocity);
        if (moves) travel();
        state_.is_settled = !moves && !rides_belt && state_.grounded && state_.water_level == 0;
    }

    void splash() {
        const bool was_dry = std::exchange(state_.water_level, water_level()) == 0;
        if (!was_dry || state_.water_level == 0) return;
        velocity_.z *= 0.5F;
        state_.is_settled = false;
    }

private:
    /// As for the player. True if it stands on a belt.
    bool take_base_velocity() {
        const std::optional<Vec3> belt = state_.grounded ? belt_under() : std::nullopt;
        if (belt) {
            state_.base_velocity = state_.pushed ? *belt + state_.base_velocity : *belt;
        } else if (!state_.pushed) {
            velocity_ += std::exchange(state_.base_velocity, {}) * (scene_.seconds * 0.5F + 1);
        }
        state_.pushed = false;
        return belt.has_value();
    }

    [[nodiscard]] std::optional<Vec3> belt_under() const {
        if (const EntitySlot slot = entity_in(state_.ground)) return belt_velocity(scene_.table()[slot]);
        return state_.ground ? scene_.world.solids[state_.ground].conveyor : std::nullopt;
    }

    void clamp() {
        const float limit = scene_.cvars.maxvelocity;
        velocity_ = highest(lowest(velocity_, {limit, limit, limit}), {-limit, -limit, -limit});
    }

    void fall() {
        velocity_.z = narrow(velocity_.z - scene_.cvars.gravity * scene_.frame_seconds);
        velocity_.z = narrow(velocity_.z + std::exchange(state_.base_velocity.z, 0.0F) * scene_.frame_seconds);
        clamp();
    }

    /// Under the centre of its box.
    Contents liquid_at(float height) {
        const Vec3 centre = centre_of(self_.box);
        const Lanes point{centre.x, centre.y, height, 0};
        const std::span<const Neighbour> liquids =
            scene_.moving().along(Asker::others, Presence::liquid, {point, point});
        return liquid_among(
                   liquids, [](const Neighbour&) { return true; }, scene_.moving(), scene_.scenery_for(self_.slot),
                   point)
            .kind;
    }

    std::uint8_t water_level() {
        if (!is_liquid(liquid_at(self_.box.mins.z + 1))) return 0;
        return is_liquid(liquid_at(centre_of(self_.box).z)) ? 3 : 1;
    }

    bool has_water_at(float height) {
        const Contents liquid = liquid_at(height);
        return liquid == Contents::water || is_current(liquid);
    }

    /// The game finds the surface by halving five times.
    float depth() {
        const float middle = centre_of(self_.box).z;
        const float low = self_.box.mins.z - middle;
        if (state_.water_level == 3 && has_water_at(self_.box.maxs.z)) return self_.size().z;
        float dry = state_.water_level == 3 ? self_.box.maxs.z - middle : 0;
        float wet = state_.water_level == 3 ? 0 : low;
        const auto between = [&] { return (dry - wet) * 0.5F + wet; };
        for (int halvings = 0; halvings < 5; ++halvings) {
            const float height = between();
            (has_water_at(middle + height) ? wet : dry) = height;
        }
        return between() - low;
    }

    void float_up() {
        const Vec3 size = self_.size();
        const float lift = std::trunc(narrow(std::trunc(self_.keys->buoyancy) * size.x * size.y * 0.0005));
        const float rise = depth() * lift;
        fall();
        velocity_.z += narrow(rise * scene_.frame_seconds);
    }

    [[nodiscard]] std::array<Vec3, 4> bottom_corners() const {
        const auto [low, high] = shifted(self_.bounds, self_.origin);
        return {low, {low.x, high.y, low.z}, {high.x, low.y, low.z}, {high.x, high.y, low.z}};
    }

    std::ptrdiff_t corners_on_world() {
        return std::ranges::count_if(bottom_corners(), [&](const Vec3& corner) {
            return scene_.scenery_for(self_.slot).is_solid(to_lanes(corner - Vec3{0, 0, 1}));
        });
    }

    bool is_supported() {
        if (corners_on_world() == 4) return true;
        const float step = scene_.cvars.stepsize;
        const auto floor_under = [&](const Vec3& point) -> std::optional<float> {
            const Vec3 start{point.x, point.y, point.z + step};
            const ServerTrace trace =
                server_sweep(scene_, {Body::of(Hull::point), self_.slot}, start, start - Vec3{0, 0, 2 * step});
            return trace.fraction < 1 ? std::optional(trace.end.z) : std::nullopt;
        };
        const std::array corners = bottom_corners();
        const std::optional<float> middle = floor_under((corners.front() + corners.back()) * 0.5F);
        return middle && std::ranges::all_of(corners, [&](const Vec3& corner) {
                   const std::optional<float> height = floor_under(corner);
                   return height && *middle - *height <= step;
               });
    }

    /// Its factor starts at 0, so its first move is free.
    void rub() {
        const float speed = std::sqrt(velocity_.x * velocity_.x + velocity_.y * velocity_.y);
        if (speed == 0 || !(self_.health > 0 || is_supported())) return;
        const float friction = scene_.cvars.friction * std::exchange(state_.friction, 1.0F);
        const float left = narrow(speed - scene_.frame_seconds * std::max(speed, scene_.cvars.stopspeed) * friction);
        const float share = std::max(left, 0.0F) / speed;
        velocity_ = {velocity_.x * share, velocity_.y * share, velocity_.z};
    }

    void travel() {
        if (std::exchange(state_.grounded, false)) rub();
        velocity_ += state_.base_velocity;
        clamp();
        slide();
        clamp();
        velocity_ -= state_.base_velocity;
        clamp();
        if (corners_on_world() > 0) state_.grounded = true;
        scene_.moving().file(self_);
        walk_triggers(scene_, self_);
    }

    void strike(const ServerTrace& trace) {
        if (is_floor(trace.normal)) {
            state_.grounded = true;
            state_.ground = trace.solid;
        }
        collide(scene_, self_, trace.solid);
    }

    void slide() {
        const Traveller traveller = Traveller::crate(scene_, self_);
        const Vec3 entry = velocity_;
        Vec3 reference = velocity_;
        std::array<Vec3, 4> normals;
        std::size_t count = 0;
        float time_left = scene_.seconds;
        for (std::size_t sweeps = 0; sweeps < normals.size() && !is_zero(velocity_); ++sweeps) {
            const ServerTrace trace =
                server_sweep(scene_, traveller, self_.origin, self_.origin + velocity_ * time_left);
            if (trace.all_solid) velocity_ = {};
            if (trace.all_solid) return;
            if (trace.fraction > 0 && !is_embedded(scene_, traveller, trace.end)) {
                self_.origin = trace.end;
                reference = velocity_;
                count = 0;
            }
            if (trace.fraction == 1) return;
            strike(trace);
            time_left -= time_left * trace.fraction;
            normals[count++] = trace.normal;

            if (const std::optional<Vec3> turned = clipped_clear_of(reference, {normals.data(), count})) {
                velocity_ = *turned;
            } else if (count == 2) {
                const Vec3 crease = cross(normals[0], normals[1]);
                velocity_ = crease * narrow(wide_dot(crease, velocity_));
            } else {
                return;
            }
            if (wide_dot(velocity_, entry) <= 0) velocity_ = {};
        }
    }

    Scene& scene_;
    Entity& self_;
    CrateState& state_;
    Vec3& velocity_;
};

}  // namespace

void take_turn(Scene& scene, Entity& self) {
    CrateTurn turn(scene, self);
    turn.move();
    think_if_due(scene, self);
    if (!self.is_free) turn.splash();
}

}  // namespace pmsim::goldsrc::crates
