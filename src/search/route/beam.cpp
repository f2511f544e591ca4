#include "search/route/beam.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "search/explore/explorer.hpp"
#include "search/route/breakout.hpp"
#include "search/route/runner.hpp"

namespace pmsim::search {
namespace {

constexpr std::size_t most_bytes_of_runners = std::size_t{200} << 20;
constexpr std::size_t most_bytes_of_breakout = std::size_t{100} << 20;

class Beam {
public:
    Beam(const Course& course, Team& team, Budget& budget, const BeamOrders& orders)
        : course_(course),
          team_(team),
          budget_(budget),
          orders_(orders),
          // Without a planner fewer of the moves are any good.
          tries_each_(course.is_human || planning_in(*course.scenario.engine) == Planning::none ? 8 : 4),
          step_frames_(course.frames_in(orders.temper.step_seconds)),
          end_(budget.spent() + orders.most_frames),
          time_to_beat_(orders.time_to_beat),
          seeds_(orders.seed),
          selector_(orders.temper),
          pacemaker_legs_(orders.pacemaker.begin(), orders.pacemaker.end()) {}

    std::optional<Attempt> run() && {
        const std::uint64_t frames_each = tries_each_ * step_frames_;
        const std::uint64_t steps = course_.frames_in(orders_.expected_seconds) / step_frames_ + 1;
        std::size_t width = orders_.frames / (steps * frames_each);
        set_out(*orders_.start);
        pacemaker_ = runners_[0];
        while (frames_left() > 2 * frames_each) {
            if (chosen_.empty() || seconds_without_gain_ > orders_.temper.patience) {
                if (has_arrived() || is_out_of_time_ || orders_.atlas == nullptr || !break_out()) break;
                continue;
            }
            chosen_.resize(std::min<std::uint64_t>(chosen_.size(), frames_left() / frames_each - 1));
            // On a live map the states grow as they go.
            width =
                std::min(width, most_bytes_of_runners / (2 * tries_each_ * runners_[chosen_[0].number].state.size()));
            keep_some();
            advance();
            selector_.choose(chosen_, width + 4);
            note_gain();
            set_pace();
        }
        return std::move(best_);
    }

private:
    /// Of one runner's tries.
    struct alignas(64) Outcome {
        std::uint64_t frames = 0;
        bool is_out_of_time = false;
        std::optional<Attempt> best;
    };

    [[nodiscard]] std::uint64_t frames_left() const { return std::min(end_ - budget_.spent(), budget_.left()); }
    [[nodiscard]] bool has_arrived() const { return best_ && best_->has_arrived(); }

    void set_out(const Scout::State& start) {
        Scout& scout = team_.scout();
        scout.restore(start);
        selector_ = Selector(orders_.temper);
        runners_.resize(std::max<std::size_t>(runners_.size(), 1));
        const Runner lost{.bearing = {narrow(scout.position()), 1e4F}};
        chosen_.assign(1, appraise(course_, orders_, scout, lost, runners_[0]));
        runners_[0].state = start;
        least_left_ = runners_[0].seconds_left;
        seconds_without_gain_ = 0;
    }

    void advance() {
        runners_.swap(parents_);
        chosen_.swap(chosen_parents_);
        chosen_.resize(chosen_parents_.size() * tries_each_);
        runners_.resize(std::max(runners_.size(), chosen_.size() + 1));
        outcomes_.assign(chosen_parents_.size(), {});
        const Key step = Key().with(seeds_.next());
        team_.share_out(outcomes_.size(), [&](Scout& scout, std::size_t rank) {
            Dice dice(step.with(rank).bits());
            for (std::size_t which = 0; which < tries_each_; ++which) try_move(scout, rank, which, dice);
        });
        std::uint64_t frames = 0;
        for (const Outcome& outcome : outcomes_) {
            frames += outcome.frames;
            is_out_of_time_ |= outcome.is_out_of_time;
            take(outcome.best);
        }
        budget_.spend(frames);
    }

    void take(const std::optional<Attempt>& attempt) {
        if (attempt && is_better(*attempt, best_)) best_ = attempt;
        if (has_arrived()) time_to_beat_ = std::min(time_to_beat_, best_->time);
    }

    /// The first try goes on with the parent's move. Some others do for a few frames, so that a jump can come at any.
    void try_move(Scout& scout, std::size_t rank, std::size_t which, Dice& dice) {
        const Runner& parent = parents_[chosen_parents_[rank].number];
        Outcome& outcome = outcomes_[rank];
        scout.restore(parent.state);
        const Scout::Watch watch = [&] {
            if (scout.fate() == Fate::arrived) note_attempt(scout, best_, outcome.best);
        };
        std::uint32_t lead = which == 0 ? step_frames_ : scout.frames_to_hold();
        if (dice.one_in(3)) lead = std::max(lead, static_cast<std::uint32_t>(dice.below(step_frames_)));
        lead = scout.last_move() ? std::min(lead, step_frames_) : 0;
        if (lead > 0) outcome.frames += scout.play(*scout.last_move(), lead, watch);
        if (lead < step_frames_ && scout.fate() == Fate::going) {
            const Move move =
                draw_move(course_, scout, likely_heading(orders_, scout, parent, dice), step_frames_, dice);
            outcome.frames += scout.play(move, step_frames_ - lead, watch);
        }

        const auto number = static_cast<std::uint32_t>(rank * tries_each_ + which);
        Entrant& entrant = chosen_[number] = {};
        outcome.is_out_of_time |= scout.row().time >= time_to_beat_;
        if (scout.fate() == Fate::going && scout.row().time < time_to_beat_) {
            entrant = appraise(course_, orders_, scout, parent, runners_[number]);
            // Of two that do as well, the one with fewer legs is easier to read.
            if (which == 0) entrant.cost -= 0.002F;
            if (orders_.atlas == nullptr) note_attempt(scout, best_, outcome.best);
            scout.save(runners_[number].state);
        }
        entrant.number = number;
    }

    void note_gain() {
        constexpr double least_gain = 0.05;
        seconds_without_gain_ += orders_.temper.step_seconds;
        if (chosen_.empty()) return;
        const double left = std::ranges::min(chosen_, {}, &Entrant::seconds_left).seconds_left;
        if (left > least_left_ - least_gain) return;
        least_left_ = left;
        seconds_without_gain_ = 0;
    }

    /// Plays a step of the pacemaker's legs, and adds it to the chosen.
    void set_pace() {
        if (pacemaker_legs_.empty()) return;
        Scout& scout = team_.scout();
        scout.restore(pacemaker_.state);
        std::uint32_t played = 0;
        while (played < step_frames_ && !pacemaker_legs_.empty()) {
            Leg& leg = pacemaker_legs_.front();
            const std::uint32_t frames = std::min(leg.frames, step_frames_ - played);
            scout.play(leg.move, frames, [] {});
            played += frames;
            leg.frames -= frames;
            if (leg.frames == 0) pacemaker_legs_.pop_front();
        }
        budget_.spend(played);
        if (scout.fate() != Fate::going) return;
        Runner& runner = runners_.back();
        chosen_.push_back(appraise(course_, orders_, scout, pacemaker_, runner));
        chosen_.back().number = static_cast<std::uint32_t>(runners_.size() - 1);
        scout.save(runner.state);
        pacemaker_ = runner;
    }

    /// For `break_out`: the leaders, and a few from all through the field.
    void keep_some() {
        for (std::size_t rank = 0; orders_.atlas != nullptr && rank < chosen_.size(); rank += 1 + rank / 3) {
            if (kept_.size() == 2048) kept_.pop_front();
            kept_.push_back(runners_[chosen_[rank].number].state);
        }
    }

    /// Explores from where the beam has been until something gets well past where it is stuck, and sets out from there.
    bool break_out() {
        constexpr double well_past = 0.3;
        Breakout breakout(*orders_.atlas, least_left_ - well_past, time_to_beat_);
        Explorer explorer(course_, team_, breakout, budget_, seeds_.next(), most_bytes_of_breakout);
        for (const Scout::State& state : kept_) explorer.add(state);
        const std::uint64_t began = budget_.spent();
        explorer.explore(frames_left(), [&] { return breakout.has_found(); });
        // The first way through is seldom a quick one.
        explorer.explore(std::min(frames_left(), (budget_.spent() - began) / 2 + orders_.frames / 50));
        take(breakout.arrival());
        pacemaker_legs_.clear();
        if (breakout.state()) set_out(*breakout.state());
        return breakout.state().has_value();
    }

    const Course& course_;
    Team& team_;
    Budget& budget_;
    const BeamOrders& orders_;
    std::size_t tries_each_;
    std::uint32_t step_frames_;
    std::uint64_t end_;
    double time_to_beat_;
    SplitMix seeds_;
    std::optional<Attempt> best_;

    std::vector<Runner> runners_;  ///< The last is the pacemaker's place.
    std::vector<Entrant> chosen_;
    std::vector<Runner> parents_;
    std::vector<Entrant> chosen_parents_;
    std::vector<Outcome> outcomes_;
    Selector selector_;
    Runner pacemaker_;
    std::deque<Leg> pacemaker_legs_;

    double least_left_ = 0;
    double seconds_without_gain_ = 0;
    bool is_out_of_time_ = false;
    std::deque<Scout::State> kept_;
};

}  // namespace

std::optional<Attempt> run_beam(const Course& course, Team& team, Budget& budget, const BeamOrders& orders) {
    return Beam(course, team, budget, orders).run();
}

}  // namespace pmsim::search
