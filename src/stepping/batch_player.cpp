#include "stepping/batch_player.hpp"

#include <limits>

#include "stepping/own_input.hpp"

namespace pmsim {
namespace {

double value_or_nan(Evaluator& evaluator, const Frame& row) {
    return evaluator.number(row).value_or(std::numeric_limits<double>::quiet_NaN());
}

}  // namespace

BatchPlayer::BatchPlayer(const Scenario& scenario, const std::optional<Expression>& reward,
                         std::span<const Measure> measures, const InterruptCheck& check)
    : run_(scenario) {
    if (reward) tallies_.reward.emplace(*reward);
    for (const Measure& measure : measures) tallies_.measures.emplace_back(measure.expression);
    play_own_input(run_, check, [this](const Frame& row) { observe(row); });
    tallies_.events = run_.frame().events;
    tallies_.line = last_own_line(scenario);
    tallies_.reward_earned = 0;
}

void BatchPlayer::begin_step() {
    tallies_.events = {};
    tallies_.reward_earned = 0;
    run_.set_line(++tallies_.line);
}

void BatchPlayer::play(const Segment& segment) {
    run_.play(segment, [this](const Frame& row) { observe(row); });
}

void BatchPlayer::observe(const Frame& row) {
    tallies_.events.add(row.events);
    for (Evaluator& measure : tallies_.measures) measure.observe(row);
    if (!tallies_.reward) return;
    tallies_.reward->observe(row);
    tallies_.reward_earned += value_or_nan(*tallies_.reward, row);
}

double BatchPlayer::measure(std::size_t index) { return value_or_nan(tallies_.measures[index], run_.frame()); }

void BatchPlayer::save(Saved& saved) const {
    run_.save(saved.snapshot);
    saved.tallies = tallies_;
}

void BatchPlayer::restore(const Saved& saved) {
    run_.restore(saved.snapshot);
    tallies_ = saved.tallies;
}

}  // namespace pmsim
