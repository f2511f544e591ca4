#include "analysis/observer/delays.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/observer/clock.hpp"

namespace pmsim::observer {
namespace {

constexpr Microseconds millisecond = 1000;
/// Past this many milliseconds the steps grow with the delay, so that a slow link costs little more than a quick one.
constexpr Microseconds even_steps = 2000;

double longest_delay(const Network& network) {
    const double intervals_between_arrivals = 1 / std::max(1 - network.loss, 0.001);
    double seconds = network.latency + network.jitter + or_intervals(network.reorder_delay, 1.5, network) +
                     or_intervals(network.interp_delay, 2, network) +
                     4 * intervals_between_arrivals / network.snapshot_rate;
    if (!network.outages.empty()) seconds += std::ranges::max(network.outages, {}, &Outage::seconds).seconds;
    return std::clamp(1.25 * seconds, 1.0, 1e9);
}

}  // namespace

std::vector<Microseconds> delays_for(const Network& network) {
    const Microseconds longest = to_microseconds(longest_delay(network));
    std::vector<Microseconds> delays{0};
    while (delays.back() < longest) delays.push_back(delays.back() + std::max(millisecond, delays.back() / even_steps));
    return delays;
}

std::optional<double> best_delay(std::span<const Microseconds> delays, std::span<const double> misfits) {
    const auto best = static_cast<std::size_t>(std::ranges::min_element(misfits) - misfits.begin());
    if (best + 1 == delays.size()) return std::nullopt;
    if (delays[best] <= even_steps * millisecond) return to_seconds(delays[best]);
    // The bottom of the parabola through it and its neighbours.
    const double before = to_seconds(delays[best] - delays[best - 1]);
    const double after = to_seconds(delays[best + 1] - delays[best]);
    const double fall = (misfits[best - 1] - misfits[best]) / before;
    const double rise = (misfits[best + 1] - misfits[best]) / after;
    const double shift = (fall * after - rise * before) / (2 * (fall + rise));
    return std::round(1000 * (to_seconds(delays[best]) + shift)) / 1000;
}

}  // namespace pmsim::observer
