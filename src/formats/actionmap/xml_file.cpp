#include "formats/actionmap/xml_file.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"
#include "pmsim/core/limits.hpp"

namespace pmsim {

XmlFile::XmlFile(std::string_view text, std::string_view name) : text_(text), name_(name) {
    const pugi::xml_parse_result result =
        document_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result) throw Error(placed_at(result.offset, "not well-formed XML: " + lower_case(result.description())));
    check_children(document_, 0);
}

std::string XmlFile::placed(pugi::xml_node element, std::string_view message) const {
    return placed_at(element.offset_debug(), message);
}

void XmlFile::fail(pugi::xml_node element, std::string_view message) const { throw Error(placed(element, message)); }

std::string XmlFile::placed_at(std::ptrdiff_t offset, std::string_view message) const {
    const std::string_view before = text_.substr(0, static_cast<std::size_t>(offset));
    return fmt::format("{}: line {}: {}", name_, std::ranges::count(before, '\n') + 1, message);
}

/// Finds what pugixml lets through.
void XmlFile::check_children(pugi::xml_node parent, std::size_t depth) const {
    for (const pugi::xml_node element : parent.children()) {
        if (element.type() != pugi::node_element) continue;
        if (depth == limits::nesting) fail(element, fmt::format("the XML is nested past the limit of {}", depth));
        if (depth == 0 && element != root()) fail(element, "not well-formed XML: a second root element");
        std::set<std::string_view> names;
        for (const pugi::xml_attribute attribute : element.attributes()) {
            if (names.insert(attribute.name()).second) continue;
            fail(element, "not well-formed XML: the attribute " + in_quotes(attribute.name()) + " is given twice");
        }
        check_children(element, depth + 1);
    }
}

}  // namespace pmsim
