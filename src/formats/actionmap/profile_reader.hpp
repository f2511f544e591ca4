#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "input/keys/action_profile.hpp"

namespace pmsim {

struct ProfileFile {
    ActionProfile profile;
    std::vector<std::string> warnings;  ///< What was skipped.
};

// Each throws an `Error` that names the file and the line.
/// A CryEngine `defaultProfile.xml`.
ProfileFile load_profile(const std::filesystem::path& file);
ProfileFile parse_profile(std::string_view text, std::string_view name);
/// The names in a game's `GameActions.actions`, in lower case.
std::vector<std::string> parse_action_list(std::string_view text, std::string_view name);

/// The flags that are set, by a profile's names: "onPress|onHold|holdRepeatDelay=0.15".
std::string describe(const BindingFlags& flags);

}  // namespace pmsim
