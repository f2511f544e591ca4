#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "pmsim/analysis/summary.hpp"
#include "pmsim/core/error.hpp"
#include "pmsim/formats/trace_writer.hpp"
#include "pmsim/sim/run.hpp"

#include "analysis/jumps/jumps.hpp"
#include "analysis/observer/observer.hpp"
#include "core/text.hpp"

// What must hold whatever the input. A broken promise is a `std::logic_error`, which nothing here catches.
namespace pmsim::fuzz {

inline void require(bool holds, std::string_view promise, std::string_view detail = {}) {
    if (!holds) throw std::logic_error("broken: " + std::string(promise) + "\n" + std::string(detail));
}

inline void check_lines(std::span<const std::string> messages) {
    for (const std::string& message : messages) {
        require(!message.empty() && std::ranges::none_of(message, [](unsigned char letter) { return letter < ' '; }),
                "a message is one line", message);
    }
}

/// Runs `work`, which may refuse its input with an `Error` and in no other way.
template <class Work>
void allowing_refusal(Work work) {
    try {
        work();
    } catch (const Error& error) {
        const std::vector<std::string_view> lines = split(error.what(), '\n');
        const bool shows_expression = lines.size() == 3 && trimmed(lines.back()) == "^";
        check_lines(std::array{std::string(shows_expression ? lines.front() : error.what())});
    }
}

inline constexpr std::uint64_t most_frames = 120;
/// Vectorial strafing may search thousands of views in each frame, and 120 of those would look like a hang.
inline constexpr std::uint64_t most_vectorial_frames = 6;

inline void check_finite(const Scenario& scenario, const Frame& row) {
    for (const Column& column : *scenario.columns)
        require(column.number == nullptr || std::isfinite(column.number(row)), "every cell is finite", column.name);
}

/// Plays the first frames into a trace and a summary, and says how many there were.
inline std::uint64_t play_briefly(const Scenario& scenario, std::uint64_t frames = most_frames) {
    Summariser summariser(scenario);
    TraceWriter trace([](std::string_view) {}, Format::csv, scenario.engine->name, *scenario.columns);
    Run run(scenario);
    do {
        check_finite(scenario, run.frame());
        summariser.add(run.frame());
        if (run.frame().number % 32 == 0) trace.write(run.frame());
    } while (run.frame().number < frames && run.advance());
    trace.finish();
    for (const Failure& failure : summariser.finish(run.frame()).failures) check_lines(std::array{failure.message});
    return run.frame().number;
}

/// Hands the first frames to what `jumps` and `observe` are made of.
inline void analyse_briefly(Scenario scenario, std::uint64_t frames = most_frames) {
    scenario.stop = compile_for(scenario, "FRAME >= " + std::to_string(frames));
    allowing_refusal([&] { find_jumps(scenario, [](const Jump&) {}); });

    const double rate = std::max(scenario.network->render_rate, scenario.network->snapshot_rate);
    Observer observer(scenario);
    Run run(scenario);
    do {
        observer.add(run.frame(), run.engine());
    } while (run.advance() && run.frame().time * rate < 30);
    static_cast<void>(observer.finish());
}

}  // namespace pmsim::fuzz
