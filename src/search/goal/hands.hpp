#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "pmsim/core/frame.hpp"

namespace pmsim {

enum class Style : std::uint8_t {
    perfect,  ///< Anything that a script can do.
    human,    ///< What `search::Hands` allows.
};

inline constexpr std::array<std::string_view, 2> style_names{"perfect", "human"};

}  // namespace pmsim

namespace pmsim::search {

/// Which of two opposite keys makes the move, or 0 for neither.
inline int sign_of(float move) { return (move > 0 ? 1 : 0) - (move < 0 ? 1 : 0); }

/// Follows a run, and counts the frames that a person's hands could not have made.
class Hands {
public:
    static constexpr double least_hold_seconds = 0.08;
    static constexpr double most_degrees_a_second = 720;

    /// With `scales_moves` a client sets the size of the moves, as in a script, so only their ratio is a key's.
    Hands(float full_move, bool scales_moves, const View& start)
        : full_move_(full_move), scales_moves_(scales_moves), view_(start) {}

    /// Call it for each row. One that is not `is_judged` has no faults, but later ones are held to it.
    void observe(const Frame& row, bool is_judged);
    [[nodiscard]] std::uint64_t faults() const { return faults_; }
    /// Until both moves may change again. It is 0 or less once they may.
    [[nodiscard]] double seconds_to_hold() const;
    /// Lets the moves of the last row change at once, unless a plain key could go on holding them.
    void take_over(const Frame& row);

private:
    struct Held {
        float value = 0;
        double since = 0;
    };

    [[nodiscard]] bool are_keys(const Frame& row) const;
    [[nodiscard]] bool turns_too_fast(const Frame& row) const;
    /// False if it changes too soon.
    bool hold(Held& held, float value) const;

    float full_move_;
    bool scales_moves_;
    std::array<Held, 2> moves_;
    View view_;
    bool is_view_forced_ = false;
    double time_ = 0;
    std::uint64_t faults_ = 0;
};

}  // namespace pmsim::search
