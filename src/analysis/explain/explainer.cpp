#include "analysis/explain/explainer.hpp"

#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/names.hpp"
#include "core/text.hpp"
#include "formats/text/plain_text.hpp"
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

std::string_view cause_text(Cause cause) {
    switch (cause) {
        case Cause::head_on: return "stopped: it met the plane head on, and only the speed along a plane is kept";
        case Cause::crease: return "turned: it is between two planes, and keeps only the speed along their crease";
        case Cause::wedged: return "stopped: it is between two planes, and has no speed along a crease of theirs";
        case Cause::corner: return "stopped: three or more planes leave no way on";
        case Cause::turned_back: return "stopped: the planes would turn it back against the way that it was going";
        case Cause::no_progress: return "stopped: every sweep was blocked at its start, so the move got nowhere";
        case Cause::too_many_planes: return "stopped: it met more planes than one move may";
        case Cause::trapped: return "stopped: the move is trapped inside a solid";
        case Cause::ends_in_solid: return "stopped: the sweep was clear, but by rounding its end is inside a solid";
        case Cause::too_slow: return "stopped: on the ground, a speed under 1 counts as none";
        case Cause::body_rests: return "stopped: a dead body rests where it meets a floor";
    }
    return {};
}

}  // namespace

void Explainer::begin(const Frame& row) {
    stages_ = {{"before", row.origin, row.velocity}};
    remarks_.clear();
}

void Explainer::stage(std::string_view name, const Vec3& origin, const Vec3& velocity) {
    stages_.push_back({std::string(name), origin, velocity, std::exchange(remarks_, {})});
}

void Explainer::impact(std::string_view solid, const Vec3& normal, const Vec3& before, const Vec3& after) {
    remarks_ += fmt::format("  hit {}, normal {}: speed lost {}, velocity {} -> {}\n",
                            solid.empty() ? "a plane" : "a plane of " + in_quotes(solid), vector_text(normal),
                            to_text(narrow(length(widen(before)) - length(widen(after)))), vector_text(before),
                            vector_text(after));
}

void Explainer::cause(Cause cause, std::string_view solid) {
    remarks_ += fmt::format("  {}{}\n", cause_text(cause), solid.empty() ? "" : ", " + in_quotes(solid));
}

void Explainer::acceleration(const Acceleration& push) {
    if (push.wished_speed == 0) return;
    const std::string cap = push.limit != push.wished_speed ? ", capped at " + to_text(push.limit) : "";
    remarks_ += fmt::format("  wished direction {}, wished speed {}{}: room {}, gain {} of at most {}\n",
                            vector_text(push.direction + Vec3{}), to_text(push.wished_speed), cap, to_text(push.room),
                            to_text(push.room > 0 ? std::min(push.room, push.most) : 0), to_text(push.most));
}

void Explainer::deed(std::string_view sentence) { remarks_ += fmt::format("  {}\n", sentence); }

std::string Explainer::text(const Command& command, const Frame& row) const {
    std::vector<Stage> stages{stages_.front()};
    if (const Effects* effects = command.effects) {
        const Vec3 origin = effects->origin.value_or(stages[0].origin);
        const Vec3 velocity = effects->velocity.value_or(stages[0].velocity);
        if (effects->origin || effects->velocity) stages.push_back({"placed", origin, velocity});
        if (effects->boost) stages.push_back({"boost", origin, velocity + *effects->boost});
    }
    stages.insert(stages.end(), stages_.begin() + 1, stages_.end());
    stages.push_back({"after", row.origin, row.velocity, remarks_});

    plain_text::Grid grid{{"stage", "vx", "vy", "vz", "speed", "x", "y", "z"}};
    for (const auto& [name, origin, velocity, remarks] : stages) {
        grid.push_back({name});
        const float level_speed = narrow(length(level(widen(velocity))));
        for (const float value : {velocity.x, velocity.y, velocity.z, level_speed, origin.x, origin.y, origin.z}) {
            grid.back().push_back(to_text(value));
        }
    }
    const std::string table = plain_text::aligned(grid);
    const std::vector<std::string_view> lines = split(table, '\n');
    std::string body = fmt::format("{}\n", lines[0]);
    for (std::size_t i = 0; i < stages.size(); ++i) body += fmt::format("{}\n{}", lines[i + 1], stages[i].remarks);
    return heading_of(command, row) + plain_text::indented(body + outcome_of(row), "  ");
}

}  // namespace pmsim
