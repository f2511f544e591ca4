#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"
#include "formats/recording/readers.hpp"
#include "formats/text/files.hpp"
#include "math/arithmetic.hpp"

namespace pmsim {
namespace recordings {

Stretch stretch_of(const RecordRange& range, std::size_t count) {
    if (count == 0) throw Error("it holds no record of movement");
    const std::uint64_t first = range.first.value_or(0);
    const std::uint64_t last = range.last.value_or(count - 1);
    if (first > last || last >= count)
        throw Error(fmt::format("expected records within 0:{}, found {}:{}", count - 1, first, last));
    return {static_cast<std::size_t>(first), static_cast<std::size_t>(last)};
}

Recording recording_for(std::string_view game_folder) {
    Recording recording;
    const std::string game = lower_case(game_folder);
    const auto plays_it = [&](const EngineInfo& engine) {
        return std::ranges::count(engine.can.recorded.folders, game) > 0;
    };
    if (const auto engine = std::ranges::find_if(engines(), plays_it); engine != engines().end()) {
        recording.engine = &*engine;
    } else if (!game.empty()) {
        recording.warnings.push_back(fmt::format("the game is {}; the scenario has Half-Life's rules, which may differ",
                                                 in_quotes(printable(game_folder))));
    }
    return recording;
}

Buttons buttons_from(std::uint32_t bits) {
    using enum Button;
    constexpr std::array<std::pair<std::uint32_t, Button>, 8> meanings{
        {{1, attack}, {2, jump}, {4, duck}, {8, forward}, {16, back}, {32, use}, {512, moveleft}, {1024, moveright}}};
    Buttons buttons;
    for (const auto& [bit, button] : meanings) buttons.set(button, (bits & bit) != 0);
    return buttons;
}

void finish_start(Recording& recording, Buttons held) {
    if (recording.steps.empty()) throw Error("there is no command to replay after the first record");
    recording.player.set("punchangle", widen(recording.states.front().punch));
    if (recording.states.front().duck_state == DuckState::ducking)
        recording.warnings.emplace_back("the player is half ducked at the start, but the replay starts standing");
    for (const auto& [button, key] :
         {std::pair{Button::jump, "jump_held"}, {Button::duck, "duck_held"}, {Button::use, "use_held"}}) {
        // A half duck is begun again, which is nearer to it than none.
        const bool begins_duck = button == Button::duck && recording.states.front().duck_state == DuckState::ducking;
        if (held.has(button) && recording.steps.front().command.buttons.has(button) && !begins_duck)
            recording.player.set(key, 1);
    }
}

namespace {

/// A ground-truth file has no header and may begin with any byte, so a brace alone does not make a log.
bool is_log(std::string_view bytes, const std::filesystem::path& file) {
    return has_extension(file, ".json") || has_extension(file, ".log") ||
           (bytes.find('\0') == std::string_view::npos && bytes.find("\"pf\"") != std::string_view::npos);
}

Recording read_any(std::string_view bytes, const std::filesystem::path& file, const RecordRange& range) {
    const std::string name = display_name(file);
    if (bytes.starts_with("HLDEMO") || bytes.starts_with("HL2DEMO") || has_extension(file, ".dem"))
        return in_place(name, [&] { return read_demo(Bytes(bytes), range); });
    if (!is_log(bytes, file)) return in_place(name, [&] { return read_ground_truth(Bytes(bytes), range); });
    return read_log(bytes.substr(byte_order_mark_size(bytes, name)), name, range);
}

}  // namespace
}  // namespace recordings

void forget_frame_lengths(Recording& recording) {
    for (RecordedStep& step : recording.steps) step.length_ms = step.command.msec;
}

Recording parse_recording(std::string_view bytes, const std::filesystem::path& file, const RecordRange& range) {
    Recording recording = recordings::read_any(bytes, file, range);
    recording.description = display_name(file.filename()) + ": " + recording.description;
    for (std::string& warning : recording.warnings) warning.insert(0, display_name(file) + ": ");
    return recording;
}

}  // namespace pmsim
