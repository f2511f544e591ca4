#include "analysis/jumps/jumps.hpp"

#include "pmsim/core/error.hpp"
#include "pmsim/sim/run.hpp"

#include "analysis/jumps/flight.hpp"
#include "analysis/jumps/gap.hpp"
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

Moment moment_of(const Frame& row, std::uint64_t earlier_ground_frames) {
    return {.frame = row.number,
            .time = row.time,
            .origin = widen(row.origin),
            .velocity = widen(row.velocity),
            .speed = speed(row),
            .ducked = row.duck_state == DuckState::ducked,
            .on_ladder = row.on_ladder,
            .ground_frames = row.on_ground ? earlier_ground_frames + 1 : 0};
}

/// Cuts a run into flights.
class JumpFinder {
public:
    JumpFinder(const Scenario& scenario, const std::function<void(const Jump&)>& report)
        : report_(report),
          run_(scenario),
          scenery_(scenario.engine->start(scenario.setup)),
          gravity_(scenario.setup.cvars.number_or_default(scenario.engine->cvars, gravity_cvar)) {}

    void play() {
        Moment before = moment_of(run_.frame(), 0);
        entities_before_ = run_.frame().entities;
        while (run_.advance()) {
            if (const Effects* effects = run_.command().effects)
                gravity_ = effects->cvars.number(gravity_cvar).value_or(gravity_);
            const Moment now = moment_of(run_.frame(), before.ground_frames);
            add(before, run_.frame(), now);
            before = now;
            entities_before_ = run_.frame().entities;
        }
        if (flight_) end_flight();
    }

private:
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
            scenery_->arrange(entities_before_);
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
        if (landing && flight.is_floor_jump()) gap = probe(*scenery_, flight, *landing);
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

    const std::function<void(const Jump&)>& report_;
    Run run_;
    /// The world as it was at the take-off, since a block may sink once it has been jumped from.
    std::unique_ptr<Engine> scenery_;
    EntityPoses entities_before_;
    double gravity_;
    std::optional<Flight> flight_;
    std::optional<LeadIn> lead_in_;
};

}  // namespace
}  // namespace jumps

void find_jumps(const Scenario& scenario, const std::function<void(const Jump&)>& report) {
    if (!scenario.engine->has(Feature::jump_statistics)) {
        std::vector<std::string_view> suited;
        for (const EngineInfo& engine : engines()) {
            if (engine.has(Feature::jump_statistics)) suited.push_back(engine.name);
        }
        throw Error("jump statistics are defined for GoldSrc's player: expected the engine " + alternatives(suited) +
                    ", found " + in_quotes(scenario.engine->name));
    }
    jumps::JumpFinder(scenario, report).play();
}

}  // namespace pmsim
