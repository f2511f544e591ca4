#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "input/keys/by_binding.hpp"
#include "input/keys/key_events.hpp"

namespace pmsim::keys {

/// An action that a binding fired.
struct Firing {
    enum class Mode : std::uint8_t { press, release, hold, always };

    std::size_t binding = 0;
    Mode mode = Mode::press;
    double value = 0;
};

/// The positions of each key's bindings in a profile, by the key's name in lower case.
using KeyIndex = std::map<std::string, std::vector<std::size_t>, std::less<>>;
KeyIndex index_keys(const ActionProfile& profile);

/// Turns key events into actions. It follows the keys in disabled maps too, so that enabling one finds them down.
class ActionMapper {
public:
    ActionMapper(const KeyScript& script, const KeyIndex& index);

    /// Forgets what has fired. `time` is the frame's start in seconds.
    void begin_frame(double time);
    /// A `rate` is delivered as a plain value: see `move_axis`.
    void deliver(const KeyEvent& event);
    void move_axis(std::string_view key, double value);
    /// Fires the holds, which come after a frame's events.
    void end_frame();

    [[nodiscard]] std::span<const Firing> fired() const { return fired_; }

    void transfer(Transfer& state) {
        state(profile_, index_, enabled_, modifiers_, down_, is_off_centre_, mouse_moved_at_);
    }

private:
    struct Press {
        double time = 0;
        std::optional<double> last_hold;
    };

    void set_key(std::string_view key, bool down);
    void set_down(std::size_t binding, bool down);
    void press(std::size_t binding);
    void release(std::size_t binding);
    void enable(std::size_t map);
    void disable(std::size_t map);
    /// False when the binding is silent.
    bool fire(std::size_t binding, Firing::Mode mode, double value);

    [[nodiscard]] std::span<const std::size_t> bindings_of(std::string_view key) const;
    [[nodiscard]] const BindingFlags& flags_of(std::size_t binding) const { return profile_->bindings[binding].flags; }
    [[nodiscard]] std::size_t map_of(std::size_t binding) const {
        return profile_->actions[profile_->bindings[binding].action].map;
    }

    const ActionProfile* profile_;
    const KeyIndex* index_;
    std::vector<std::uint8_t> enabled_;  ///< By map.
    unsigned modifiers_ = 0;             ///< A bit for each that is down.
    double time_ = 0;

    ByBinding<Press> down_;
    ByBinding<bool> is_off_centre_;
    ByBinding<double> mouse_moved_at_;  ///< Those that take a mouse axis as a key.
    std::vector<Firing> fired_;
};

}  // namespace pmsim::keys
