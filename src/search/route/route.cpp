#include "search/route/route.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "search/explore/explorer.hpp"
#include "search/route/beam.hpp"
#include "search/route/polish.hpp"
#include "sweep/threads/workers.hpp"

namespace pmsim::search {
namespace {

constexpr std::size_t most_bytes_of_archive = std::size_t{500} << 20;
constexpr double share_of_polish = 0.3;

constexpr Temper steady{.step_seconds = 0.1, .speed_worth = 0.5, .crowding = 0.04, .lateness = 0.7, .patience = 1.2};
constexpr Temper keen{.step_seconds = 0.08, .speed_worth = 0.3, .crowding = 0.015, .lateness = 0.4, .patience = 1.2};
constexpr Temper careful{.step_seconds = 0.12, .speed_worth = 0.5, .crowding = 0.1, .lateness = 1, .patience = 2};
/// It will go a long way round to gather speed.
constexpr Temper daring{.step_seconds = 0.12, .speed_worth = 2, .crowding = 0.1, .lateness = 2, .patience = 5};

/// Explores until it has a route, and then takes turns at exploring and at racing along what it has charted.
class RouteSearch {
public:
    RouteSearch(const Course& course, Budget& budget, std::uint64_t seed, std::optional<double>& best_time)
        : course_(course),
          budget_(budget),
          best_time_(best_time),
          team_(course),
          seeds_(seed),
          opening_(play_opening(course, atlas_)),
          explorer_(course, team_, atlas_, budget, seeds_.next(), most_bytes_of_archive) {}

    [[nodiscard]] const Opening& opening() const { return opening_; }

    /// The quickest route, or else the closest attempt.
    Trail run() {
        if (opening_.fate != Fate::going) return {};
        explorer_.add(opening_.state);
        find_any();
        reserve_ = budget_.part_of_rest(share_of_polish);
        if (best().has_arrived()) improve();
        return best().trail;
    }

private:
    [[nodiscard]] const Attempt& best() const { return *atlas_.best(); }
    [[nodiscard]] std::uint64_t frames_left() const { return budget_.left() - std::min(budget_.left(), reserve_); }

    void find_any() {
        for (std::uint64_t frames = budget_.part_of_rest(0.05) + 1; !best().has_arrived() && budget_.left() > 0;) {
            explorer_.explore(frames, [&] { return best().has_arrived(); });
            if (!best().has_arrived()) charge(frames / 4);
            atlas_.make_room();
        }
    }

    /// Races straight at the goal from some way back along the closest attempt, in case speed is what that lacked.
    void charge(std::uint64_t frames) {
        constexpr double seconds = 6;
        std::vector<Leg> legs = best().trail.legs();
        std::uint64_t back = seeds_.next() % course_.frames_in(2 * seconds);
        for (; !legs.empty() && legs.back().frames <= back; legs.pop_back()) back -= legs.back().frames;
        const std::optional<Scout::State> start = explorer_.follow(opening_.state, legs);
        if (!start) return;
        take(run_beam(course_, team_, budget_,
                      {.start = &*start,
                       .temper = seeds_.next() % 2 == 0 ? daring : steady,
                       .frames = frames,
                       .most_frames = frames,
                       .expected_seconds = seconds,
                       .time_to_beat = std::numeric_limits<double>::infinity(),
                       .seed = seeds_.next()}));
    }

    void improve() {
        const std::uint64_t whole = frames_left();
        const auto part = [&](double share) {
            return std::min(frames_left(), static_cast<std::uint64_t>(share * static_cast<double>(whole)));
        };
        take(best());
        explorer_.explore(part(0.12));
        chart();
        race(&atlas_, steady, part(0.04));
        race(nullptr, steady, part(0.02));
        explorer_.explore(part(0.08));
        chart();
        Temper favourite = keen;
        const Atlas* guide = gauge_has_won_ ? nullptr : &atlas_;
        for (const Temper& temper : {daring, careful, keen}) {
            // A beam of under a hundred runners would tell nothing of its temper.
            constexpr std::uint64_t least_tries = 400;
            if (part(0.08) < least_tries * std::uint64_t{course_.frames_in(best().time - opening_.time)}) break;
            if (race(guide, temper, part(0.08))) favourite = temper;
        }
        for (int turn = 0; frames_left() > whole / 50 && turn < 64; ++turn)
            race(guide, turn % 2 == 0 ? favourite : steady, std::min(part(0.4), frames_left() * 9 / 10));
    }

    void chart() {
        team_.scout().restore(opening_.state);
        atlas_.chart(team_.scout());
    }

    /// True if it found a quicker route.
    bool race(const Atlas* guide, const Temper& temper, std::uint64_t frames) {
        const double time = best().time;
        // A beam that runs out of frames on the way has wasted them all.
        constexpr std::uint64_t fewest_tries = 32;
        frames = std::max(frames, std::min(fewest_tries * course_.frames_in(time - opening_.time), frames_left()));
        const std::optional<Attempt> attempt = run_beam(course_, team_, budget_,
                                                        {.start = &opening_.state,
                                                         .atlas = guide,
                                                         .pacemaker = best().trail.legs(),
                                                         .temper = temper,
                                                         .frames = frames,
                                                         .most_frames = std::min(frames * 3 / 2, frames_left()),
                                                         .expected_seconds = time - opening_.time,
                                                         .time_to_beat = time,
                                                         .seed = seeds_.next()});
        if (!attempt || !is_better(*attempt, best())) return false;
        take(attempt);
        // A goal such as a speed is in no place, and the atlas is no guide to it.
        gauge_has_won_ |= guide == nullptr && attempt->time - opening_.time < 0.8 * (time - opening_.time);
        return true;
    }

    /// The archive and the atlas learn most from the best runs.
    void take(const std::optional<Attempt>& attempt) {
        if (!attempt) return;
        atlas_.consider(*attempt);
        explorer_.follow(opening_.state, attempt->trail.legs());
        if (best().has_arrived()) best_time_ = best().time;
    }

    const Course& course_;
    Budget& budget_;
    std::optional<double>& best_time_;
    Team team_;
    SplitMix seeds_;
    Atlas atlas_;
    Opening opening_;
    Explorer explorer_;
    std::uint64_t reserve_ = 0;
    bool gauge_has_won_ = false;
};

/// What is reported comes from playing the finished input from its start, and owes nothing to a snapshot.
RouteResult replayed(const Scenario& route, const Expression& goal, const ExploreOptions& options) {
    const Course course(route, options, goal);
    Scout scout(course);
    RouteResult result{.plan = route.input};
    double least = std::numeric_limits<double>::infinity();
    scout.play_own_input([&] {
        result.is_found = scout.fate() == Fate::arrived;
        const double distance = scout.distance();
        if (!result.is_found && distance >= least && scout.row().number > 0) return;
        least = distance;
        result.last_row = scout.row();
        result.miss = result.is_found ? 0 : scout.miss();
    });
    return result;
}

}  // namespace
}  // namespace pmsim::search

namespace pmsim {

RouteResult find_route(const Scenario& scenario, const Expression& goal, const ExploreOptions& options,
                       const RouteProgress& progress) {
    using namespace search;
    const Course course(scenario, options, goal);
    std::optional<double> best_time;
    Budget budget(options.budget, [&](std::uint64_t frames) { return !progress || progress(frames, best_time); });
    std::vector<Leg> legs;
    Opening opening;
    Workers(options.jobs, most_tasks).run([&] {
        RouteSearch search(course, budget, options.seed, best_time);
        legs = search.run().legs();
        opening = search.opening();
    });

    const Scenario route = course.followed_by(legs);
    RouteResult result = replayed(route, goal, options);
    if (result.is_found && !legs.empty()) {
        const RouteResult better =
            replayed(polished(course, route, result.last_row.number, options, budget), goal, options);
        if (better.is_found && better.last_row.time <= result.last_row.time) result = better;
    }
    result.is_own_input = legs.empty();
    result.could_begin = opening.fate == Fate::going || opening.fate == Fate::arrived;
    result.first_frame = opening.frame;
    result.frames = budget.spent();
    return result;
}

}  // namespace pmsim
