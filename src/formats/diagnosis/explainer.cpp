#include "pmsim/formats/explainer.hpp"

#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "pmsim/core/text.hpp"

#include "core/names.hpp"
#include "formats/diagnosis/layout.hpp"
#include "math/arithmetic.hpp"

namespace pmsim {
namespace {

std::string vector_text(const Vec3& vector) {
    return fmt::format("({}, {}, {})", to_text(vector.x), to_text(vector.y), to_text(vector.z));
}

std::string heading_of(const Command& command, const Frame& row) {
    std::vector<std::string> parts{"time " + to_text(row.time), "msec " + to_text(row.msec)};
    for (const auto& [name, value] : {std::pair{"forwardmove", command.forwardmove},
                                      {"sidemove", command.sidemove},
                                      {"upmove", command.upmove},
                                      {"pitch", command.view.pitch},
                                      {"yaw", command.view.yaw},
                                      {"roll", command.roll}}) {
        if (value != 0) parts.push_back(fmt::format("{} {}", name, to_text(value)));
    }
    for (const std::string_view name : held_names(command.buttons)) parts.push_back(fmt::format("+{}", name));
    return fmt::format("frame {}: {}\n", row.number, fmt::join(parts, ", "));
}

std::string outcome_of(const Frame& row) {
    std::string text = row.on_ground ? "ends on the ground" : "ends off the ground";
    if (!row.ground.empty()) text += " " + in_quotes(row.ground);
    std::vector<std::string_view> events;
    for (const EventInfo& event : event_table) {
        if (row.events.has(event.event)) events.push_back(event.name);
    }
    return events.empty() ? text : fmt::format("{}; events: {}", text, fmt::join(events, ", "));
}

}  // namespace

void Explainer::begin(const Frame& row) {
    stages_ = {{"before", row.origin, row.velocity}};
    impacts_.clear();
}

void Explainer::stage(std::string_view name, const Vec3& origin, const Vec3& velocity) {
    stages_.push_back({std::string(name), origin, velocity, std::exchange(impacts_, {})});
}

void Explainer::impact(std::string_view solid, const Vec3& normal, const Vec3& before, const Vec3& after) {
    impacts_ += fmt::format("  hit {}, normal {}: speed lost {}, velocity {} -> {}\n",
                            solid.empty() ? "a plane" : "a plane of " + in_quotes(solid), vector_text(normal),
                            to_text(narrow(length(widen(before)) - length(widen(after)))), vector_text(before),
                            vector_text(after));
}

std::string Explainer::text(const Command& command, const Frame& row) const {
    std::vector<Stage> stages = stages_;
    if (command.effects != nullptr && command.effects->boost) {
        stages.insert(stages.begin() + 1, {"boost", stages[0].origin, stages[0].velocity + *command.effects->boost});
    }
    stages.push_back({"after", row.origin, row.velocity, impacts_});

    diagnosis::Grid grid{{"stage", "vx", "vy", "vz", "speed", "x", "y", "z"}};
    for (const auto& [name, origin, velocity, impacts] : stages) {
        grid.push_back({name});
        const float level_speed = narrow(length(level(widen(velocity))));
        for (const float value : {velocity.x, velocity.y, velocity.z, level_speed, origin.x, origin.y, origin.z}) {
            grid.back().push_back(to_text(value));
        }
    }
    const std::string table = diagnosis::aligned(grid);
    const std::vector<std::string_view> lines = split(table, '\n');
    std::string body = fmt::format("{}\n", lines[0]);
    for (std::size_t i = 0; i < stages.size(); ++i) body += fmt::format("{}\n{}", lines[i + 1], stages[i].impacts);
    return heading_of(command, row) + diagnosis::indented(body + outcome_of(row), "  ");
}

}  // namespace pmsim
