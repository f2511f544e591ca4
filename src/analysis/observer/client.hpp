#pragma once

#include <optional>

#include "analysis/observer/entity_track.hpp"
#include "analysis/observer/observer.hpp"
#include "analysis/observer/scenery.hpp"
#include "analysis/observer/track.hpp"

namespace pmsim::observer {

/// Draws the player by one method from the packets that it has accepted.
class Client {
public:
    Client(const Method& method, const Network& network, const Scenario& scenario, Scenery& scenery);

    /// Returns the snap: how far the packet moves what is drawn at the instant of its arrival.
    double accept(const Packet& packet);

    /// These need an accepted packet, and a time not before its arrival.
    [[nodiscard]] Pose draw(Microseconds time) const;
    [[nodiscard]] bool is_frozen(Microseconds time) const;
    /// Whether a player drawn there is in a solid, as this client then draws the map.
    [[nodiscard]] bool is_in_solid(const Vec3d& position, Microseconds time) const;

private:
    /// The motion on show when the newest packet came, which the new motion takes over from.
    struct Blend {
        Vec3d start;
        Vec3d old_velocity;
        Vec3d new_velocity;
        double yaw_gap = 0;
    };

    void take(const Packet& packet, bool follows_on);
    [[nodiscard]] Microseconds time_shown(Microseconds time) const;
    [[nodiscard]] Pose interpolate(Microseconds time) const;
    [[nodiscard]] Pose extrapolate(Microseconds time) const;
    [[nodiscard]] Pose blended(const Pose& plain, Microseconds time) const;
    [[nodiscard]] Pose clipped(const Pose& pose) const;
    [[nodiscard]] Vec3d velocity(Microseconds time) const;
    [[nodiscard]] Microseconds age(Microseconds time) const;
    [[nodiscard]] double seconds_ahead(Microseconds time) const;

    const Method& method_;
    Scenery& scenery_;
    Microseconds interval_;
    Microseconds buffer_delay_;
    Microseconds max_extrapolation_;
    Microseconds blend_time_;
    double longest_interpolation_;

    std::optional<NetworkSnapshot> newest_;
    Microseconds arrival_ = 0;
    Pose earlier_;       ///< Where interpolation toward the newest starts.
    Pose acceleration_;  ///< As far as the method knows it.
    Track buffer_;
    EntityTrack entities_;
    Microseconds earlier_time_ = 0;
    std::optional<Blend> blend_;
    std::optional<Vec3d> clip_start_;
};

}  // namespace pmsim::observer
