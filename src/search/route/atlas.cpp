#include "search/route/atlas.hpp"

#include <algorithm>
#include <cmath>
#include <queue>
#include <utility>

#include "math/arithmetic.hpp"

namespace pmsim::search {
namespace {

constexpr std::size_t most_nodes = 3'500'000;
constexpr std::size_t most_ways = 12'000'000;
constexpr std::size_t most_variants = 48;
constexpr double least_speed = 20;

}  // namespace

double Bearing::seconds_from(const Vec3d& position) const {
    return seconds + length(position - widen(waypoint)) * pace;
}

std::uint64_t flight_of(Scout& scout) {
    if (scout.support() != Support::none) return 0;
    const double rise = scout.velocity().z;
    constexpr double fast_fall = -350;  // Beyond what a jump on level ground comes to.
    if (rise < fast_fall) return 1;
    const double top = scout.position().z + rise * rise / (2 * usual_gravity);
    return 4 * static_cast<std::uint64_t>(GridCell::at({0, 0, top}, Atlas::cell_size).z) + (rise > 0 ? 2 : 3);
}

Atlas::NodeName Atlas::NodeName::of(Scout& scout) {
    const Vec3d velocity = scout.velocity();
    NodeName name{.is_coarse = scout.support() == Support::none && dot(velocity, velocity) > 700 * 700,
                  .variant = scout.phase().with(flight_of(scout))};
    name.cell = GridCell::at(scout.position(), name.size());
    return name;
}

void Atlas::begin_round(std::size_t outings) {
    logs_.resize(outings);
    for (Log& log : logs_) {
        log.sightings.clear();
        log.best.reset();
        log.is_near = false;
    }
}

bool Atlas::see(std::size_t outing, Scout& scout) {
    using enum Sighting::Kind;
    Log& log = logs_[outing];
    const Frame& row = scout.row();
    const Vec3d position = scout.position();
    const Vec3d last_position = std::exchange(log.position, position);
    const double seconds = row.time - std::exchange(log.time, row.time);
    const bool has_arrived = scout.fate() == Fate::arrived;
    if (scout.fate() != Fate::going && !has_arrived) return false;
    const NodeName node = NodeName::of(scout);
    if (!has_arrived && !log.sightings.empty() && node == log.sightings.back().node) {
        if (log.is_near) note_attempt(scout, best_, log.best);
        return true;
    }

    const Sighting::Kind kind = row.events.has(Event::teleport) ? leap : step;
    const bool is_free = scout.support() < Support::water && !row.events.has(Event::carried);
    const bool is_level = is_free && !log.sightings.empty() && log.sightings.back().node.cell.z == node.cell.z;
    const double speed =
        seconds > 0 ? length(is_level ? level(position - last_position) : position - last_position) / seconds : 0;
    log.sightings.push_back(
        {node, narrow(position), narrow(std::max(speed, is_free ? cruising_speed : least_speed)), kind});
    if (has_arrived) log.sightings.push_back({node, narrow(position), 0, arrival});

    if (has_arrived || !best_ || !best_->has_arrived()) {
        const double distance = note_attempt(scout, best_, log.best);
        log.is_near = !best_ || distance < best_->distance + cell_size;
    }
    return true;
}

void Atlas::consider(const Attempt& attempt) {
    if (is_better(attempt, best_)) best_ = attempt;
}

void Atlas::end_round() {
    for (const Log& log : logs_) {
        if (log.best) consider(*log.best);
    }
    catch_up();
    logs_.swap(unread_logs_);
}

void Atlas::catch_up() {
    // A round of one outing mostly follows the best route from the start, and the atlas must have all of that.
    const bool is_needed = unread_logs_.size() == 1;
    for (Log& log : unread_logs_) {
        std::uint32_t last = none;
        for (const Sighting& sighting : log.sightings) {
            const std::uint32_t node = node_for(sighting.node, is_needed);
            if (node != none && sighting.kind == Sighting::Kind::arrival) {
                if (!std::exchange(nodes_[node].is_goal, true)) nodes_[node].middle = sighting.position;
            } else if (node != none && last != none && node != last) {
                link(last, node, sighting.kind == Sighting::Kind::leap ? 0 : sighting.speed, is_needed);
            }
            last = node;
        }
        log.sightings.clear();
    }
}

std::uint32_t Atlas::node_for(const NodeName& name, bool is_needed) {
    const bool is_full = nodes_.size() >= most_nodes && !is_needed;
    if (is_full && !cells_.find(name.cell_key())) return none;
    const auto [number, is_new] = cells_.add(name.cell_key());
    if (is_new) first_nodes_.push_back(none);
    std::size_t variants = 0;
    for (std::uint32_t node = first_nodes_[number]; node != none; node = nodes_[node].sibling, ++variants) {
        if (nodes_[node].variant == name.variant) return node;
    }
    if (is_full) return none;
    if (variants >= most_variants) return first_nodes_[number];
    nodes_.push_back({name.variant, narrow(name.cell.middle(name.size())), first_nodes_[number]});
    return first_nodes_[number] = static_cast<std::uint32_t>(nodes_.size() - 1);
}

void Atlas::link(std::uint32_t from, std::uint32_t to, float speed, bool is_needed) {
    for (std::uint32_t way = nodes_[to].first_way_in; way != none; way = ways_[way].next) {
        if (ways_[way].from != from) continue;
        if (ways_[way].speed != 0) ways_[way].speed = std::max(ways_[way].speed, speed);
        return;
    }
    if (ways_.size() >= most_ways && !is_needed) return;
    ways_.push_back({from, nodes_[to].first_way_in, speed});
    nodes_[to].first_way_in = static_cast<std::uint32_t>(ways_.size() - 1);
}

/// The way is measured along the straight line to a node some steps ahead. The lengths of the steps themselves would
/// make a diagonal as long as the two sides.
Atlas::Plan Atlas::plan_by(const WayIn& way, std::uint32_t to, const Stretch& ahead) const {
    const Vec3& from = nodes_[way.from].middle;
    const float later = plans_[to].seconds;
    if (way.speed == 0) return {{from, later, narrow(0.25 / cruising_speed)}, later};
    const Vec3& waypoint = nodes_[ahead.end].middle;
    const float pace = (ahead.paces + 1 / way.speed) / static_cast<float>(ahead.steps + 1);
    const float line = length(from - waypoint) * pace;
    const float seconds = std::max(plans_[ahead.end].seconds + line, later + 1e-3F);
    return {{waypoint, seconds - line, pace}, seconds, to, 1 / way.speed};
}

void Atlas::make_room() {
    if (nodes_.size() < most_nodes / 2 && ways_.size() < most_ways / 2) return;
    std::optional<Attempt> best = std::move(best_);
    *this = {};
    best_ = std::move(best);
}

void Atlas::chart(Scout& start) {
    constexpr int steps_ahead = 5;
    catch_up();
    const std::uint32_t first = node_for(NodeName::of(start), true);
    plans_.assign(nodes_.size(), {});
    using Entry = std::pair<float, std::uint32_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
        if (!nodes_[node].is_goal) continue;
        plans_[node] = {{nodes_[node].middle, 0, narrow(0.25 / cruising_speed)}, 0};
        open.emplace(0, node);
    }
    // What lies much farther from the goal than the start does is of no use.
    while (!open.empty() && open.top().first < 1.25F * plans_[first].seconds + 2) {
        const auto [seconds, node] = open.top();
        open.pop();
        if (seconds > plans_[node].seconds) continue;
        Stretch ahead{node};
        while (ahead.steps < steps_ahead && plans_[ahead.end].next != none)
            ahead = {plans_[ahead.end].next, ahead.steps + 1, ahead.paces + plans_[ahead.end].pace};
        for (std::uint32_t way = nodes_[node].first_way_in; way != none; way = ways_[way].next) {
            const std::uint32_t from = ways_[way].from;
            if (plans_[from].seconds <= seconds) continue;
            const Plan plan = plan_by(ways_[way], node, ahead);
            if (plan.seconds >= plans_[from].seconds) continue;
            plans_[from] = plan;
            open.emplace(plan.seconds, from);
        }
    }
}

Atlas::Answer Atlas::ask(Scout& scout, double expected_seconds) const {
    const NodeName name = NodeName::of(scout);
    const std::optional<std::uint32_t> cell = cells_.find(name.cell_key());
    const Plan* nearest = nullptr;
    for (std::uint32_t node = cell ? first_nodes_[*cell] : none; node != none; node = nodes_[node].sibling) {
        if (node >= plans_.size() || std::isinf(plans_[node].seconds)) continue;
        const Plan& plan = plans_[node];
        if (nodes_[node].variant == name.variant) return {plan.bearing, true};
        if (nearest == nullptr ||
            std::abs(plan.seconds - expected_seconds) < std::abs(nearest->seconds - expected_seconds))
            nearest = &plan;
    }
    return nearest != nullptr ? Answer{nearest->bearing} : Answer{};
}

}  // namespace pmsim::search
