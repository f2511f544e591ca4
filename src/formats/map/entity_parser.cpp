#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"
#include "formats/binary.hpp"
#include "formats/map/entity.hpp"

namespace pmsim::maps {
namespace {

constexpr bool is_space(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

constexpr bool is_mark(char letter) { return std::string_view("(){}[]\"").find(letter) != std::string_view::npos; }

/// Always stands at the start of a token, or at the end.
class Tokens {
public:
    explicit Tokens(std::string_view text) : rest_(text) { take(0); }

    [[nodiscard]] std::size_t line() const { return line_; }
    [[nodiscard]] bool at_end() const { return rest_.empty(); }
    [[nodiscard]] bool at(std::string_view start) const { return rest_.starts_with(start); }

    bool accept(std::string_view mark) {
        if (!at(mark)) return false;
        take(mark.size());
        return true;
    }

    void expect(std::string_view mark) {
        if (!accept(mark)) expected(in_quotes(mark));
    }

    /// There are no escapes: a Windows path may end in a backslash.
    std::string_view quoted(std::string_view wanted) {
        if (!at("\"")) expected(wanted);
        const std::size_t end = rest_.find('"', 1);
        if (end == std::string_view::npos) fail("a quote is never closed");
        return take(end + 1).substr(1, end - 1);
    }

    /// It may hold braces, as in `{FENCE`.
    std::string_view texture() { return at("\"") ? quoted("a texture") : take(word_size(is_space)); }

    double coordinate() {
        const std::optional<double> value = parse_number(word());
        if (!value) expected("a number");
        if (!is_within_limit(*value)) expected(fmt::format("a coordinate that is {}", within_limit_wanted));
        take(word().size());
        return *value;
    }

    /// Lenient, because editors write such things as `-1.#IND` for a texture that is seen edge on.
    void skip_numbers(int count) {
        for (int i = 0; i < count; ++i) {
            if (!at_number()) expected("a number");
            take(word().size());
        }
    }

    [[nodiscard]] bool at_number() const { return leading_number(word()).has_value(); }

    [[noreturn]] void fail(std::string_view message) const { throw Error(fmt::format("line {}: {}", line_, message)); }

    [[noreturn]] void expected(std::string_view wanted) const {
        const std::string_view next = rest_.substr(0, std::min<std::size_t>(word_size(is_space), 64));
        fail(fmt::format("expected {}, found {}", wanted,
                         at_end() ? "the end of the text" : in_quotes(printable(next))));
    }

private:
    [[nodiscard]] bool is_comment(std::size_t at) const {
        return rest_[at] == ';' || (rest_[at] == '/' && rest_.substr(at, 2) == "//");
    }

    template <class Ends>
    [[nodiscard]] std::size_t word_size(Ends ends) const {
        std::size_t size = 0;
        while (size < rest_.size() && !ends(rest_[size]) && !is_comment(size)) ++size;
        return size;
    }

    [[nodiscard]] std::string_view word() const {
        return rest_.substr(0, word_size([](char letter) { return is_space(letter) || is_mark(letter); }));
    }

    /// Also passes the space and comments that follow.
    std::string_view take(std::size_t size) {
        const std::string_view token = rest_.substr(0, size);
        while (size < rest_.size()) {
            if (is_space(rest_[size])) {
                ++size;
            } else if (is_comment(size)) {
                while (size < rest_.size() && rest_[size] != '\n' && rest_[size] != '\r') ++size;
            } else {
                break;
            }
        }
        line_ += static_cast<std::size_t>(std::ranges::count(rest_.substr(0, size), '\n'));
        rest_.remove_prefix(size);
        return token;
    }

    std::string_view rest_;
    std::size_t line_ = 1;
};

void skip_texture_placement(Tokens& tokens) {
    const bool is_valve_220 = tokens.at("[");
    for (int axis = 0; is_valve_220 && axis < 2; ++axis) {
        tokens.expect("[");
        tokens.skip_numbers(4);
        tokens.expect("]");
    }
    tokens.skip_numbers(is_valve_220 ? 3 : 5);
    // Quake II's contents, flags and value.
    if (tokens.at_number()) tokens.skip_numbers(3);
}

Face parse_face(Tokens& tokens) {
    Face face{tokens.line()};
    for (Vec3d& point : face.points) {
        tokens.expect("(");
        point = {tokens.coordinate(), tokens.coordinate(), tokens.coordinate()};
        tokens.expect(")");
    }
    face.texture = tokens.texture();
    skip_texture_placement(tokens);
    return face;
}

Brush parse_brush(Tokens& tokens) {
    Brush brush{tokens.line()};
    tokens.expect("{");
    if (tokens.at("patchDef") || tokens.at("brushDef"))
        tokens.fail("patchDef and brushDef blocks are Quake III's; expected the Valve 220 or the standard format");
    while (!tokens.accept("}")) {
        if (!tokens.at("(")) tokens.expected("a face or '}'");
        if (brush.faces.size() == limits::planes_in_shape)
            tokens.fail(fmt::format("the brush is past the limit of {} planes", limits::planes_in_shape));
        brush.faces.push_back(parse_face(tokens));
    }
    return brush;
}

}  // namespace

void refuse_vmf(std::string_view text) {
    Tokens tokens(text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0));
    if ((tokens.accept("versioninfo") || tokens.accept("world")) && tokens.at("{"))
        throw Error(std::string(vmf_advice));
}

std::vector<Entity> parse_entities(std::string_view text, Brushes brushes) {
    Tokens tokens(text);
    std::vector<Entity> entities;
    std::size_t brush_count = 0;
    refuse_vmf(text);
    if (tokens.at("Version")) tokens.fail("this is a Doom 3 map; expected the Valve 220 or the standard format");
    while (!tokens.at_end()) {
        if (entities.size() == limits::shapes)
            tokens.fail(fmt::format("the map is past the limit of {} entities", limits::shapes));
        Entity& entity = entities.emplace_back(Entity{tokens.line(), entities.size()});
        tokens.expect("{");
        while (!tokens.accept("}")) {
            if (brushes == Brushes::inline_text && tokens.at("{")) {
                if (++brush_count > limits::shapes)
                    tokens.fail(fmt::format("the map is past the limit of {} shapes", limits::shapes));
                entity.brushes.push_back(parse_brush(tokens));
            } else {
                if (entity.keys.size() == limits::keys_in_object)
                    tokens.fail(fmt::format("the entity is past the limit of {} keys", limits::keys_in_object));
                const std::string_view key = tokens.quoted("a key in quotes or '}'");
                entity.keys.emplace_back(key, tokens.quoted("a value in quotes"));
            }
        }
    }
    return entities;
}

}  // namespace pmsim::maps
