#pragma once

#include "formats/actionmap/xml_file.hpp"
#include "input/keys/action_profile.hpp"

namespace pmsim {

/// The inherited `flags`, with those that the element gives over them.
BindingFlags with_flags_of(const XmlFile& file, pugi::xml_node element, BindingFlags flags);

}  // namespace pmsim
