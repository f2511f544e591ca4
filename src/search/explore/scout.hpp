#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "pmsim/sim/run.hpp"

#include "search/explore/course.hpp"
#include "search/explore/map_state.hpp"
#include "search/goal/gauge.hpp"

namespace pmsim::search {

enum class Fate : std::uint8_t {
    going,
    arrived,
    barred,  ///< The row holds what is to be avoided, or hands could not have made it.
    ended,   ///< The player is dead, or the run has stopped.
    fallen,  ///< Out of the world.
};

/// What holds the player up. A ramp is anything else that does, such as a steep face or a push.
enum class Support : std::uint8_t { none, ground, ramp, water, ladder };

struct Footprint {
    Vec3 origin;
    double time = 0;
};

/// A run that plays the moves that a search gives it, judges each row, and remembers how it came. Each thread has one.
class Scout {
    /// What follows the rows. Most of it forgets each at once, and so need not be saved.
    struct Judges {
        std::optional<Evaluator> goal;
        std::optional<Evaluator> avoid;
        std::optional<Gauge> gauge;
        std::vector<Evaluator> parts;  ///< Of a goal such as `a and b and c`, each of which must hold.
    };

    struct Memory {
        std::optional<Hands> hands;
        std::optional<Move> move;  ///< The last one.
        Support support = Support::none;
        double ramp_time = -1;
        double jump_time = -1e9;
        std::optional<Footprint> last_stood;
    };

public:
    /// Any scout of the course can go on from it.
    struct State {
        Snapshot snapshot;
        Trail trail;
        Memory memory;
        std::shared_ptr<const Judges> judges;

        [[nodiscard]] std::size_t size() const;
    };

    /// Called with each row up to the one that settles the scout's fate.
    using Watch = std::function<void()>;

    /// Stands at row 0.
    explicit Scout(const Course& course);

    /// Plays the scenario's own input, or as much as it takes to settle the scout's fate. `watch` sees row 0 too,
    /// and the last row again if the player is then found to have fallen out.
    void play_own_input(const Watch& watch = {});
    /// Returns how many frames were simulated. Once its fate is settled, only `restore` makes the scout of use again.
    std::uint32_t play(Move move, std::uint32_t frames, const Watch& watch);

    void save(State& state) const;
    /// The state must outlive the moves that are played from it.
    void restore(const State& state);

    [[nodiscard]] Fate fate() const { return fate_; }
    [[nodiscard]] const Frame& row() const { return run_.frame(); }
    [[nodiscard]] Trail trail() const { return trail_.then(leg_); }
    [[nodiscard]] const std::optional<Move>& last_move() const { return memory_.move; }
    /// For how many more frames hands must hold the keys of the last move.
    [[nodiscard]] std::uint32_t frames_to_hold() const;
    [[nodiscard]] Support support() const { return memory_.support; }
    [[nodiscard]] double seconds_since_jump() const { return row().time - memory_.jump_time; }
    /// The last row on the ground, on a ladder or in water, or in which a jumpbug left a floor.
    [[nodiscard]] const std::optional<Footprint>& last_stood() const { return memory_.last_stood; }
    /// These three are in Quake's units.
    [[nodiscard]] Vec3d position() const { return course_.in_units(row().origin); }
    [[nodiscard]] Vec3d feet() { return course_.in_units(row().origin + Vec3{0, 0, body().mins.z}); }
    [[nodiscard]] Vec3d velocity() const { return course_.in_units(row().velocity); }
    /// Tells apart what has been done on the way: the buttons pressed, and the parts of the goal that stay met.
    [[nodiscard]] Key phase();
    /// By the goal's `Gauge`, or 0 without a goal.
    [[nodiscard]] double distance() { return judges_.gauge ? judges_.gauge->distance(run_) : 0; }
    [[nodiscard]] std::optional<double> miss() { return judges_.gauge->miss(run_); }
    [[nodiscard]] const Vec3& gravity() const { return gravity_; }
    [[nodiscard]] View view();
    [[nodiscard]] MapState& map() { return map_; }
    [[nodiscard]] Box body() { return run_.engine().body(); }
    /// Of the player's box, in the engine's lengths.
    [[nodiscard]] Sweep sweep(const Vec3& from, const Vec3& to) { return run_.engine().sweep(body(), from, to); }

private:
    void play_in_script(const Leg& leg);
    void take_row();
    [[nodiscard]] Fate judge(bool is_searched);
    [[nodiscard]] bool meets_goal();
    void feel_support();
    [[nodiscard]] bool has_fallen_out();

    const Course& course_;
    Run run_;
    MapState map_;
    Judges judges_;
    bool judges_remember_;
    std::size_t failed_part_ = 0;  ///< The last one that did. It is asked first, and mostly spares the rest.
    Memory memory_;
    Fate fate_ = Fate::going;
    Trail trail_;
    Leg leg_;  ///< What has been played since the end of `trail_`.
    Vec3 gravity_;
    Vec3 last_velocity_;

    const Watch* watch_ = nullptr;
    Segment segment_;
    std::shared_ptr<Tactics> tactics_ = std::make_shared<Tactics>();
    std::vector<ScriptLine> lines_;
};

}  // namespace pmsim::search
