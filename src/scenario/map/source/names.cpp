#include "scenario/map/source/names.hpp"

#include "core/text.hpp"

namespace pmsim::maps::vbsp {

Names::Names(std::span<const Entity> entities) {
    for (const Entity& entity : entities) {
        if (const std::string_view name = entity.text("targetname"); !name.empty())
            first_named_.emplace(lower_case(name), &entity);
    }
}

const Entity* Names::find(std::string_view pattern) {
    const std::size_t star = pattern.find('*');
    const std::string start = lower_case(pattern.substr(0, star));
    auto named = first_named_.lower_bound(start);
    if (star == std::string_view::npos)
        return named != first_named_.end() && named->first == start ? named->second : nullptr;

    const auto [known, is_new] = first_with_prefix_.emplace(start, nullptr);
    const Entity*& first = known->second;
    for (; is_new && named != first_named_.end() && named->first.starts_with(start); ++named) {
        if (first == nullptr || named->second->place < first->place) first = named->second;
    }
    return first;
}

}  // namespace pmsim::maps::vbsp
