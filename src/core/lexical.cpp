#include "core/lexical.hpp"

#include <algorithm>
#include <charconv>

namespace pmsim {

bool mentions(std::string_view text, std::string_view name) {
    const auto is_within_name = [&](std::size_t at) { return at < text.size() && is_name_part(text[at]); };
    for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
        if (!is_within_name(at - 1) && !is_within_name(at + name.size())) return true;
    }
    return false;
}

std::optional<std::uint64_t> parse_whole(std::string_view text) {
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return value;
}

std::string on_one_line(std::string_view text) {
    std::string line(text);
    std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' '; }, ' ');
    return line;
}

}  // namespace pmsim
