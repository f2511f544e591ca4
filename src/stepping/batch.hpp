#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "formats/table/arrays.hpp"
#include "stepping/batch_input.hpp"
#include "stepping/batch_lanes.hpp"
#include "stepping/batch_player.hpp"
#include "sweep/threads/lasting_workers.hpp"

namespace pmsim {

struct BatchChoices {
    std::uint64_t players = 1;
    std::uint64_t jobs = 0;  ///< 0 is one for each core.
    std::string columns;     ///< As a list; empty for all.
    /// Each adds a column of that name, with the expression's value in the last row.
    std::vector<std::pair<std::string, std::string>> measures;
    std::optional<std::string> reward;  ///< Adds the column `reward`, with its sum over the step's frames.
    std::optional<std::string> stop;    ///< In place of the scenario's.
};

/// Many players in one world, who do not meet. No result depends on the threads. A copy goes on by itself.
class Batch {
public:
    static constexpr std::uint64_t most_players = 1 << 20;

    /// Every player starts where the scenario's own input ends.
    Batch(Scenario scenario, const BatchChoices& choices, const InterruptCheck& check = {});

    [[nodiscard]] std::size_t size() const { return players_.size(); }
    /// A row for each player: the columns, then the measures, then the reward.
    [[nodiscard]] const ArrayTable& rows() const { return rows_; }
    /// Such a player plays no frame until a reset.
    [[nodiscard]] bool has_stopped(std::size_t player) const { return players_[player].run().has_stopped(); }

    /// Plays a segment for each player, and returns the warnings. Bad input and an interrupt change nothing. A player
    /// whose own frame fails starts again, and the `Error` that names the first is thrown once the others have moved.
    std::vector<std::string> step(const BatchInput& input, const InterruptCheck& check = {});

    /// Those whose entry is not 0 start again.
    void reset(std::span<const std::uint8_t> chosen);

private:
    struct Start;
    class Failures;
    /// A few players in a row. Those up to `end_of_share` are the same thread's.
    struct Block {
        std::size_t first;
        std::size_t end_of_share;
    };

    std::vector<std::string> warnings_for(const BatchInput& input);
    void play_in_parts(const BatchInput& input, std::uint64_t frames_each, Failures& failures,
                       const InterruptCheck& check);
    void play_block(const BatchInput& input, std::uint64_t played, std::uint64_t most, Block block, Failures& failures);
    void play_block_in_lanes(const BatchInput& input, Block block, Failures& failures);
    void play(std::size_t player, const Segment& segment, Failures& failures);
    void for_each_block(const std::function<void(Block)>& work);
    [[nodiscard]] std::span<BatchPlayer> block_from(std::size_t first);
    void write_numbers(std::size_t first);
    void write_texts();

    std::shared_ptr<const Start> start_;
    std::vector<BatchPlayer> players_;
    BatchLanes lanes_;
    std::vector<BatchPlayer::Saved> before_long_step_;
    ArrayTable rows_;
    Buttons buttons_checked_;
    bool goes_backward_ = false;  ///< A step begins with the players who came last, and so are still in the cache.
    LastingWorkers workers_;
};

}  // namespace pmsim
