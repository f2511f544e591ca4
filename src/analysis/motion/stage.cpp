#include "analysis/motion/stage.hpp"

#include <utility>

#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "formats/text/json.hpp"
#include "scenario/map/map.hpp"

namespace pmsim {
namespace {

Scenario stage_at(const Vec3& origin, const EngineInfo& engine, const Values& cvars, const std::filesystem::path& file,
                  std::vector<Override> settings) {
    Json stage{
        {"engine", engine.name}, {"entities", "frozen"}, {"player", {{"origin", {origin.x, origin.y, origin.z}}}}};
    if (const std::optional<double> gravity = cvars.number("sv_gravity")) stage["cvars"]["sv_gravity"] = *gravity;
    return ScenarioSource(file, json_text(stage), std::move(settings)).build();
}

}  // namespace

Scenario stage_for(const Recording& recording, const std::filesystem::path& file, std::vector<Override> settings) {
    for (Override& setting : settings) {
        if (equal_ignoring_case(setting.path, "map"))
            setting.value = map_for(recording.map_name, setting.value).string();
    }
    return stage_at(recording.states.front().origin, *recording.engine, recording.cvars, file, std::move(settings));
}

Scenario stage_for(const EngineInfo& engine, const std::filesystem::path& file, std::vector<Override> settings) {
    return stage_at({}, engine, {}, file, std::move(settings));
}

}  // namespace pmsim
