#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "core/in_place.hpp"
#include "core/text.hpp"
#include "formats/hltas/hltas.hpp"
#include "formats/hltas/line_parsers.hpp"
#include "formats/hltas/words.hpp"
#include "formats/text/files.hpp"
#include "formats/text/utf8.hpp"

namespace pmsim {
namespace hltas {
namespace {

/// Reads a script's lines, and notes what Bunnymod XT would refuse in them.
class Lines {
public:
    Lines(std::string_view text, std::string_view file)
        : rest_(text.substr(byte_order_mark_size(text, file))), file_(file), has_mark_(rest_.size() < text.size()) {}

    [[nodiscard]] bool has_more() const { return !rest_.empty(); }
    [[nodiscard]] bool has_only_space_left() const {
        return rest_.find_first_not_of(" \t\r\n") == std::string_view::npos;
    }
    [[nodiscard]] std::uint32_t number() const { return number_; }
    [[nodiscard]] bool had_line_end() const { return had_line_end_; }
    [[nodiscard]] const std::vector<std::string>& objections() const { return objections_; }

    /// Each fault is named once, at its first line.
    void object_to(std::string_view fault) {
        if (!faults_.insert(fault).second) return;
        objections_.push_back(fmt::format("{}: line {}: Bunnymod XT refuses {}", file_, number_, fault));
    }

    Scanner next() {
        ++number_;
        std::string_view line = rest_.substr(0, rest_.find('\n'));
        had_line_end_ = line.size() < rest_.size();
        rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
        if (line.ends_with('\r')) line.remove_suffix(1);
        if (line.find('\r') != std::string_view::npos)
            throw Error("expected lines that end in LF or CR LF, found a lone CR");
        if (has_mark_) object_to("a byte-order mark");
        if (std::ranges::none_of(line, [](unsigned char byte) { return byte > 127; })) return Scanner(line);
        mended_line_ = mended_utf8(line);
        if (mended_line_ != line) object_to("text that is not UTF-8");
        return Scanner(mended_line_);
    }

private:
    std::string_view rest_;
    std::string_view file_;
    bool has_mark_;
    std::uint32_t number_ = 0;
    bool had_line_end_ = false;
    std::string mended_line_;
    std::set<std::string_view> faults_;
    std::vector<std::string> objections_;
};

constexpr std::string_view trailing_space = "a space at the end of a line";

bool ends_in_space(const Scanner& line) { return line.rest().ends_with(' ') || line.rest().ends_with('\t'); }

void parse_version(Scanner line) {
    line.expect("version", "'version 1' as the first line");
    line.expect_gap("1");
    if (trimmed(line.rest()) == "1") return;
    const bool is_higher = !line.is_blank() && line.rest().front() >= '2' && line.rest().front() <= '9';
    line.fail(is_higher ? "1; this version is too high" : "1, with nothing after it");
}

/// The game skips whatever follows a property's numbers. Only a fraction or a letter is surely a slip.
void expect_end_of_numbers(Scanner line) {
    if (!line.take_gap() && !line.take("//")) line.expect_end();
}

void parse_property(Scanner line, ScriptHeader& header) {
    const Scanner start = line;
    const std::string_view name = line.take_name();
    if (name.empty() || name == "frames" || !line.take_gap())
        start.fail("a property and its value, or a line that is exactly 'frames'");
    if (const auto* text = std::ranges::find(text_properties, name, &TextProperty::name);
        text != text_properties.end()) {
        header.*text->member = line.rest();
    } else if (name == "hlstrafe_version") {
        header.hlstrafe_version = line.count("a version");
        expect_end_of_numbers(line);
    } else if (name == "seed") {
        const auto shared = line.integer<std::uint32_t>("a seed from 0 to 4294967295");
        line.expect_gap("a second seed");
        header.seeds = {shared, line.integer<std::int64_t>("a second seed that fits 64 bits")};
        expect_end_of_numbers(line);
    }
}

ScriptHeader parse_header(Lines& lines) {
    const Scanner first = lines.next();
    parse_version(first);
    if (ends_in_space(first)) lines.object_to(trailing_space);
    ScriptHeader header;
    while (lines.has_more()) {
        const Scanner line = lines.next();
        if (line.rest().starts_with("frames") && trimmed(line.rest()) == "frames") {
            if (!lines.had_line_end()) throw Error("expected a line end after 'frames'");
            if (ends_in_space(line)) lines.object_to(trailing_space);
            return header;
        }
        if (!line.is_blank()) {
            parse_property(line, header);
        } else if (!line.rest().empty()) {
            lines.object_to("a line of spaces in the header");
        }
    }
    throw Error("expected the line 'frames', found the end of the file");
}

ScriptLine parse_body_line(Scanner line) {
    if (line.take("//")) return CommentLine{std::string(line.rest())};
    if (std::optional<ScriptLine> special = parse_special_line(line)) return std::move(*special);
    const std::string_view word = Scanner(line).take_name();
    if (!word.empty() && line.rest().find('|') == std::string_view::npos)
        throw Error("expected a frame bulk or a special line: " + unknown_name("word", word, special_line_names()));
    return parse_bulk(line);
}

/// Elsewhere a space at the end is part of a text, or is skipped.
bool must_end_without_space(const Scanner& text, const ScriptLine& line) {
    if (std::holds_alternative<Bulk>(line)) return std::ranges::count(text.rest(), '|') == 6;
    // There a space promises a tolerance.
    if (const auto* rule = std::get_if<ViewRule>(&line))
        return rule->kind <= ViewRule::Kind::yaw && text.rest().find("+-") == std::string_view::npos;
    return std::holds_alternative<ButtonsLine>(line);
}

void parse_body(Lines& lines, ParsedScript& parsed) {
    while (lines.has_more()) {
        Scanner text = lines.next();
        if (text.is_blank()) continue;
        text.take_gap();
        const ScriptLine line = parse_body_line(text);
        if (ends_in_space(text) && must_end_without_space(text, line) && !lines.has_only_space_left())
            lines.object_to(trailing_space);
        parsed.script.lines.push_back(line);
        parsed.line_numbers.push_back(lines.number());
    }
}

}  // namespace
}  // namespace hltas

ParsedScript parse_script(std::string_view text, std::string_view file) {
    hltas::Lines lines(text, file);
    try {
        ParsedScript parsed{{hltas::parse_header(lines)}};
        hltas::parse_body(lines, parsed);
        parsed.objections = lines.objections();
        return parsed;
    } catch (const Error& error) {
        throw Error(fmt::format("{}: line {}: {}", file, lines.number(), error.what()));
    }
}

std::shared_ptr<const ScriptPlan> load_script(const std::filesystem::path& file) {
    ParsedScript parsed = parse_script(read_bytes(file), display_name(file));
    return in_place(display_name(file), [&] {
        return std::make_shared<const ScriptPlan>(
            std::move(parsed.script),
            ScriptSource{file.string(), std::move(parsed.line_numbers), std::move(parsed.objections)});
    });
}

}  // namespace pmsim
