#include "scenario/map/source/filters.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "core/text.hpp"

namespace pmsim::maps::vbsp {
namespace {

constexpr std::size_t deepest_filter = 1000;
constexpr std::size_t not_measured = SIZE_MAX;
constexpr std::size_t being_measured = SIZE_MAX - 1;

/// Without its parts.
Filter filter_of(const Entity& entity) {
    using enum Filter::Kind;
    if (!is_simulated_filter(entity)) return {all};
    const bool is_negated = entity.whole("negated") != 0;
    if (entity.classname() == "filter_multi") return {entity.whole("filtertype") != 0 ? any : all, is_negated};
    if (entity.classname() == "filter_activator_class")
        return {classname, is_negated, std::string(entity.text("filterclass"))};
    const std::string_view pattern = entity.text("filtername");
    return {name, is_negated, std::string(equal_ignoring_case(pattern, "!player") ? "*" : pattern)};
}

}  // namespace

bool is_filter(const Entity& entity) { return entity.classname().starts_with("filter_"); }

bool is_simulated_filter(const Entity& entity) {
    return entity.is_one_of({"filter_activator_name", "filter_activator_class", "filter_multi"});
}

FilterList::FilterList(std::span<const Entity> entities, Names& names) : names_(names) {
    for (const Entity& entity : entities) {
        if (is_filter(entity)) entities_.push_back(&entity);
    }
    for (const Entity* entity : entities_) {
        Filter& filter = filters_.emplace_back(filter_of(*entity));
        if (entity->classname() != "filter_multi") continue;
        for (const char* key : {"filter01", "filter02", "filter03", "filter04", "filter05"}) {
            if (const Slot<Filter> part = find(entity->text(key))) filter.parts.push_back(part);
        }
    }
    heights_.assign(filters_.size(), not_measured);
    for (std::size_t position = 0; position < filters_.size(); ++position) height_of(position, 0);
}

Slot<Filter> FilterList::find(std::string_view pattern) {
    const Entity* entity = names_.find(pattern);
    if (entity == nullptr) return {};
    const auto found = std::ranges::lower_bound(entities_, entity->place, {}, &Entity::place);
    if (found == entities_.end() || *found != entity) return {};
    return Slot<Filter>::at(static_cast<std::uint32_t>(found - entities_.begin()));
}

std::size_t FilterList::height_of(std::size_t position, std::size_t depth) {
    const auto fail = [&](std::string_view fault) {
        const Entity& entity = *entities_[position];
        throw Error(fmt::format("the filter {} at line {} {}", in_quotes(printable(entity.text("targetname"))),
                                entity.line, fault));
    };
    std::size_t& height = heights_[position];
    if (height == being_measured) fail("contains itself");
    if (height == not_measured && depth < deepest_filter) {
        height = being_measured;
        std::size_t greatest = 0;
        for (const Slot<Filter> part : filters_[position].parts)
            greatest = std::max(greatest, 1 + height_of(part.position(), depth + 1));
        height = greatest;
    }
    if (height >= deepest_filter) fail(fmt::format("is nested past the limit of {}", deepest_filter));
    return height;
}

}  // namespace pmsim::maps::vbsp
