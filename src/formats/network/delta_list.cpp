#include "formats/network/delta_list.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "core/text.hpp"
#include "formats/text/files.hpp"

namespace pmsim {
namespace {

constexpr std::string_view delta_spaces = " \t\n\v\f\r";
constexpr std::string_view delta_marks = "{}(),|";

constexpr std::array<std::string_view, 8> delta_type_names{
    "DT_BYTE", "DT_SHORT", "DT_FLOAT", "DT_INTEGER", "DT_ANGLE", "DT_TIMEWINDOW_8", "DT_TIMEWINDOW_BIG", "DT_STRING"};

/// Always stands at a word or a mark, or at the end.
class Words {
public:
    Words(std::string_view text, std::string_view file) : rest_(text), file_(file) { advance(); }

    [[nodiscard]] bool at_end() const { return word_.empty(); }
    [[nodiscard]] std::size_t line() const { return line_; }

    bool accept(std::string_view word) {
        if (!equal_ignoring_case(word_, word)) return false;
        advance();
        return true;
    }

    void expect(std::string_view word) {
        if (!accept(word)) expected(in_quotes(word));
    }

    std::string name(std::string_view wanted) {
        if (at_end() || delta_marks.find(word_.front()) != std::string_view::npos) expected(wanted);
        std::string word(word_);
        advance();
        return word;
    }

    template <class IsValid>
    float number(std::string_view wanted, IsValid is_valid) {
        // The engine stops reading at the suffix of a C literal, as in 1.0f.
        const bool has_suffix = word_.ends_with('f') || word_.ends_with('F');
        const std::optional<double> value = parse_number(word_.substr(0, word_.size() - (has_suffix ? 1 : 0)));
        if (!value || std::abs(*value) > std::numeric_limits<float>::max() || !is_valid(static_cast<float>(*value)))
            expected(wanted);
        advance();
        return static_cast<float>(*value);
    }

    [[noreturn]] void expected(std::string_view wanted) const {
        throw Error(fmt::format("{}: line {}: expected {}, found {}", file_, line_, wanted,
                                at_end() ? "the end of the file" : in_quotes(printable(word_.substr(0, 64)))));
    }

private:
    std::string_view take(std::size_t size) {
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    [[nodiscard]] bool word_ends_at(std::size_t position) const {
        return position == rest_.size() || delta_spaces.find(rest_[position]) != std::string_view::npos ||
               delta_marks.find(rest_[position]) != std::string_view::npos || rest_.substr(position).starts_with("//");
    }

    void advance() {
        std::size_t line = line_;
        while (true) {
            line += static_cast<std::size_t>(std::ranges::count(take(rest_.find_first_not_of(delta_spaces)), '\n'));
            if (!rest_.starts_with("//")) break;
            take(rest_.find_first_of("\r\n"));
        }
        std::size_t size = 0;
        while (!word_ends_at(size)) ++size;
        word_ = take(std::max<std::size_t>(size, 1));
        // A file that is cut short is blamed on its last word.
        if (!at_end()) line_ = line;
    }

    std::string_view rest_;
    std::string_view file_;
    std::string_view word_;
    std::size_t line_ = 1;
};

/// Nothing for the types that hold neither a float nor an angle.
std::optional<Encoding::Type> parse_type(Words& words) {
    bool is_signed = words.accept("DT_SIGNED");
    if (is_signed) words.expect("|");
    const auto type = std::ranges::find_if(delta_type_names, [&](std::string_view name) { return words.accept(name); });
    if (type == delta_type_names.end()) words.expected(alternatives(delta_type_names));
    if (!is_signed && words.accept("|")) {
        words.expect("DT_SIGNED");
        is_signed = true;
    }
    if (*type == "DT_ANGLE") return Encoding::Type::angle;
    if (*type == "DT_FLOAT") return is_signed ? Encoding::Type::signed_float : Encoding::Type::unsigned_float;
    return std::nullopt;
}

DeltaField parse_field(Words& words) {
    DeltaField field{.line = words.line()};
    const bool has_post = words.accept("DEFINE_DELTA_POST");
    if (!has_post && !words.accept("DEFINE_DELTA")) words.expected("DEFINE_DELTA, DEFINE_DELTA_POST or '}'");
    words.expect("(");
    field.name = words.name("a field's name");
    words.expect(",");
    const std::optional<Encoding::Type> type = parse_type(words);
    words.expect(",");
    const float bits = words.number("a whole number of bits from 1 to 32", [](float count) {
        return count >= 1 && count <= 32 && count == std::floor(count);
    });
    words.expect(",");
    const float pre = words.number("a multiplier of 0 or more", [](float factor) { return factor >= 0; });
    if (has_post) words.expect(",");
    const float post = has_post ? words.number("a multiplier", [](float) { return true; }) : 1;
    words.expect(")");
    // Half-Life's own file leaves some of these out.
    words.accept(",");
    // A multiplier of 0 is a fault only in a field that is used.
    if (type && pre > 0) field.encoding = Encoding{*type, static_cast<int>(bits), pre, post};
    return field;
}

DeltaStructure parse_structure(Words& words) {
    DeltaStructure structure{words.name("a structure's name")};
    if (words.accept("gamedll") || words.accept("clientdll")) {
        words.name("a function's name");
    } else if (!words.accept("none")) {
        words.expected("none, gamedll or clientdll");
    }
    words.expect("{");
    while (!words.accept("}")) structure.fields.push_back(parse_field(words));
    return structure;
}

}  // namespace

std::vector<DeltaStructure> parse_delta_list(std::string_view text, std::string_view file) {
    Words words(text, file);
    std::vector<DeltaStructure> structures;
    do {
        structures.push_back(parse_structure(words));
    } while (!words.at_end());
    return structures;
}

std::vector<DeltaStructure> load_delta_list(const std::filesystem::path& file) {
    return parse_delta_list(read_text(file), display_name(file));
}

}  // namespace pmsim
