#include "pmsim/core/settings.hpp"

#include <algorithm>

#include "core/names.hpp"
#include "core/text.hpp"

namespace pmsim {

std::string describe(const Range& range) {
    if (range.excludes_low) return "above " + to_text(range.low) + " and at most " + to_text(range.high);
    return "from " + to_text(range.low) + " to " + to_text(range.high);
}

const Setting* find_setting(std::span<const Setting> settings, std::string_view name) {
    return find_named(settings, name);
}

void Values::set(std::string_view name, const Vec3d& value) {
    const auto found = std::ranges::find(entries_, name, &Entry::first);
    if (found == entries_.end()) {
        entries_.emplace_back(name, value);
    } else {
        found->second = value;
    }
}

std::optional<Vec3d> Values::vector(std::string_view name) const {
    const auto found = std::ranges::find(entries_, name, &Entry::first);
    return found == entries_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<double> Values::number(std::string_view name) const {
    const std::optional<Vec3d> value = vector(name);
    return value ? std::optional(value->x) : std::nullopt;
}

double Values::number_or_default(std::span<const Setting> settings, std::string_view name) const {
    if (const std::optional<double> given = number(name)) return *given;
    const Setting* setting = find_setting(settings, name);
    return setting != nullptr ? setting->initial.value_or(0) : 0;
}

}  // namespace pmsim
