#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <queue>
#include <vector>

#include "analysis/observer/observer.hpp"
#include "math/split_mix.hpp"

namespace pmsim::observer {

/// Delays, loses and reorders snapshots, and drops those that a newer one has overtaken.
class Link {
public:
    /// `log` may be empty. It hears of each packet in the order of sending, once its fate is known.
    Link(const Network& network, std::function<void(const Packet&)> log);

    void send(const NetworkSnapshot& snapshot);
    /// The next accepted packet that arrives at or before `time`.
    std::optional<Packet> receive(Microseconds time);

    [[nodiscard]] const PacketCounts& counts() const { return counts_; }

private:
    using Arrival = std::pair<Microseconds, std::uint64_t>;  ///< With the sequence number, which breaks a tie.

    bool is_down(Microseconds time);
    void retire_settled();

    const Network& network_;
    std::function<void(const Packet&)> log_;
    SplitMix random_;
    std::vector<Outage> outages_ahead_;  ///< The earliest last.
    Microseconds down_until_ = 0;

    std::deque<Packet> packets_;  ///< From the oldest that is still in flight.
    std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> arrivals_;
    std::uint64_t lowest_acceptable_ = 0;
    PacketCounts counts_;
};

}  // namespace pmsim::observer
