#include "analysis/observer/link.hpp"

#include <algorithm>

#include "analysis/observer/clock.hpp"

namespace pmsim::observer {

Link::Link(const Network& network, std::function<void(const Packet&)> log)
    : network_(network), log_(std::move(log)), random_(network.seed), outages_ahead_(network.outages) {
    std::ranges::sort(outages_ahead_, std::greater<>(), &Outage::start);
}

void Link::send(const NetworkSnapshot& snapshot) {
    // Always three draws, so that changing one setting leaves the others' luck alone.
    const bool is_dropped = random_.uniform() < network_.loss;
    const double jitter = random_.uniform() * network_.jitter;
    const bool is_held_back = random_.uniform() < network_.reorder;

    Packet& packet = packets_.emplace_back(Packet{snapshot});
    ++counts_.sent;
    if (is_dropped || is_down(snapshot.time)) {
        packet.fate = Packet::Fate::lost;
        ++counts_.lost;
        retire_settled();
        return;
    }
    const double held = is_held_back ? or_intervals(network_.reorder_delay, 1.5, network_) : 0;
    packet.arrival = snapshot.time + to_microseconds(network_.latency + jitter + held);
    arrivals_.emplace(packet.arrival, snapshot.sequence);
}

std::optional<Packet> Link::receive(Microseconds time) {
    std::optional<Packet> accepted;
    while (!accepted && !arrivals_.empty() && arrivals_.top().first <= time) {
        const std::uint64_t sequence = arrivals_.top().second;
        arrivals_.pop();
        Packet& packet = packets_[static_cast<std::size_t>(sequence - packets_.front().snapshot.sequence)];
        if (sequence >= lowest_acceptable_) {
            packet.fate = Packet::Fate::accepted;
            lowest_acceptable_ = sequence + 1;
            accepted = packet;
        } else {
            packet.fate = Packet::Fate::stale;
            ++counts_.stale;
        }
        retire_settled();
    }
    return accepted;
}

bool Link::is_down(Microseconds time) {
    for (; !outages_ahead_.empty() && to_microseconds(outages_ahead_.back().start) <= time; outages_ahead_.pop_back()) {
        const Outage& outage = outages_ahead_.back();
        down_until_ = std::max(down_until_, to_microseconds(outage.start) + to_microseconds(outage.seconds));
    }
    return time < down_until_;
}

void Link::retire_settled() {
    for (; !packets_.empty() && packets_.front().fate != Packet::Fate::in_flight; packets_.pop_front()) {
        if (log_) log_(packets_.front());
    }
}

}  // namespace pmsim::observer
