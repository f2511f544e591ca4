#include "analysis/jumps/jumps.hpp"

#include "pmsim/core/error.hpp"
#include "pmsim/sim/run.hpp"

#include "analysis/diff/trace_facts.hpp"
#include "analysis/jumps/flight.hpp"
#include "analysis/jumps/gap.hpp"
#include "analysis/motion/motion.hpp"
#include "core/text.hpp"
#include "math/arithmetic.hpp"

namespace pmsim {
namespace jumps {
namespace {

constexpr std::string_view gravity_cvar = "sv_gravity";

/// A flight that landed, which colours the type of one that follows at once.
struct LeadIn {
    Flight::Kind kind;
    Moment landing;
    bool dropped;            ///< For a chain of taps: whether its first followed a drop.
    std::uint64_t taps = 0;  ///< In the chain that it ends.
};

bool follows(const Flight& flight, const LeadIn& lead_in) {
    // Ten frames on the ground at 100 fps, and not eleven.
    constexpr double longest_wait = 0.0995;
    const Moment& take_off = flight.take_off;
    return take_off.ground_frames > take_off.frame - lead_in.landing.frame &&
           take_off.time - lead_in.landing.time < longest_wait;
}

std::optional<LeadIn> as_lead_in(const Flight& flight, const std::optional<LeadIn>& before) {
    if (!flight.landing) return std::nullopt;
    if (flight.kind != Flight::Kind::tap) return LeadIn{flight.kind, *flight.landing, flight.is_drop()};
    return LeadIn{flight.kind, *flight.landing, before && before->dropped, before ? before->taps + 1 : 1};
}

Jump::Type type_of(const Flight& flight, const std::optional<LeadIn>& lead_in, const Gap& gap) {
    using enum Jump::Type;
    if (flight.kind == Flight::Kind::ladder) return ladder_jump;
    if (flight.is_jumpbug) return jumpbug;
    if (!lead_in) return gap.is_deep ? high_jump : long_jump;
    if (lead_in->kind == Flight::Kind::tap) {
        if (lead_in->dropped) return drop_count_jump;
        if (lead_in->taps == 1) return count_jump;
        return lead_in->taps == 2 ? double_count_jump : multi_count_jump;
    }
    if (lead_in->kind == Flight::Kind::ladder) return ladder_bhop;
    if (lead_in->kind == Flight::Kind::fall) return weird_jump;
    if (lead_in->dropped) return drop_bhop;
    if (flight.stays_ducked) return duck_bhop;
    return lead_in->landing.ducked ? standup_bhop : bhop;
}

/// Cuts rows into flights.
class JumpFinder {
public:
    JumpFinder(const Scenario& scenario, bool has_world, std::function<void(const Jump&)> report)
        : report_(std::move(report)),
          scenery_(has_world ? scenario.engine->start(scenario.setup) : nullptr),
          gravity_(scenario.setup.cvars.number_or_default(scenario.engine->cvars, gravity_cvar)) {}

    void take_up(const Effects& effects) { gravity_ = effects.cvars.number(gravity_cvar).value_or(gravity_); }

    void add(const Frame& row, const Box& body) {
        const Moment now = moment_of(row, body);
        if (before_ && flight_ && is_hop_from_unseen_floor(row, now)) land_before();
        if (before_) add(*before_, row, now);
        before_ = now;
        entities_before_ = row.entities;
    }

    void finish() {
        if (flight_) end_flight();
    }

private:
    [[nodiscard]] Moment moment_of(const Frame& row, const Box& body) const {
        Moment now{.frame = row.number,
                   .time = row.time,
                   .origin = widen(row.origin),
                   .velocity = widen(row.velocity),
                   .speed = speed(row),
                   .ducked = row.duck_state == DuckState::ducked,
                   .on_ladder = row.on_ladder,
                   .body = widen(body)};
        if (!row.on_ground) return now;
        // A recording may lack some frames.
        const bool stays = before_ && before_->ground_frames > 0;
        now.ground_frames =
            stays ? before_->ground_frames + std::max(row.number, before_->frame + 1) - before_->frame : 1;
        if (now.has_origin_at_feet()) settle(body, now);
        return now;
    }

    /// Source may find the floor as a step begins, so that no row stands on it.
    [[nodiscard]] bool is_hop_from_unseen_floor(const Frame& row, const Moment& now) const {
        return now.has_origin_at_feet() && row.events.has(Event::jumpbug) && before_->ducked == now.ducked;
    }

    void land_before() {
        before_->ground_frames = 1;
        settle(narrow(before_->body), *before_);
        flight_->landing = before_;
        end_flight();
    }

    /// Source leaves a player who lands hanging just above the floor.
    void settle(const Box& body, Moment& moment) const {
        constexpr float highest_hover = 2;
        if (!scenery_) {
            moment.slack += highest_hover;
            return;
        }
        const Vec3 origin = narrow(moment.origin);
        const Sweep down = scenery_->sweep(body, origin, origin - Vec3{0, 0, highest_hover});
        if (down.fraction < 1 && !down.started_solid) moment.origin.z = down.end.z;
    }

    void add(const Moment& before, const Frame& row, const Moment& now) {
        const bool teleported = row.events.has(Event::teleport);
        const bool jumped = row.events.has(Event::jump);
        const bool is_free = !row.on_ground && !row.on_ladder && row.water_level < 2 && !teleported;
        if (flight_ && (!is_free || jumped)) {
            if (row.on_ground && !jumped && !teleported) flight_->landing = now;
            end_flight();
        }
        if (!is_free) return;
        if (!flight_) {
            flight_.emplace(before, row, now);
            if (scenery_) scenery_->arrange(entities_before_);
        }
        flight_->add(row, now);
    }

    void end_flight() {
        const Flight& flight = *flight_;
        if (lead_in_ && !follows(flight, *lead_in_)) lead_in_.reset();
        if (flight.is_reported()) report_(judged(flight));
        lead_in_ = as_lead_in(flight, lead_in_);
        flight_.reset();
    }

    Jump measured(const Flight& flight, Jump::Result result, Gap& gap) {
        Jump jump{.result = result};
        const std::optional<Vec3d> landing = measure(flight, gravity_, jump);
        const auto probe = result == Jump::Result::drop ? probe_drop : probe_gap;
        if (scenery_ && landing && flight.is_floor_jump()) gap = probe(*scenery_, flight, *landing);
        jump.type = type_of(flight, lead_in_, gap);
        jump.edge = gap.edge;
        jump.block = gap.block;
        return jump;
    }

    /// A lower floor that was landed on is a miss only if it is the bottom of a gap that was not crossed.
    Jump judged(const Flight& flight) {
        Gap level_gap;
        Jump jump = measured(flight, result_of(flight, gravity_), level_gap);
        if (jump.result != Jump::Result::miss || !flight.landing) return jump;
        Gap lower_gap;
        Jump drop = measured(flight, Jump::Result::drop, lower_gap);
        return level_gap.is_uncrossed && !lower_gap.block ? jump : drop;
    }

    std::function<void(const Jump&)> report_;
    /// The world as it was at the take-off, since a block may sink once it has been jumped from. It may be null.
    std::unique_ptr<Engine> scenery_;
    EntityPoses entities_before_;
    double gravity_;
    std::optional<Moment> before_;
    std::optional<Flight> flight_;
    std::optional<LeadIn> lead_in_;
};

void check_engine(const EngineInfo& given) {
    if (given.has(Feature::jump_statistics)) return;
    std::vector<std::string_view> suited;
    for (const EngineInfo& engine : engines()) {
        if (engine.has(Feature::jump_statistics)) suited.push_back(engine.name);
    }
    throw Error("jump statistics are defined for GoldSrc's and Source's players: expected the engine " +
                alternatives(suited) + ", found " + in_quotes(given.name));
}

}  // namespace
}  // namespace jumps

void find_jumps(const Scenario& scenario, const std::function<void(const Jump&)>& report) {
    jumps::check_engine(*scenario.engine);
    jumps::JumpFinder finder(scenario, true, report);
    Run run(scenario);
    do {
        if (const Effects* effects = run.command().effects) finder.take_up(*effects);
        finder.add(run.frame(), run.engine().body());
    } while (run.advance());
    finder.finish();
}

void find_jumps(Motion& motion, const std::function<void(const Jump&)>& report) {
    const EngineInfo& engine = *motion.stage().engine;
    jumps::check_engine(engine);
    jumps::JumpFinder finder(motion.stage(), motion.has_world(), [&](Jump jump) {
        jump.knows_strafes = motion.given().yaw && motion.given().moves;
        if (!jump.knows_strafes) jump.strafes.clear();
        report(jump);
    });
    const std::array bodies{usual_body(engine, false), usual_body(engine, true)};
    while (const Frame* row = motion.next()) finder.add(*row, bodies[row->duck_state == DuckState::ducked ? 1 : 0]);
    finder.finish();
}

}  // namespace pmsim
