#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/observer/observer.hpp"

namespace pmsim::observer {

/// Notices what shapes the figures without being a property of any method, so that it can be named.
class Surprises {
public:
    Surprises(const Network& network, double units_per_length);

    void note_sent(const NetworkSnapshot& truth, std::uint64_t sequence);
    /// For a snap above the threshold, as `packet` took the place of `earlier`.
    void note_snap(const Method& method, const Packet& earlier, const Packet& packet);
    void note_drawn(bool is_in_summary);

    /// They hold no figure of the run, so that a sweep says each once.
    [[nodiscard]] std::vector<std::string> warnings(const PacketCounts& packets, bool has_summary) const;

private:
    const Network& network_;
    double units_per_length_;
    Microseconds interval_;
    bool has_clamped_position_ = false;
    bool has_clamped_velocity_ = false;
    bool has_early_snap_ = false;
    bool has_skipped_snapshots_ = false;
    bool has_drawn_ = false;
    bool has_drawn_in_summary_ = false;
};

}  // namespace pmsim::observer
