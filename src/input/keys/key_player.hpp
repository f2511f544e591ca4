#pragma once

#include "input/controls.hpp"
#include "input/keys/requests.hpp"

namespace pmsim::keys {

/// How many frames of that length lie before the boundary nearest to a time.
inline std::uint64_t frames_before(double time, double length_ms) { return Timeline().plan_seconds(time, length_ms); }

/// A script with its events in order and its names looked up.
class PreparedScript final : public InputPlan {
public:
    explicit PreparedScript(KeyScript given);

    [[nodiscard]] std::unique_ptr<Input> start(const EngineInfo& engine, const Setup& setup,
                                               Controls& controls) const override;

    KeyScript script;
    KeyIndex index;
    std::vector<Handler> handlers;  ///< By action.
};

class KeyPlayer final : public Input {
public:
    KeyPlayer(std::shared_ptr<const PreparedScript> plan, const EngineInfo& engine, const Setup& setup);

    [[nodiscard]] std::unique_ptr<Input> clone() const override { return std::make_unique<KeyPlayer>(*this); }
    void transfer(Transfer& state) override;
    bool next(Controls& controls, Engine& engine, Frame& last, Command& command) override;

private:
    /// A mouse moving at a steady rate.
    struct Glide {
        std::size_t event = 0;
        std::uint64_t end_frame = 0;
    };

    void fire_actions();
    void move_mouse(const Glide& glide);

    std::shared_ptr<const PreparedScript> plan_;
    double length_ms_;
    std::uint64_t frames_;
    ActionMapper mapper_;
    Requests requests_;

    std::uint64_t played_ = 0;
    std::size_t next_event_ = 0;
    std::vector<Glide> glides_;
};

}  // namespace pmsim::keys
