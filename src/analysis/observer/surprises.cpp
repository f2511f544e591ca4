#include "analysis/observer/surprises.hpp"

#include "analysis/observer/clock.hpp"
#include "math/arithmetic.hpp"

namespace pmsim::observer {
namespace {

bool is_clamped(const SnapshotLayout::Axes& axes, const Vec3d& units) {
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        if (!fits(axes[axis], narrow(units[axis]))) return true;
    }
    return false;
}

}  // namespace

Surprises::Surprises(const Network& network, double units_per_length)
    : network_(network), units_per_length_(units_per_length), interval_(tick_time(1, network.snapshot_rate)) {}

void Surprises::note_sent(const NetworkSnapshot& truth, std::uint64_t sequence) {
    has_clamped_position_ |= is_clamped(network_.layout.position, truth.pose.position * units_per_length_);
    has_clamped_velocity_ |= is_clamped(network_.layout.motion, truth.velocity.position * units_per_length_);
    has_skipped_snapshots_ |= tick_time(sequence + 1, network_.snapshot_rate) <= truth.time;
}

void Surprises::note_snap(const Method& method, const Packet& earlier, const Packet& packet) {
    const bool takes_an_interval = method.kind == Method::Kind::quake2 || method.kind == Method::Kind::hybrid;
    // Times are rounded to microseconds, so even spacing wavers by one.
    has_early_snap_ |= takes_an_interval && packet.snapshot.time - earlier.snapshot.time < interval_ - 1;
}

void Surprises::note_drawn(bool is_in_summary) {
    has_drawn_ = true;
    has_drawn_in_summary_ |= is_in_summary;
}

std::vector<std::string> Surprises::warnings(const PacketCounts& packets, bool has_summary) const {
    std::vector<std::string> list;
    const auto add_if = [&](bool is_so, const char* warning) {
        if (is_so) list.emplace_back(warning);
    };
    const bool are_all_lost = packets.lost == packets.sent;
    add_if(are_all_lost, "nothing is drawn, since every packet is lost");
    add_if(!are_all_lost && !has_drawn_,
           "nothing is drawn, since the run ends before a packet arrives; network.latency is in seconds");
    add_if(has_summary && has_drawn_ && !has_drawn_in_summary_,
           "the summary is empty, since the run ends before network.warmup does");
    add_if(has_clamped_position_,
           "the player goes beyond the range of network.quantisation, so positions are clamped, as in the game");
    add_if(has_clamped_velocity_,
           "the player is too fast for the range of network.quantisation, so velocities are clamped, as in the game");
    add_if(has_skipped_snapshots_,
           "network.snapshot_rate is above the frame rate, and a frame sends one snapshot at most");
    add_if(has_early_snap_,
           "network.snapshot_rate does not divide the frame rate, so snapshots are unevenly spaced; "
           "that alone makes quake2 and hybrid snap");
    return list;
}

}  // namespace pmsim::observer
