#include "stepping/batch_input.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string_view>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "math/arithmetic.hpp"

namespace pmsim {
namespace {

struct InputRule {
    std::string_view name;
    BatchInput::Numbers BatchInput::* numbers;
    Range range;
    bool is_whole = false;
};

constexpr auto input_rules = std::to_array<InputRule>({
    {"forwardmove", &BatchInput::forwardmove},
    {"sidemove", &BatchInput::sidemove},
    {"upmove", &BatchInput::upmove},
    {"pitch", &BatchInput::pitch},
    {"yaw", &BatchInput::yaw},
    {"yaw_step", &BatchInput::yaw_step},
    {"buttons", &BatchInput::buttons, Range::from(0, (1U << button_names.size()) - 1), true},
    {"frames", &BatchInput::frames, Range::from(0, limits::frames), true},
});

void check_numbers(const InputRule& rule, BatchInput::Numbers numbers, std::size_t players) {
    if (numbers.size() > 1 && numbers.size() != players)
        throw Error(fmt::format("{}: expected {} numbers or one, found {}", rule.name, players, numbers.size()));
    const auto wrong = std::ranges::find_if_not(numbers, [&](double number) {
        return is_within(number, rule.range) &&
               (!rule.is_whole || number == static_cast<double>(static_cast<std::int64_t>(number)));
    });
    if (wrong == numbers.end()) return;
    const std::string place = numbers.size() > 1 ? fmt::format("[{}]", wrong - numbers.begin()) : "";
    throw Error(fmt::format("{}{}: expected a {}number {}, found {}", rule.name, place, rule.is_whole ? "whole " : "",
                            describe(rule.range), std::isnan(*wrong) ? "nan" : fmt::to_string(*wrong)));
}

double number_for(std::size_t player, BatchInput::Numbers numbers, double unset = 0) {
    return numbers.empty() ? unset : numbers[numbers.size() > 1 ? player : 0];
}

std::optional<float> angle_for(std::size_t player, BatchInput::Numbers numbers) {
    return numbers.empty() ? std::nullopt : std::optional(narrow(number_for(player, numbers)));
}

}  // namespace

void BatchInput::check(std::size_t players) const {
    for (const InputRule& rule : input_rules) check_numbers(rule, this->*rule.numbers, players);
}

std::uint64_t BatchInput::most_frames() const {
    return frames.empty() ? 1 : static_cast<std::uint64_t>(std::ranges::max(frames));
}

Buttons BatchInput::all_buttons() const {
    std::uint32_t bits = 0;
    for (const double mask : buttons) bits |= static_cast<std::uint32_t>(mask);
    return Buttons::of_bits(bits);
}

void BatchInput::write(std::size_t player, Segment& segment) const {
    segment.frames = static_cast<std::uint64_t>(static_cast<std::int64_t>(number_for(player, frames, 1)));
    segment.forwardmove = narrow(number_for(player, forwardmove));
    segment.sidemove = narrow(number_for(player, sidemove));
    segment.upmove = narrow(number_for(player, upmove));
    segment.pitch = angle_for(player, pitch);
    segment.yaw = angle_for(player, yaw);
    segment.yaw_step = narrow(number_for(player, yaw_step));
    segment.buttons = Buttons::of_bits(static_cast<std::uint32_t>(number_for(player, buttons)));
}

void BatchInput::write(std::size_t first, std::size_t count, TroopOrders& orders) const {
    const auto fill = [&](Numbers numbers, auto& row, auto convert, double unset = 0) {
        if (numbers.size() > 1) {
            std::ranges::transform(numbers.subspan(first, count), row.begin(), convert);
        } else {
            row.fill(convert(number_for(0, numbers, unset)));
        }
    };
    const auto as_float = [](double number) { return narrow(number); };
    fill(forwardmove, orders.command.forwardmove, as_float);
    fill(sidemove, orders.command.sidemove, as_float);
    fill(upmove, orders.command.upmove, as_float);
    fill(yaw_step, orders.yaw_step, as_float);
    if (!pitch.empty()) fill(pitch, orders.pitch.emplace(), as_float);
    if (!yaw.empty()) fill(yaw, orders.yaw.emplace(), as_float);
    fill(buttons, orders.command.keys,
         [](double mask) { return keys_of(Buttons::of_bits(static_cast<std::uint32_t>(mask))); });
    fill(frames, orders.frames, [](double number) { return static_cast<std::int64_t>(number); }, 1);
}

}  // namespace pmsim
