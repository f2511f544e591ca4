#pragma once

#include "engines/goldsrc/entities/scene.hpp"

namespace pmsim::goldsrc {

/// The player touches a solid or a trigger.
void touch(Scene& scene, EntitySlot slot);

/// The player touches each trigger that it is in: the map's, and then the scenario's own.
void walk_triggers(Scene& scene);
/// The same for a crate or a breakable.
void walk_triggers(Scene& scene, Entity& body);
/// Call it before a trigger is switched, since a walk that is under way goes on by the list as it was.
void note_next_trigger(Scene& scene);

/// After a teleport, which has given the player these angles for the rest of the frame.
void fix_view(Scene& scene, const View& angles);

}  // namespace pmsim::goldsrc
