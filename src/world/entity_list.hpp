#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "world/layer.hpp"

namespace pmsim {

/// The shape of a brush entity, about its origin.
struct Model {
    /// `volumes` is one compiled model or the brushes of a `.map`, and `stored` the bounds that a compiler gives them.
    Model(std::vector<Volume> volumes, const Box& stored);

    [[nodiscard]] bool is_compiled() const { return !parts.empty() && parts.items().front().model; }

    Layer<Volume> parts;
    Box bounds;  ///< As the game has them: 1 larger on every side.
    Box reach;   ///< A player whose origin is outside it meets nothing of the model.
};

/// The classes that do something. The movers stand together, and so do the triggers.
enum class EntityClass : std::uint8_t {
    sliding_door,
    water,
    hinged_door,
    button,
    lever,
    lift,
    turning_lift,
    train,
    fan,
    pendulum,
    breakable,

    crate,
    wall,
    switched_wall,
    belt,
    transition,

    lift_field,
    push,
    teleport,
    gravity_zone,
    friction_zone,
    hurt,
    repeating_trigger,
    single_trigger,
    level_change,
    long_jump_item,

    counter,
    relay,
    starter,
    retargeter,
    manager,
    master,
    delay,  ///< No file has one: the game makes it to hold a use back.
    inert,  ///< It only has a name, a target and a place.
};

constexpr bool is_mover(EntityClass kind) { return kind <= EntityClass::breakable; }
constexpr bool is_trigger(EntityClass kind) {
    return kind >= EntityClass::lift_field && kind <= EntityClass::long_jump_item;
}

/// A text that a map uses as a name, or none. An empty text is a name like any other.
using EntityName = Slot<std::string>;

/// A name that a `multi_manager` fires.
struct Cue {
    EntityName name;
    float delay = 0;
};

/// An entity as its file has it. A missing number is 0, and each class has its own default for that.
struct MapEntity {
    std::uint32_t number = 0;  ///< Its place in the file, from 0.
    std::string classname;
    std::string label;  ///< Its `targetname`, fit to print.
    EntityClass kind = EntityClass::inert;
    std::shared_ptr<const Model> model;
    std::optional<std::int64_t> model_number;  ///< In a `.bsp`.
    bool is_solid = false;                     ///< At the start.
    Vec3 origin;
    Vec3 angles;
    Vec3 direction;  ///< That its angles give a slide, a belt or a push.

    EntityName name;
    EntityName target;
    EntityName killtarget;
    EntityName master;
    EntityName netname;
    EntityName message;
    EntityName landmark;
    EntityName new_target;
    bool has_global_state = false;
    std::vector<Cue> cues;  ///< In the order in which they are fired.

    std::int32_t spawnflags = 0;
    std::int32_t skin = 0;
    std::int32_t count = 0;
    std::int32_t damagetype = 0;
    std::int32_t material = 0;
    std::int32_t triggerstate = 0;
    float speed = 0;
    float wait = 0;
    float delay = 0;
    float lip = 0;
    float height = 0;
    float distance = 0;
    float rotation = 0;
    float dmg = 0;
    float health = 0;
    float healthvalue = 0;
    float fanfriction = 0;
    float damp = 0;
    float friction = 0;
    float buoyancy = 0;
    float gravity = 0;
    float modifier = 0;

    /// Such as "func_door 'gate'", or "func_door #12" without a name.
    [[nodiscard]] std::string title() const;
};

using EntitySlot = Slot<MapEntity>;

inline constexpr std::int32_t ladder_skin = -16;

/// The entities of a map that can take a part in a run, in the order of the file. A lift's field follows its lift.
class EntityList {
public:
    /// `names` are the texts of each `EntityName`, and `bounds` those that a compiler gives the world.
    EntityList(std::string file, std::vector<MapEntity> entities, std::vector<std::string> names, const Box& bounds);

    [[nodiscard]] std::span<const MapEntity> all() const { return entities_; }
    const MapEntity& operator[](EntitySlot slot) const { return entities_[slot.position()]; }

    /// None if the map never uses the text.
    [[nodiscard]] EntityName name_for(std::string_view text) const;
    [[nodiscard]] const std::string& text_of(EntityName name) const { return names_[name.position()]; }
    /// In order.
    [[nodiscard]] std::span<const EntitySlot> named(EntityName name) const;
    [[nodiscard]] std::span<const EntitySlot> crates() const { return crates_; }

    /// The one that a user means by a `targetname`, or by "#" and its number, or none. Of several it is the first that
    /// has a shape, or else the first that does something.
    [[nodiscard]] EntitySlot find(std::string_view text) const;

    /// All that an entity can reach while it is where the file has it, unturned.
    [[nodiscard]] const Box& home_of(EntitySlot slot) const { return homes_[slot.position()]; }
    [[nodiscard]] const BoxIndex& homes() const { return home_index_; }

    [[nodiscard]] const std::string& file() const { return file_; }
    /// As the game has them: 1 larger on every side.
    [[nodiscard]] const Box& world_bounds() const { return world_bounds_; }

private:
    std::string file_;
    std::vector<MapEntity> entities_;
    std::vector<std::string> names_;
    std::map<std::string, EntityName, std::less<>> names_by_text_;
    std::vector<std::vector<EntitySlot>> named_;
    std::vector<EntitySlot> crates_;
    std::vector<Box> homes_;
    BoxIndex home_index_;
    Box world_bounds_;
};

/// None unless the map is live.
inline std::span<const MapEntity> all_or_none(const std::shared_ptr<const EntityList>& list) {
    return list ? list->all() : std::span<const MapEntity>();
}

}  // namespace pmsim
