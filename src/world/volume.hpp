#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pmsim/core/command.hpp"
#include "pmsim/core/flags.hpp"

#include "world/hull.hpp"
#include "world/shape.hpp"
#include "world/slot.hpp"

namespace pmsim {

enum class Owner : std::uint8_t { scenario, map_world, map_entity };

/// A region of the world: a shape, or a model of a compiled map. For a model, `shape` holds only its stored bounds.
struct Volume {
    std::string name;
    Shape shape;
    std::shared_ptr<const CompiledModel> model;
    /// The hulls that a `.map`'s compiler would put the shape in. An engine without hulls goes by the standing one.
    Flags<Hull> hulls{Hull::point, Hull::standing, Hull::ducked, Hull::large};
    /// The planes that a hull does not move out by the player's box, as ascending positions in the shape's full list.
    std::vector<std::uint16_t> unmoved_planes;
    Owner owner = Owner::scenario;
    std::uint32_t site = 0;  ///< For a part of a map, the place of its entity in the file.

    [[nodiscard]] bool meets_player() const { return hulls.has(Hull::standing) || hulls.has(Hull::ducked); }
};

struct Solid : Volume {
    std::optional<Vec3> conveyor;
    bool slick = false;
};

struct Liquid : Volume {
    Contents contents = Contents::water;
};

struct Ladder : Volume {};

struct Wires;

struct Trigger : Volume {
    /// A `sensor` does nothing but fire its outputs.
    enum class Kind : std::uint8_t { push, teleport, gravity, friction, sensor };

    Kind kind = Kind::push;
    Vec3 velocity;                ///< push
    bool once = false;            ///< push, sensor
    Vec3 destination;             ///< teleport: where the feet go
    std::optional<View> angles;   ///< teleport
    float scale = 1;              ///< gravity, friction
    std::optional<Vec3> gravity;  ///< gravity: a vector in place of `scale`
    /// It is one more brush of the trigger before it in the list. Together they fire once in a step.
    bool continues = false;
    /// teleport: the player keeps the offset from this point, as one from the destination.
    std::optional<Vec3> landmark;
    Slot<Wires> wires;  ///< With none, it acts on any player and has no outputs.

    // `World` works these out.
    Slot<Trigger> last_brush;       ///< Of the trigger that it belongs to.
    std::uint32_t once_number = 0;  ///< Of that trigger, counted from 0 among those that act once.
};

}  // namespace pmsim
