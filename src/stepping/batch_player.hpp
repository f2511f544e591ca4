#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "pmsim/sim/run.hpp"

#include "core/interrupt_check.hpp"

namespace pmsim {

/// One of a batch's players: a run, and what is added up over its frames.
class BatchPlayer {
public:
    struct Tallies {
        Events events;  ///< Of the last step's frames.
        std::uint32_t line = 0;
        double reward_earned = 0;  ///< In the last step's frames. It is NaN if one of them gave no value.
        std::optional<Evaluator> reward;
        std::vector<Evaluator> measures;
    };

    struct Saved {
        Snapshot snapshot;
        Tallies tallies;
    };

    /// Plays the scenario's own input.
    BatchPlayer(const Scenario& scenario, const std::optional<Expression>& reward, std::span<const Measure> measures,
                const InterruptCheck& check);

    void begin_step();
    /// A step may be played in several parts.
    void play(const Segment& segment);

    [[nodiscard]] const Run& run() const { return run_; }
    Run& run() { return run_; }
    [[nodiscard]] const Tallies& tallies() const { return tallies_; }
    /// NaN if it has no value.
    [[nodiscard]] double measure(std::size_t index);

    /// These reuse what memory there is.
    void save(Saved& saved) const;
    void restore(const Saved& saved);

private:
    void observe(const Frame& row);

    Tallies tallies_;
    Run run_;
};

}  // namespace pmsim
