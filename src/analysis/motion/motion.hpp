#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "pmsim/sim/scenario.hpp"

#include "analysis/diff/diff.hpp"
#include "analysis/motion/inference.hpp"
#include "formats/recording/recording.hpp"
#include "formats/table/table_reader.hpp"

namespace pmsim {

/// What a file gives besides positions and times.
struct Given {
    bool engine = false;
    bool velocity = false;
    bool ground = false;
    bool ducking = false;
    bool events = false;
    bool yaw = false;
    bool moves = false;
    bool buttons = false;
};

/// Rows that pmsim did not make, with what the file lacks worked out where it can be. It streams them.
class Motion {
public:
    /// Where a velocity that is worked out from positions is to be truest.
    enum class Velocities : std::uint8_t {
        of_step,  ///< Level, it is that of the step to the row, as in the games' own movement.
        at_row,
    };

    /// Each throws an `Error` if the file has no positions, or nothing to tell the time by.
    Motion(TableReader table, const std::vector<Override>& settings, const Convention& convention,
           Velocities velocities);
    Motion(Recording recording, const std::string& file, const std::vector<Override>& settings);

    [[nodiscard]] const Scenario& stage() const { return stage_; }
    [[nodiscard]] const Given& given() const { return given_; }
    [[nodiscard]] bool has_world() const;
    /// What is worked out or assumed, each as a clause, such as "the velocity is worked out from the positions".
    [[nodiscard]] std::vector<std::string> guesses() const;

    /// Null at the end. A row lasts until the next call. With `Velocities::of_step`, it throws an `Error` if the rows
    /// show that what is worked out or assumed would be wrong.
    const Frame* next();

private:
    /// Of the row before, the present one and the two after it, by those offsets. Null outside the file.
    [[nodiscard]] const Frame* neighbour(int offset) const;
    void read_ahead();
    void refuse_if_misread(const motion::Neighbours& rows);

    std::string name_;
    Scenario stage_;
    double gravity_;
    double flight_gravity_ = gravity_;  ///< As the last take-off showed it.
    std::uint32_t recent_jitters_ = 0;  ///< A bit for each of the last rows.
    Given given_;
    Velocities velocities_ = Velocities::of_step;
    std::function<bool(Frame&)> read_;  ///< Empty once it has given its last.
    std::deque<Frame> rows_;
    std::size_t present_ = 0;
    bool has_begun_ = false;
};

}  // namespace pmsim
