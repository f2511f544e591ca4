#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/network/encoding.hpp"

namespace pmsim {

/// A way for a client to draw another player between snapshots.
struct Method {
    enum class Kind : std::uint8_t { hold, quake2, buffered, hermite, hybrid, first, second, force };

    std::string name;  ///< As it was given.
    Kind kind = Kind::hold;
    Group last_group = Group::position;  ///< The last that it needs, and so pays for.
    bool sync = false;
    bool blend = false;
    bool clip = false;

    /// Whether it draws some way behind, from the snapshots that it has kept.
    [[nodiscard]] bool has_buffer() const { return kind == Kind::buffered || kind == Kind::hermite; }
};

/// Reads names such as "quake2,second+sync+clip". Throws an `Error` that says which part is wrong.
std::vector<Method> parse_methods(std::string_view list);

inline constexpr std::string_view default_methods = "quake2,buffered,hybrid,first,second,second+sync+clip+blend";

/// A time in which every packet is lost.
struct Outage {
    double start = 0;
    double seconds = 0;
};

/// A scenario's `network`. Times are seconds, and an interval is 1 / `snapshot_rate`.
struct Network {
    enum class Acceleration : std::uint8_t { gravity, measured };

    double snapshot_rate = 20;
    SnapshotLayout layout;
    Acceleration acceleration = Acceleration::gravity;
    double mass = 80;
    double header_bytes = 8;

    double latency = 0.05;
    double jitter = 0;
    double loss = 0;
    double reorder = 0;
    std::optional<double> reorder_delay;  ///< Default: 1.5 intervals.
    std::vector<Outage> outages;
    std::uint64_t seed = 1;

    double render_rate = 60;
    std::vector<Method> methods = parse_methods(default_methods);
    std::optional<double> interp_delay;  ///< Default: 2 intervals.
    double max_extrapolation = 0.5;
    std::optional<double> blend_time;    ///< Default: 1 interval.
    std::optional<double> turtle_after;  ///< Default: 2 intervals.

    std::optional<double> snap_threshold;  ///< Default: 1 Quake unit.
    double warmup = 0;
};

}  // namespace pmsim
