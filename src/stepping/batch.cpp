#include "stepping/batch.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "pmsim/core/error.hpp"

#include "core/in_place.hpp"
#include "core/prefetch.hpp"
#include "core/text.hpp"
#include "scenario/given_segment.hpp"
#include "stepping/own_input.hpp"

namespace pmsim {
namespace {

/// So many players are stepped and then written out, while their rows are still in the processor's cache.
constexpr std::size_t block_size = 2 * lane_count;
/// A step of more frames than this, over all the players, is played in parts, so that it can be interrupted.
constexpr std::uint64_t frames_in_a_part = 1 << 18;

std::uint64_t blocks_for(std::uint64_t players) { return (players + block_size - 1) / block_size; }

std::uint64_t checked_size(std::uint64_t players) {
    if (players >= 1 && players <= Batch::most_players) return players;
    throw Error(fmt::format("size: expected from 1 to {} players, found {}", Batch::most_players, players));
}

Expression ask_for_number(Scenario& scenario, std::string_view place, const std::string& text) {
    return in_place(place, [&] {
        Expression expression = compile_for(scenario, text);
        if (expression.is_text()) throw Error("expected an expression that gives a number, found " + in_quotes(text));
        scenario.wants_details |= expression.needs_details();
        return expression;
    });
}

/// Thousands of players do not fit in the processor's cache, and waiting for each would take longer than its frame.
void warm_next(std::span<const BatchPlayer> next) {
    if (next.size() > 3) prefetch(next[3]);
    if (next.size() > 2) next[2].run().warm(Warming::handles);
    if (next.size() > 1) next[1].run().warm(Warming::state);
    if (!next.empty()) next[0].run().warm(Warming::lists);
}

struct BlockRows {
    explicit BlockRows(std::span<const BatchPlayer> players) : size(players.size()) {
        std::ranges::transform(players, frames.begin(),
                               [](const BatchPlayer& player) { return &player.run().frame(); });
    }
    [[nodiscard]] std::span<const Frame* const> all() const { return {frames.data(), size}; }

    std::array<const Frame*, block_size> frames{};
    std::size_t size;
};

template <class Number, class Read>
void write_each(NamedArray& array, std::size_t first, std::span<BatchPlayer> players, Read read) {
    std::ranges::transform(players, std::get<std::vector<Number>>(array.values).data() + first, read);
}

}  // namespace

/// What all the players, and all copies of the batch, have in common.
struct Batch::Start {
    Start(Scenario given, const BatchChoices& choices, const InterruptCheck& check)
        : scenario(std::move(given)), columns(ask_for_columns(scenario, choices.columns)) {
        std::vector<Measure> measures;
        measures.reserve(choices.measures.size());
        for (const auto& [name, text] : choices.measures)
            measures.push_back({name, ask_for_number(scenario, "measure " + in_quotes(name), text)});
        std::optional<Expression> reward;
        if (choices.reward) reward = ask_for_number(scenario, "reward", *choices.reward);
        if (choices.stop) scenario.stop = ask_for_number(scenario, "stop", *choices.stop);

        for (const Column& column : columns) arrays.push_back(array_for(column));
        for (const Measure& measure : measures) add_array(measure.name);
        if (reward) add_array("reward");
        player.emplace(scenario, reward, measures, check).save(saved);
    }

    void add_array(const std::string& name) {
        if (std::ranges::count(arrays, name, &NamedArray::name) > 0)
            throw Error("measure " + in_quotes(name) + ": expected a name that no other column has");
        arrays.push_back({name, std::vector<double>()});
    }

    Scenario scenario;
    Columns columns;
    ArrayTable arrays;  ///< With no rows.
    std::optional<BatchPlayer> player;
    BatchPlayer::Saved saved;
};

/// The players whose frames have thrown in this step. Any thread may add one.
class Batch::Failures {
public:
    void add(std::size_t player, const Error& error) {
        const std::scoped_lock lock(mutex_);
        messages_.try_emplace(player, error.what());
    }

    /// By player.
    [[nodiscard]] const std::map<std::size_t, std::string>& messages() const { return messages_; }

private:
    std::mutex mutex_;
    std::map<std::size_t, std::string> messages_;
};

Batch::Batch(Scenario scenario, const BatchChoices& choices, const InterruptCheck& check)
    : workers_(choices.jobs, blocks_for(checked_size(choices.players))) {
    start_ = std::make_shared<const Start>(std::move(scenario), choices, check);
    players_.reserve(choices.players);
    while (players_.size() < choices.players) {
        check_now_and_then(check, players_.size());
        players_.push_back(*start_->player);
    }
    lanes_ = {*start_->player, start_->arrays, size()};
    rows_ = start_->arrays;
    for (NamedArray& array : rows_) array.resize(size());
    for_each_block([this](Block block) { write_numbers(block.first); });
    write_texts();
}

std::vector<std::string> Batch::step(const BatchInput& input, const InterruptCheck& check) {
    input.check(size());
    std::vector<std::string> warnings = warnings_for(input);
    const std::uint64_t frames_each = std::max<std::uint64_t>(1, frames_in_a_part / size());
    Failures failures;
    goes_backward_ = !goes_backward_;
    if (input.most_frames() > frames_each) {
        play_in_parts(input, frames_each, failures, check);
        for_each_block([this](Block block) { write_numbers(block.first); });
    } else {
        for_each_block([&](Block block) {
            if (lanes_.is_used()) {
                play_block_in_lanes(input, block, failures);
            } else {
                play_block(input, 0, frames_each, block, failures);
            }
            write_numbers(block.first);
        });
    }
    for (const auto& [player, message] : failures.messages()) {
        lanes_.drop(player);
        players_[player] = *start_->player;
        write_numbers(player - player % block_size);
    }
    write_texts();
    if (failures.messages().empty()) return warnings;
    const auto& [player, message] = *failures.messages().begin();
    throw Error(fmt::format("player {}: {}; the players who failed, {} in all, start again", player, message,
                            failures.messages().size()));
}

/// A button is refused or warned of as in a segment, the first time that any player holds it.
std::vector<std::string> Batch::warnings_for(const BatchInput& input) {
    std::vector<std::string> warnings;
    if (const std::uint32_t fresh = input.all_buttons().bits() & ~buttons_checked_.bits()) {
        Json names = Json::array();
        for (std::size_t bit = 0; bit < button_names.size(); ++bit) {
            if ((fresh >> bit & 1U) != 0) names.push_back(button_names[bit]);
        }
        warnings = read_given_segment({{"buttons", names}}, "step", start_->scenario).warnings;
        buttons_checked_.add(Buttons::of_bits(fresh));
    }
    if (const Run& start = start_->player->run(); start.has_stopped())
        warnings.push_back(stopped_warning(start.frame()));
    return warnings;
}

void Batch::play_in_parts(const BatchInput& input, std::uint64_t frames_each, Failures& failures,
                          const InterruptCheck& check) {
    lanes_.hand_back_all(players_);
    before_long_step_.resize(size());
    for (std::size_t player = 0; player < size(); ++player) players_[player].save(before_long_step_[player]);
    try {
        for (std::uint64_t played = 0, most = input.most_frames(); played < most; played += frames_each) {
            for_each_block([&](Block block) { play_block(input, played, frames_each, block, failures); });
            if (check) check();
        }
    } catch (...) {
        for (const auto& [player, message] : failures.messages()) players_[player] = *start_->player;
        for (std::size_t player = 0; player < size(); ++player) players_[player].restore(before_long_step_[player]);
        throw;
    }
}

/// Plays up to `most` of each segment's frames, after the `played` of earlier parts.
void Batch::play_block(const BatchInput& input, std::uint64_t played, std::uint64_t most, Block block,
                       Failures& failures) {
    Segment segment;
    std::size_t number = block.first;
    for (BatchPlayer& player : block_from(block.first)) {
        warm_next(std::span(players_).subspan(number + 1, block.end_of_share - number - 1));
        input.write(number, segment);
        segment.frames = std::min(most, segment.frames - std::min(played, segment.frames));
        if (played == 0) {
            player.begin_step();
        } else {
            segment.pitch = segment.yaw = std::nullopt;
        }
        play(number++, segment, failures);
    }
}

void Batch::play_block_in_lanes(const BatchInput& input, Block block, Failures& failures) {
    const auto play_alone = [&](std::size_t player, const Segment& segment) { play(player, segment, failures); };
    for (std::size_t first = block.first; first < std::min(block.first + block_size, size()); first += lane_count)
        lanes_.play(input, first, players_, play_alone);
}

void Batch::play(std::size_t player, const Segment& segment, Failures& failures) {
    try {
        players_[player].play(segment);
    } catch (const Error& error) {
        failures.add(player, error);
        players_[player] = *start_->player;
    }
}

void Batch::reset(std::span<const std::uint8_t> chosen) {
    if (chosen.size() != size())
        throw Error(fmt::format("reset: expected a flag for each of {} players, found {}", size(), chosen.size()));
    for_each_block([&](Block block) {
        bool has_changed = false;
        for (std::size_t player = block.first; player < std::min(block.first + block_size, size()); ++player) {
            if (chosen[player] == 0) continue;
            lanes_.drop(player);
            players_[player].restore(start_->saved);
            has_changed = true;
        }
        if (has_changed) write_numbers(block.first);
    });
    write_texts();
}

void Batch::for_each_block(const std::function<void(Block)>& work) {
    // Several shares for each thread, so that one that starts late holds nobody up.
    const std::size_t share_size = ((blocks_for(size()) - 1) / (16 * workers_.count()) + 1) * block_size;
    const std::size_t shares = (size() - 1) / share_size + 1;
    workers_.for_each(shares, [&](std::size_t task) {
        const std::size_t share = goes_backward_ ? shares - 1 - task : task;
        const std::size_t end = std::min(size(), (share + 1) * share_size);
        for (std::size_t first = share * share_size; first < end; first += block_size) work({first, end});
    });
}

std::span<BatchPlayer> Batch::block_from(std::size_t first) {
    return std::span(players_).subspan(first, std::min(block_size, size() - first));
}

void Batch::write_numbers(std::size_t first) {
    const std::span<BatchPlayer> players = block_from(first);
    if (lanes_.is_used()) {
        for (std::size_t i = 0; i < players.size(); i += lane_count) lanes_.write(first + i, players_, rows_);
        return;
    }
    const BlockRows block(players);
    auto array = rows_.begin();
    for (const Column& column : start_->columns) {
        if (column.type == Column::Type::events) {
            write_each<std::uint32_t>(*array, first, players, [](auto& each) { return each.tallies().events.bits(); });
        } else if (column.type != Column::Type::text) {
            fill(*array, column, first, block.all());
        }
        ++array;
    }
    for (std::size_t i = 0; i < start_->saved.tallies.measures.size(); ++i)
        write_each<double>(*array++, first, players, [i](BatchPlayer& each) { return each.measure(i); });
    if (array != rows_.end())
        write_each<double>(*array, first, players, [](auto& each) { return each.tallies().reward_earned; });
}

void Batch::write_texts() {
    for (std::size_t i = 0; i < start_->columns.size(); ++i) {
        if (start_->columns[i].type != Column::Type::text) continue;
        for (std::size_t first = 0; first < size(); first += block_size)
            fill(rows_[i], start_->columns[i], first, BlockRows(block_from(first)).all());
    }
}

}  // namespace pmsim
