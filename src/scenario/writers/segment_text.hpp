#pragma once

#include <span>
#include <string>
#include <string_view>

#include "pmsim/core/command.hpp"
#include "pmsim/engines/engine_info.hpp"

// A command as the members of a segment, each after ", ".
namespace pmsim::usercmds {

/// These read back to the same bits. The sign of a zero can decide which way an angle points, so it is kept.
std::string exact(double value);
std::string exact(float value);

template <class Vector>
std::string exact_vector(const Vector& vector) {
    return "[" + exact(vector.x) + ", " + exact(vector.y) + ", " + exact(vector.z) + "]";
}

std::string member(std::string_view key, std::string_view value);

/// These are empty if the value is.
std::string object_member(std::string_view key, std::string_view members);
std::string names_member(std::string_view key, std::span<const std::string_view> names);
std::string buttons_member(std::string_view key, Buttons buttons);
std::string nonzero_member(std::string_view key, float value);

/// The moves, the buttons and the whole view, so that a segment leans on none before it.
std::string held_members(const Command& command, const EngineInfo& engine);

std::string effect_members(const Effects& effects, const EngineInfo& engine);

}  // namespace pmsim::usercmds
