#include "analysis/observer/observer.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "pmsim/sim/run.hpp"

#include "analysis/observer/client.hpp"
#include "analysis/observer/clock.hpp"
#include "analysis/observer/delays.hpp"
#include "analysis/observer/link.hpp"
#include "analysis/observer/pose.hpp"
#include "analysis/observer/server.hpp"
#include "analysis/observer/statistics.hpp"
#include "analysis/observer/surprises.hpp"

namespace pmsim {

using namespace observer;

/// Server, link and clients on one clock, which trails the run by a row.
class Observer::Pipeline {
public:
    Pipeline(const Scenario& scenario, ObserverOutputs outputs)
        : network_(scenario.network ? *scenario.network : Network{}),
          outputs_(std::move(outputs)),
          snap_threshold_(network_.snap_threshold.value_or(1 / scenario.engine->units_per_length)),
          turtle_after_(to_microseconds(or_intervals(network_.turtle_after, 2, network_))),
          server_(network_, scenario.engine->units_per_length),
          link_(network_, outputs_.packet),
          scenery_(scenario),
          surprises_(network_, scenario.engine->units_per_length),
          delays_(delays_for(network_)),
          past_(delays_.size()) {
        screens_.reserve(network_.methods.size());
        for (const Method& method : network_.methods)
            screens_.push_back({method, Client(method, network_, scenario, scenery_)});
    }

    void add(const Frame& row, const Engine& engine) {
        if (const std::optional<NetworkSnapshot> snapshot = server_.add(row, engine)) {
            surprises_.note_sent(server_.state(), snapshot->sequence);
            link_.send(*snapshot);
        }
        const NetworkSnapshot& state = server_.state();
        truth_.add(state.time, state.pose, state.teleports);
        // The row's own instant must wait, because a frame of no length may follow.
        run_until(state.time - 1);
        truth_.forget_before(next_time_ - delays_.back());
    }

    std::vector<MethodSummary> finish() {
        run_until(server_.state().time);
        // Packets that arrive after the end are drawn by nobody, but they still have a fate.
        deliver_until(std::numeric_limits<Microseconds>::max());
        if (outputs_.warning)
            std::ranges::for_each(surprises_.warnings(link_.counts(), outputs_.summary), outputs_.warning);
        std::vector<MethodSummary> summaries;
        if (!outputs_.summary) return summaries;
        for (Screen& screen : screens_) {
            MethodSummary& summary = summaries.emplace_back(screen.statistics.finish(network_.render_rate, delays_));
            summary.method = screen.method.name;
            if (!outputs_.knows_world) summary.penetration_time = not_known;
            summary.packets = link_.counts();
            const double bytes = payload_bytes(network_.layout, screen.method.last_group) + network_.header_bytes;
            summary.bytes_per_second = bytes * network_.snapshot_rate;
        }
        return summaries;
    }

private:
    static constexpr double not_known = std::numeric_limits<double>::quiet_NaN();

    struct Screen {
        const Method& method;
        Client client;
        Snaps snaps;  ///< Since the last render frame.
        Statistics statistics;
    };

    void run_until(Microseconds time) {
        for (; next_time_ <= time; next_time_ = tick_time(++next_frame_, network_.render_rate)) {
            deliver_until(next_time_);
            if (newest_) render(next_frame_, next_time_);
        }
        deliver_until(time);
    }

    void deliver_until(Microseconds time) {
        while (const std::optional<Packet> packet = link_.receive(time)) {
            for (Screen& screen : screens_) {
                const double snap = screen.client.accept(*packet);
                screen.snaps.add(snap, snap_threshold_);
                if (newest_ && snap > snap_threshold_) surprises_.note_snap(screen.method, *newest_, *packet);
            }
            newest_ = packet;
        }
    }

    void render(std::uint64_t frame, Microseconds time) {
        const bool is_counted = outputs_.summary && time >= to_microseconds(network_.warmup);
        surprises_.note_drawn(is_counted);
        if (is_counted) truth_.look_back(time, delays_, past_);
        Drawing drawing{.frame = frame,
                        .time = time,
                        .truth = truth_.at(time),
                        .sequence = newest_->snapshot.sequence,
                        .age = time - newest_->snapshot.time,
                        .turtle = time - newest_->arrival > turtle_after_};
        for (Screen& screen : screens_) {
            const Snaps snaps = std::exchange(screen.snaps, {});
            drawing.method = screen.method.name;
            drawing.drawn = screen.client.draw(time);
            drawing.error = length(drawing.drawn.position - drawing.truth.position);
            drawing.yaw_error = std::abs(arc(drawing.drawn.yaw - drawing.truth.yaw));
            drawing.snap = snaps.total;
            drawing.frozen = screen.client.is_frozen(time);
            if (!outputs_.knows_yaw) drawing.truth.yaw = drawing.drawn.yaw = drawing.yaw_error = not_known;
            if (outputs_.knows_world) drawing.in_solid = screen.client.is_in_solid(drawing.drawn.position, time);
            if (outputs_.drawing) outputs_.drawing(drawing);
            if (is_counted) screen.statistics.add(drawing, snaps, past_);
        }
    }

    Network network_;
    ObserverOutputs outputs_;
    double snap_threshold_;
    Microseconds turtle_after_;

    Server server_;
    Track truth_;
    Link link_;
    Scenery scenery_;
    std::vector<Screen> screens_;
    Surprises surprises_;

    std::optional<Packet> newest_;
    std::uint64_t next_frame_ = 0;
    Microseconds next_time_ = 0;
    std::vector<Microseconds> delays_;
    std::vector<Vec3d> past_;  ///< The truth at each of those.
};

Observer::Observer(const Scenario& scenario, ObserverOutputs outputs)
    : pipeline_(std::make_unique<Pipeline>(scenario, std::move(outputs))) {}
Observer::Observer(Observer&&) noexcept = default;
Observer& Observer::operator=(Observer&&) noexcept = default;
Observer::~Observer() = default;

void Observer::add(const Frame& row, const Engine& engine) { pipeline_->add(row, engine); }

std::vector<MethodSummary> Observer::finish() { return pipeline_->finish(); }

std::vector<MethodSummary> observe(const Scenario& scenario, ObserverOutputs outputs) {
    Observer watcher(scenario, std::move(outputs));
    Run run(scenario);
    do {
        watcher.add(run.frame(), run.engine());
    } while (run.advance());
    return watcher.finish();
}

}  // namespace pmsim
