#include "world/sites.hpp"

#include <algorithm>

#include "core/lexical.hpp"
#include "core/text.hpp"

namespace pmsim {

std::vector<const Site*> Sites::called(std::string_view text) const {
    std::vector<const Site*> found;
    const auto gather = [&](auto is_meant) {
        if (!found.empty() || text.empty()) return;
        for (const Site& site : all()) {
            if (is_meant(site)) found.push_back(&site);
        }
    };
    const std::optional<std::uint64_t> number = text.starts_with('#') ? parse_whole(text.substr(1)) : std::nullopt;
    gather([&](const Site& site) { return site.name == text || site.classname == text || site.number == number; });
    gather([&](const Site& site) {
        return equal_ignoring_case(site.name, text) || equal_ignoring_case(site.classname, text);
    });
    return found;
}

std::vector<std::string_view> Sites::names() const {
    std::vector<std::string_view> names = names_of(all());
    std::erase(names, "");
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

}  // namespace pmsim
