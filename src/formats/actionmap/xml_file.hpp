#pragma once

#include <string>
#include <string_view>

#include <pugixml.hpp>

#include "core/text.hpp"

namespace pmsim {

/// A well-formed document that can name the line of any of its elements. The text must outlive it.
class XmlFile {
public:
    XmlFile(std::string_view text, std::string_view name);

    [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }

    /// "FILE: line N: MESSAGE".
    [[nodiscard]] std::string placed(pugi::xml_node element, std::string_view message) const;
    [[noreturn]] void fail(pugi::xml_node element, std::string_view message) const;

private:
    [[nodiscard]] std::string placed_at(std::ptrdiff_t offset, std::string_view message) const;
    void check_children(pugi::xml_node parent, std::size_t depth) const;

    std::string_view text_;
    std::string_view name_;
    pugi::xml_document document_;
};

// Names compare without case.
inline bool is_element(pugi::xml_node node, std::string_view name) { return equal_ignoring_case(node.name(), name); }

/// Without the spaces round it; empty when there is no such attribute.
inline std::string_view attribute_of(pugi::xml_node element, std::string_view name) {
    const auto is_wanted = [&](pugi::xml_attribute attribute) { return equal_ignoring_case(attribute.name(), name); };
    return trimmed(element.find_attribute(is_wanted).value());
}

}  // namespace pmsim
