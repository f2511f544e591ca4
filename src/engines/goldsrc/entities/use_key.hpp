#pragma once

#include "engines/goldsrc/entities/scene.hpp"

namespace pmsim::goldsrc {

/// For a step in which the key is held. A crate answers in every such step, and the others only to a fresh press.
void press_use_key(Scene& scene, bool is_fresh);

}  // namespace pmsim::goldsrc
