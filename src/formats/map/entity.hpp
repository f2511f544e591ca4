#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "pmsim/math/vector.hpp"

namespace pmsim::maps {

struct Face {
    std::size_t line = 0;
    std::array<Vec3d, 3> points;
    std::string_view texture;
};

struct Brush {
    std::size_t line = 0;
    std::vector<Face> faces;
};

/// Whether words that begin with `inf` or `nan` are numbers, as they are to C's `atof`.
enum class Words : std::uint8_t { may_be_numbers, are_zero };

/// It points into the text that it was read from. A missing key is empty, 0 or `0 0 0`.
struct Entity {
    std::size_t line = 0;
    std::size_t place = 0;  ///< Among the file's entities, from 0.
    std::vector<std::pair<std::string_view, std::string_view>> keys;
    std::vector<Brush> brushes;
    std::optional<Vec3d> hinge;  ///< The centre of its `ORIGIN` brush, scaled. It replaces `origin`.
    Words words = Words::may_be_numbers;

    /// When a key comes twice the last one counts.
    [[nodiscard]] std::optional<std::string_view> find(std::string_view key) const;
    [[nodiscard]] std::string_view text(std::string_view key) const { return find(key).value_or(""); }
    [[nodiscard]] std::string_view classname() const { return text("classname"); }
    [[nodiscard]] bool is_one_of(std::initializer_list<std::string_view> classes) const;

    // As in the game, a number ends where it stops making sense. One past the limit throws an `Error`.
    [[nodiscard]] float number(std::string_view key) const;
    [[nodiscard]] Vec3 vector(std::string_view key) const;
    [[nodiscard]] std::int32_t whole(std::string_view key) const;

    [[nodiscard]] bool has_flag(std::int32_t flag) const { return (whole("spawnflags") & flag) != 0; }
    /// Pitch, yaw and roll, from `angles` and the older `angle`, of which the later wins.
    [[nodiscard]] Vec3 angles() const;

    /// The number of its brush model, if it has one. Throws an `Error` unless that is one of the map's `count`.
    [[nodiscard]] std::optional<std::int64_t> model_number(std::int64_t count) const;

    [[noreturn]] void fail(std::string_view key, std::string_view wanted) const { fail(key, wanted, text(key)); }
    [[noreturn]] void fail(std::string_view key, std::string_view wanted, std::string_view found) const;
};

/// The game reads these itself, in any letter case, before it hands a key to the entity's class.
bool is_key_of_every_entity(std::string_view key);

/// The number that `text` starts with, as C's `atof` reads it in the C locale.
std::optional<double> leading_number(std::string_view text, Words words = Words::may_be_numbers);
/// The same for three that spaces part, and for C's `atoi`. What is no number is 0.
Vec3d leading_vector(std::string_view text, Words words);
std::int32_t leading_whole(std::string_view text);

enum class Brushes : std::uint8_t { none, inline_text };

/// The entities of a `.map`, or of a `.bsp`'s entity text. Throws an `Error` that names the line.
std::vector<Entity> parse_entities(std::string_view text, Brushes brushes);

inline constexpr std::string_view vmf_advice =
    "this is a Source map as its editor saves it (VMF), which does not say what is solid; use the compiled .bsp";

/// Throws an `Error` with `vmf_advice` for such a text.
void refuse_vmf(std::string_view text);

/// Takes out all that is in a layer which TrenchBroom does not hand to the compiler.
void drop_omitted_layers(std::vector<Entity>& entities);

}  // namespace pmsim::maps
