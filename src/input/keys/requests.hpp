#pragma once

#include <optional>

#include "input/keys/action_mapper.hpp"
#include "input/keys/handlers.hpp"
#include "input/keys/move_axes.hpp"
#include "input/keys/turning.hpp"

namespace pmsim::keys {

/// What the actions have asked of the player so far. The games call this `CPlayerInput`.
class Requests {
public:
    Requests(const EngineInfo& engine, const Setup& setup, std::optional<OppositeKeys> opposite_keys);

    void handle(Handler handler, const Firing& firing, const BindingFlags& flags, bool on_ground);
    void face(const View& view) { turning_.face(view); }
    void turn_by(float yaw) { turning_.turn_by(yaw); }

    /// The frame's moves, view, buttons and effects.
    Command take_command(Engine& engine, double seconds);

private:
    void move(MoveAxes::Axis axis, bool positive, const Firing& firing);
    void tap(Button button, const Firing& firing);
    void jump(const Firing& firing);
    void crouch(const Firing& firing, const BindingFlags& flags);
    void step_flymode();
    [[nodiscard]] bool has_stances() const { return engine_->buttons.has(Button::prone); }

    const EngineInfo* engine_;
    Cvars cvars_;
    MoveAxes axes_;
    Turning turning_;
    Buttons held_;
    Buttons this_frame_;  ///< Down for one frame, whatever follows in it.
    std::size_t flymode_ = 0;
    const Effects* effects_ = nullptr;
};

}  // namespace pmsim::keys
