#include "scenario/map/source/outputs.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "math/arithmetic.hpp"
#include "scenario/map/source/classes.hpp"

namespace pmsim::maps::vbsp {
namespace {

/// Newer compilers part the fields by an escape, so that a parameter can hold commas.
char separator_in(std::string_view value) { return value.find('\x1B') != std::string_view::npos ? '\x1B' : ','; }

std::optional<MapOutput> output_in(std::string_view value) {
    std::array<std::string_view, 5> fields;
    const char separator = separator_in(value);
    std::string_view rest = value;
    for (std::string_view& field : fields) {
        field = rest.substr(0, rest.find(separator));
        rest.remove_prefix(std::min(field.size() + 1, rest.size()));
    }
    const auto& [target, input, parameter, delay, times] = fields;
    const bool is_for_player = equal_ignoring_case(target, "!activator") || equal_ignoring_case(target, "!player");
    const std::size_t space = parameter.find(' ');
    if (!is_for_player || !equal_ignoring_case(input, "AddOutput") || space == std::string_view::npos)
        return std::nullopt;
    const auto* word = std::ranges::find(output_words, lower_case(parameter.substr(0, space)));
    if (word == output_words.end()) return std::nullopt;

    const auto effect = static_cast<MapOutput::Effect>(word - output_words.begin());
    const std::string_view given = parameter.substr(space + 1);
    Vec3d numbers;
    if (effect == MapOutput::Effect::base_velocity) numbers = leading_vector(given, Words::are_zero);
    if (effect == MapOutput::Effect::gravity) numbers.x = leading_number(given, Words::are_zero).value_or(0);
    return MapOutput{effect, std::string(given), numbers, seconds_in(delay),
                     static_cast<std::uint32_t>(std::max(leading_whole(times), 0))};
}

}  // namespace

float seconds_in(std::string_view text) {
    constexpr double past_any_run = 1e10;
    return narrow(std::clamp(leading_number(text, Words::are_zero).value_or(0), -past_any_run, past_any_run));
}

std::vector<OutputKey> outputs_of(const Entity& trigger) {
    const bool is_known = is_known_trigger(trigger);
    const bool has_on_trigger = trigger.is_one_of({"trigger_multiple", "trigger_once"});
    std::vector<OutputKey> outputs;
    for (const auto& [key, value] : trigger.keys) {
        if (!key.starts_with("on") || value.find(separator_in(value)) == std::string_view::npos) continue;
        OutputKey& found = outputs.emplace_back(OutputKey{key});
        if (key == "onstarttouch") found.list = &Wires::on_start_touch;
        if (key == "onendtouch") found.list = &Wires::on_end_touch;
        if (key == "ontrigger" && has_on_trigger) found.list = &Wires::on_trigger;
        if (is_known && found.list != nullptr) found.output = output_in(value);
    }
    return outputs;
}

}  // namespace pmsim::maps::vbsp
