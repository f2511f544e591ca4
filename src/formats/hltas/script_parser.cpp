#include <algorithm>

#include <fmt/core.h>

#include "pmsim/core/error.hpp"
#include "pmsim/core/text.hpp"
#include "pmsim/formats/files.hpp"
#include "pmsim/formats/hltas.hpp"

#include "core/in_place.hpp"
#include "formats/hltas/line_parsers.hpp"
#include "formats/hltas/words.hpp"

namespace pmsim {
namespace hltas {
namespace {

class Lines {
public:
    explicit Lines(std::string_view text) : rest_(text) {}

    [[nodiscard]] bool has_more() const { return !rest_.empty(); }
    [[nodiscard]] std::size_t number() const { return number_; }
    [[nodiscard]] bool had_line_end() const { return had_line_end_; }

    Scanner next() {
        ++number_;
        std::string_view line = rest_.substr(0, rest_.find('\n'));
        had_line_end_ = line.size() < rest_.size();
        rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
        if (line.ends_with('\r')) line.remove_suffix(1);
        if (line.find('\r') != std::string_view::npos)
            throw Error("expected lines that end in LF or CR LF, found a lone CR");
        return Scanner(line);
    }

private:
    std::string_view rest_;
    std::size_t number_ = 0;
    bool had_line_end_ = false;
};

void parse_version(Scanner line) {
    line.expect("version", "'version 1' as the first line");
    line.expect_gap("1");
    if (line.rest() == "1") return;
    const bool is_higher = !line.is_blank() && line.rest().front() >= '2' && line.rest().front() <= '9';
    line.fail(is_higher ? "1; this version is too high" : "1, with nothing after it");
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
        line.expect_end();
    } else if (name == "seed") {
        const auto shared = line.integer<std::uint32_t>("a seed from 0 to 4294967295");
        line.expect_gap("a second seed");
        header.seeds = {shared, line.integer<std::int64_t>("a second seed that fits 64 bits")};
        line.expect_end();
    }
}

ScriptHeader parse_header(Lines& lines) {
    parse_version(lines.next());
    ScriptHeader header;
    while (lines.has_more()) {
        const Scanner line = lines.next();
        if (line.rest() == "frames") {
            if (!lines.had_line_end()) throw Error("expected a line end after 'frames'");
            return header;
        }
        if (!line.is_blank()) parse_property(line, header);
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

}  // namespace
}  // namespace hltas

ParsedScript parse_script(std::string_view text, std::string_view file) {
    hltas::Lines lines(text);
    try {
        ParsedScript parsed{{hltas::parse_header(lines)}};
        while (lines.has_more()) {
            hltas::Scanner line = lines.next();
            if (line.is_blank()) continue;
            line.take_gap();
            parsed.script.lines.push_back(hltas::parse_body_line(line));
            parsed.line_numbers.push_back(lines.number());
        }
        return parsed;
    } catch (const Error& error) {
        throw Error(fmt::format("{}: line {}: {}", file, lines.number(), error.what()));
    }
}

std::shared_ptr<const ScriptPlan> load_script(const std::filesystem::path& file) {
    ParsedScript parsed = parse_script(read_text(file), display_name(file));
    return in_place(display_name(file),
                    [&] { return std::make_shared<const ScriptPlan>(std::move(parsed.script), parsed.line_numbers); });
}

}  // namespace pmsim
