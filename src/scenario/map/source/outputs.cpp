#include "scenario/map/source/outputs.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "formats/binary.hpp"
#include "math/arithmetic.hpp"

namespace pmsim::maps::vbsp {
namespace {

/// Newer compilers part the fields by an escape, so that a parameter can hold commas.
char separator_in(std::string_view value) { return value.find('\x1B') != std::string_view::npos ? '\x1B' : ','; }

}  // namespace

float seconds_in(std::string_view text) {
    constexpr double past_any_run = 1e10;
    const double seconds = leading_number(text).value_or(0);
    return std::isnan(seconds) ? 0 : narrow(std::clamp(seconds, -past_any_run, past_any_run));
}

bool is_output(std::string_view key, std::string_view value) {
    return key.starts_with("on") && value.find(separator_in(value)) != std::string_view::npos;
}

std::vector<Slot<MapOutput>> Wires::* outputs_under(const Entity& trigger, std::string_view key) {
    if (key == "onstarttouch") return &Wires::on_start_touch;
    if (key == "onendtouch") return &Wires::on_end_touch;
    if (key != "ontrigger") return nullptr;
    return trigger.is_one_of({"trigger_multiple", "trigger_once"}) ? &Wires::on_trigger : nullptr;
}

std::optional<MapOutput> output_in(const Entity& trigger, std::string_view key, std::string_view value) {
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

    MapOutput output{.effect = static_cast<MapOutput::Effect>(word - output_words.begin()),
                     .value = std::string(parameter.substr(space + 1)),
                     .delay = seconds_in(delay),
                     .times = static_cast<std::uint32_t>(std::max(leading_whole(times), 0))};
    if (output.effect == MapOutput::Effect::name || output.effect == MapOutput::Effect::classname) return output;
    const Vec3d numbers = leading_vector(output.value);
    if (!is_within_limit(numbers)) trigger.fail(key, within_limit_wanted, value);
    output.numbers = narrow(numbers);
    return output;
}

}  // namespace pmsim::maps::vbsp
