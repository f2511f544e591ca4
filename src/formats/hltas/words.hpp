#pragma once

#include <array>
#include <string_view>

#include "input/script/script.hpp"

// The spellings that the parser and the writer share.
namespace pmsim::hltas {

/// In the order of `ChangeLine::What`.
inline constexpr std::array<std::string_view, 4> change_names{"yaw", "pitch", "target_yaw", "target_yaw_offset"};

/// In the order of `OverrideLine::What`.
inline constexpr std::array<std::string_view, 4> override_names{"target_yaw_override", "pitch_override",
                                                                "render_yaw_override", "render_pitch_override"};

struct TextProperty {
    std::string_view name;
    std::optional<std::string> ScriptHeader::* member;
};

inline constexpr auto text_properties = std::to_array<TextProperty>({
    {"demo", &ScriptHeader::demo},
    {"save", &ScriptHeader::save},
    {"frametime0ms", &ScriptHeader::frametime0ms},
    {"load_command", &ScriptHeader::load_command},
});

/// A key is one of the command's buttons, or else a flag of the bulk.
struct KeySlot {
    char letter;
    Button button = Button::jump;
    bool Bulk::* flag = nullptr;
};
using KeySlots = std::array<KeySlot, 6>;

inline constexpr KeySlots move_slots{{{'f', Button::forward},
                                      {'l', Button::moveleft},
                                      {'r', Button::moveright},
                                      {'b', Button::back},
                                      {.letter = 'u', .flag = &Bulk::up},
                                      {.letter = 'd', .flag = &Bulk::down}}};
inline constexpr KeySlots action_slots{{{'j', Button::jump},
                                        {'d', Button::duck},
                                        {'u', Button::use},
                                        {'1', Button::attack},
                                        {.letter = '2', .flag = &Bulk::attack2},
                                        {.letter = 'r', .flag = &Bulk::reload}}};

constexpr char capital(char letter) { return static_cast<char>(letter - 'a' + 'A'); }

}  // namespace pmsim::hltas
