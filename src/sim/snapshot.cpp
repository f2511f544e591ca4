#include <algorithm>
#include <vector>

#include "pmsim/core/error.hpp"
#include "pmsim/sim/run.hpp"

#include "core/transfer.hpp"
#include "input/controls.hpp"
#include "input/input.hpp"

namespace pmsim {

void Run::transfer(Transfer& state) {
    engine_->transfer(state, frame_);
    state(frame_.number, frame_.time, frame_.msec, frame_.forwardmove, frame_.sidemove, frame_.upmove, frame_.buttons,
          frame_.events, frame_.forced_view, frame_.carried_turn, frame_.actions, frame_.timeouts);
    state(*controls_, *input_, is_input_over_, has_stopped_, clock_);
    if (stop_) state(*stop_);
    bool has_details = frame_.details.has_value();
    state(has_details);
    if (has_details) {
        state(frame_.details);
    } else if (state.is_restoring()) {
        frame_.details.reset();
    }
}

void Run::save(Snapshot& snapshot) const {
    const auto fill = [&] {
        Transfer state = Transfer::saving(snapshot.bytes_, snapshot.shared_);
        // One function serves both ways, and this way it only reads.
        const_cast<Run*>(this)->transfer(state);
        return state;
    };
    const Transfer needed = fill();
    if (needed.byte_count() > snapshot.bytes_.size() || needed.shared_count() > snapshot.shared_.size()) {
        snapshot.bytes_ = std::vector<std::byte>(std::max(needed.byte_count(), snapshot.bytes_.size()));
        snapshot.shared_ = std::vector<Snapshot::Shared>(std::max(needed.shared_count(), snapshot.shared_.size()));
        fill();
    }
    snapshot.kind_ = kind_;
}

void Run::restore(const Snapshot& snapshot) {
    if (snapshot.kind_ != kind_)
        throw Error("expected a snapshot that was saved from a run of the same Scenario object");
    Transfer state = Transfer::restoring(snapshot.bytes_, snapshot.shared_);
    transfer(state);
    command_ = {};
}

}  // namespace pmsim
