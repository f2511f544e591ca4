#pragma once

#include <cmath>
#include <random>
#include <string>
#include <vector>

#include "pmsim/sim/scenario.hpp"

#include "math/arithmetic.hpp"
#include "support/scenarios.hpp"
#include "world/world.hpp"

namespace pmsim::test {

/// Worlds and input that are the same on every machine for one seed, in an engine's own lengths.
class RandomPlay {
public:
    RandomPlay(const EngineInfo& engine, unsigned seed) : engine_(&engine), bits_(seed) {}

    /// A walled room, cluttered with boxes, wedges, rocks, a ladder, water and a push field that acts once.
    WorldParts room() {
        WorldParts parts;
        for (const Box64& side : {Box64{{-300, -300, -64}, {300, 300, 0}}, Box64{{-300, -300, 0}, {-200, 300, 900}},
                                  Box64{{200, -300, 0}, {300, 300, 900}}, Box64{{-300, -300, 0}, {300, -200, 900}},
                                  Box64{{-300, 200, 0}, {300, 300, 900}}}) {
            parts.solids.push_back({{"room", make_box({scaled(side.mins), scaled(side.maxs)})}});
        }
        for (int i = 0; i < 14; ++i) parts.solids.push_back({{std::to_string(i), shape()}});
        parts.ladders.push_back({{"ladder", make_box(bounds())}});
        parts.liquids.push_back({{"pool", make_box(grown(bounds(), scaled({32, 32, 32})))}});
        if (engine_->has(Feature::push_fields))
            parts.triggers.push_back({{"pad", make_box(bounds())}, Trigger::Kind::push, {0, 0, 300}, true});
        return parts;
    }

    /// A solid that no player in the room comes near.
    Solid distant_solid() {
        const Vec3d offset = scaled({between(1000, 9000) * (one_in(2) ? 1 : -1), between(-9000, 9000), 0});
        return {{"distant", make_wedge(shifted(bounds(), offset), Direction::plus_y)}};
    }

    /// A player who is dropped into the middle of `parts`. It has no input of its own.
    [[nodiscard]] Scenario scenario(WorldParts parts) const {
        Scenario scenario = scenario_from(R"({"engine": ")" + std::string(engine_->name) + "\"}");
        scenario.setup.world = std::make_shared<const World>(std::move(parts));
        scenario.setup.player.origin = engine_->standing_origin(scenario.setup, scaled({0, 0, 170}));
        return scenario;
    }

    /// Keys held for a few frames at a time, with a wandering view.
    std::vector<Command> commands(const Scenario& scenario, std::size_t count) {
        std::vector<Command> played;
        Command command{.msec = static_cast<int>(scenario.setup.timing.length_ms),
                        .length_ms = scenario.setup.timing.length_ms};
        while (played.size() < count) {
            if (one_in(12)) press_keys(command);
            if (one_in(60)) command.view = {narrow(between(-60, 60)), narrow(between(0, 360))};
            played.push_back(command);
        }
        return played;
    }

    std::size_t below(std::size_t limit) { return bits_() % limit; }

    /// Within `reach` Quake units of the room's middle line, and from its floor up to `height`.
    Vec3d point(double reach, double height) {
        return scaled({between(-reach, reach), between(-reach, reach), between(0, height)});
    }

    [[nodiscard]] Vec3d scaled(const Vec3d& quake_units) const { return quake_units * engine_->map_scale; }

private:
    double between(double low, double high) { return low + (high - low) * static_cast<double>(bits_()) * 0x1p-32; }

    bool one_in(unsigned count) { return bits_() % count == 0; }

    Box64 bounds() {
        const Vec3d middle = point(190, 40);
        return grown({middle, middle}, scaled({between(8, 60), between(8, 60), between(4, 50)}));
    }

    Shape shape() {
        const Box64 box = bounds();
        if (one_in(3)) return make_box(box);
        if (one_in(2)) return make_wedge(box, static_cast<Direction>(bits_() % 4));
        std::vector<Vec3d> corners(6, box.mins);
        for (Vec3d& corner : corners) corner += point(60, 100);
        return make_convex_hull(corners);
    }

    void press_keys(Command& command) {
        command.buttons = {};
        for (const Button button : {Button::jump, Button::duck, Button::use, Button::run, Button::moveright})
            command.buttons.set(button, one_in(4));
        for (const Button button : {Button::speed, Button::walk})
            command.buttons.set(button, engine_->buttons.has(button) && one_in(3));
        command.buttons.set(Button::forward, !one_in(5));
        command.forwardmove = command.buttons.has(Button::forward) ? engine_->full_move : 0;
        command.sidemove = command.buttons.has(Button::moveright) ? engine_->full_move : 0;
    }

    const EngineInfo* engine_;
    std::mt19937 bits_;
};

}  // namespace pmsim::test
