#include <algorithm>

#include "input/keys/key_events.hpp"
#include "scenario/readers/readers.hpp"

namespace pmsim {
namespace {

void add_new_settings(Settings& all, const Settings& more) {
    for (const Setting& setting : more) {
        if (find_setting(all, setting.name) == nullptr) all.push_back(setting);
    }
}

}  // namespace

Settings merged(std::initializer_list<Settings> tables) {
    Settings all;
    for (const Settings& table : tables) add_new_settings(all, table);
    return all;
}

Settings of_every_engine(Settings EngineInfo::* table) {
    Settings all;
    for (const EngineInfo& engine : engines()) add_new_settings(all, engine.*table);
    return all;
}

Values read_engine_keys(const Node& object, Settings EngineInfo::* table, std::string_view prefix) {
    Values values;
    for (const auto& [key, node] : object.members()) {
        const std::string_view name = node.setting().name;
        const auto declares = [&](const EngineInfo& engine) { return find_setting(engine.*table, name) != nullptr; };
        if (const Setting* own = find_setting(object.engine().*table, name)) {
            node.as(*own).store(values, std::string(name));
        } else if (std::ranges::any_of(engines(), declares)) {
            node.reject(std::string(prefix).append(name));
        }
    }
    return values;
}

const Settings& cvar_keys() {
    static const Settings keys = merged({of_every_engine(&EngineInfo::cvars), key_cvars()});
    return keys;
}

Values read_cvars(const Node& object) {
    Values values = read_engine_keys(object, &EngineInfo::cvars, "cvars.");
    for (const auto& [key, node] : object.members()) {
        if (find_setting(key_cvars(), key) != nullptr) node.store(values, std::string(node.setting().name));
    }
    return values;
}

}  // namespace pmsim
