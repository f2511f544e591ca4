#include <array>

#include "input/keys/key_events.hpp"

namespace pmsim {
namespace {

struct MovedKey {
    Layout layout;
    std::string_view letter;
    std::string_view place;
};

constexpr auto moved_keys = std::to_array<MovedKey>({
    {Layout::azerty, "a", "q"},
    {Layout::azerty, "q", "a"},
    {Layout::azerty, "z", "w"},
    {Layout::azerty, "w", "z"},
    {Layout::azerty, "m", "semicolon"},
    {Layout::azerty, "semicolon", "comma"},
    {Layout::azerty, "comma", "m"},
    {Layout::qwertz, "y", "z"},
    {Layout::qwertz, "z", "y"},
});

}  // namespace

std::string_view place_of_key(Layout layout, std::string_view key) {
    for (const MovedKey& moved : moved_keys) {
        if (moved.layout == layout && moved.letter == key) return moved.place;
    }
    return key;
}

bool is_mouse_axis(std::string_view key) { return key == "maxis_x" || key == "maxis_y"; }

}  // namespace pmsim
