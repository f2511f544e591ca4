#include "scenario/map/omissions.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"
#include "scenario/map/live_entities.hpp"
#include "scenario/map/roles.hpp"

namespace pmsim::maps {

void Omissions::warn(std::size_t line, std::string_view mistake, std::string_view detail) {
    const auto known = std::ranges::find(mistakes_, mistake, &Mistake::what);
    if (known != mistakes_.end()) {
        ++known->count;
    } else {
        mistakes_.push_back({mistake, detail.empty() ? "" : fmt::format(" ({})", detail), line, 1});
    }
}

void Omissions::ignore(const Entity& entity, MapMode mode) {
    if (mode == MapMode::frozen || !needs_model(entity)) ++ignored_[entity.classname()];
    if (!teleports_players(entity)) return;
    const std::string_view target = entity.text("target");
    if (target.empty()) {
        warn(entity.line, "skipped a teleport that has no target");
    } else {
        warn(entity.line, "skipped a teleport whose target names nothing",
             fmt::format("no targetname is {}, letter case included", in_quotes(printable(target))));
    }
}

void Omissions::report(std::string_view text, Map& map) const {
    for (const auto& [what, detail, line, count] : mistakes_) {
        const std::string others = count > 1 ? fmt::format(", and {} more", count - 1) : "";
        map.warnings.push_back(fmt::format("{}: line {}: {}{}{}", text, line, what, detail, others));
    }
    for (const auto& [name, count] : ignored_)
        map.ignored.push_back({name.empty() ? "(no class)" : printable(name.substr(0, 64)), count});
}

}  // namespace pmsim::maps
