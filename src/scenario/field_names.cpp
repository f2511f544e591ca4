#include "scenario/field_names.hpp"

#include <algorithm>

#include "pmsim/core/events.hpp"

namespace pmsim {

const std::vector<std::string>& summary_field_names() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> list{"frames", "time", "x",     "y",      "z",        "vx",
                                      "vy",     "vz",   "speed", "health", "max_speed"};
        for (const EventInfo& event : event_table) {
            if (!is_map_event(event.event)) list.push_back(std::string(event.name) + "_count");
        }
        list.emplace_back("hash");
        return list;
    }();
    return names;
}

const std::vector<std::string>& closing_count_stems() {
    static const std::vector<std::string> stems = [] {
        std::vector<std::string> list{"timeouts"};
        for (const EventInfo& event : event_table) {
            if (is_map_event(event.event)) list.push_back(std::string(event.name) + "_count");
        }
        return list;
    }();
    return stems;
}

bool is_reserved_field(std::string_view name) {
    return name.empty() || name == "passed" || name == error_column || name == combination_column ||
           name == total_column || std::ranges::count(summary_field_names(), name) > 0;
}

}  // namespace pmsim
