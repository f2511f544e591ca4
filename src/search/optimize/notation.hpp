#pragma once

#include <memory>

#include "pmsim/sim/scenario.hpp"

#include "input/script/script.hpp"
#include "search/optimize/optimize.hpp"
#include "search/optimize/sketch.hpp"

namespace pmsim::search {

/// What the kind of input, and the engine, let a leg do.
struct Palette {
    Planning planning = Planning::none;
    std::vector<Button> buttons;  ///< Those that can change the movement, less the four directions and the presses.
    float full_move = 0;
    bool has_yaw_step = false;
    bool is_human = false;             ///< A leg then turns only by its `yaw_step`, which a script writes as a strafe.
    bool has_instant_ducktap = false;  ///< Only where the input uses it: not everyone allows 0 ms frames.
};

/// Turns a scenario's input into a sketch, and sketches back into input of the same kind.
class Notation {
public:
    /// Throws an `Error` unless the input is segments or a script, with at least one frame to change.
    explicit Notation(const Scenario& scenario, const SearchOptions& options = {});

    [[nodiscard]] const Sketch& first_sketch() const { return first_sketch_; }
    [[nodiscard]] const Palette& palette() const { return palette_; }
    [[nodiscard]] std::shared_ptr<const InputPlan> plan_of(const Sketch& sketch) const;

private:
    void keep_all_but(const LineRange& lines);

    std::shared_ptr<const InputPlan> source_;
    ScriptHeader header_;  ///< For a script. It has the scenario's cvars, unless only some lines may change.
    Sketch first_sketch_;
    Palette palette_;
};

}  // namespace pmsim::search
