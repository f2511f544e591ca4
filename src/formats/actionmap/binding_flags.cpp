#include "formats/actionmap/binding_flags.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/actionmap/profile_reader.hpp"

namespace pmsim {
namespace {

template <class Value>
struct FlagName {
    std::string_view name;
    Value BindingFlags::* member;
};

constexpr auto switch_flags = std::to_array<FlagName<bool>>({
    {"onPress", &BindingFlags::on_press},
    {"onRelease", &BindingFlags::on_release},
    {"onHold", &BindingFlags::on_hold},
    {"retriggerable", &BindingFlags::retriggerable},
    {"noModifiers", &BindingFlags::no_modifiers},
    {"consoleCmd", &BindingFlags::console_command},
    {"useAnalogCompare", &BindingFlags::compares},
});

constexpr auto number_flags = std::to_array<FlagName<double>>({
    {"analogCompareVal", &BindingFlags::threshold},
    {"holdTriggerDelay", &BindingFlags::hold_trigger_delay},
    {"holdRepeatDelay", &BindingFlags::hold_repeat_delay},
    {"pressTriggerDelay", &BindingFlags::press_delay},
    {"releaseTriggerThreshold", &BindingFlags::release_threshold},
});

constexpr std::string_view comparison_flag = "analogCompareOp";
constexpr std::string_view blocking_flag = "inputsToBlock";

/// In the order of `Comparison`.
constexpr std::array<std::string_view, 5> comparison_names{"", "GREATERTHAN", "LESSTHAN", "EQUALS", "NOTEQUALS"};

/// Returns what was expected if the value will not do, and otherwise nothing.
std::optional<std::string> set_flag(BindingFlags& flags, std::string_view name, std::string_view value) {
    for (const auto& flag : switch_flags) {
        if (equal_ignoring_case(name, flag.name)) flags.*flag.member = value == "1";
    }
    for (const auto& flag : number_flags) {
        if (!equal_ignoring_case(name, flag.name)) continue;
        const std::optional<double> number = value.empty() ? BindingFlags{}.*flag.member : parse_number(value);
        if (!number) return "a number";
        flags.*flag.member = *number;
    }
    if (equal_ignoring_case(name, comparison_flag)) {
        const auto* found =
            std::ranges::find_if(comparison_names, [&](auto known) { return equal_ignoring_case(known, value); });
        if (found == comparison_names.end()) return alternatives(std::span(comparison_names).subspan(1));
        flags.comparison = static_cast<Comparison>(found - comparison_names.begin());
    }
    if (equal_ignoring_case(name, blocking_flag)) flags.blocks_inputs = !value.empty();
    return std::nullopt;
}

}  // namespace

BindingFlags with_flags_of(const XmlFile& file, pugi::xml_node element, BindingFlags flags) {
    for (const pugi::xml_attribute attribute : element.attributes()) {
        const std::string_view value = trimmed(attribute.value());
        if (const auto wanted = set_flag(flags, attribute.name(), value))
            file.fail(element, fmt::format("{}: expected {}, found {}", attribute.name(), *wanted, in_quotes(value)));
    }
    return flags;
}

std::string describe(const BindingFlags& flags) {
    std::vector<std::string> parts;
    for (const auto& flag : switch_flags) {
        if (flags.*flag.member) parts.emplace_back(flag.name);
    }
    if (flags.comparison != Comparison::none) {
        parts.push_back(
            fmt::format("{}={}", comparison_flag, comparison_names[static_cast<std::size_t>(flags.comparison)]));
    }
    for (const auto& flag : number_flags) {
        if (flags.*flag.member != BindingFlags{}.*flag.member)
            parts.push_back(fmt::format("{}={}", flag.name, to_text(flags.*flag.member)));
    }
    if (flags.blocks_inputs) parts.emplace_back(blocking_flag);
    return fmt::format("{}", fmt::join(parts, "|"));
}

}  // namespace pmsim
