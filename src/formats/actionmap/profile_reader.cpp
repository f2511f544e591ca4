#include "formats/actionmap/profile_reader.hpp"

#include <array>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "formats/actionmap/binding_flags.hpp"
#include "formats/text/files.hpp"

namespace pmsim {
namespace {

constexpr std::size_t most_profile_warnings = 20;

/// Empty when the name is no device's.
std::string_view device_named(std::string_view name) {
    constexpr std::array<std::string_view, 5> devices{"keyboard", "xboxpad", "ps3pad", "ps4pad", "wiipad"};
    for (const std::string_view device : devices) {
        if (equal_ignoring_case(device, name)) return device;
    }
    return {};
}

class ProfileReader {
public:
    ProfileReader(std::string_view text, std::string_view name) : file_(text, name) {}

    ProfileFile read() && {
        const pugi::xml_node root = file_.root();
        if (!is_element(root, "profile"))
            file_.fail(root, "expected the element 'profile', found " + in_quotes(root.name()));
        for (const pugi::xml_node child : root.children()) {
            if (is_element(child, "actionmap")) read_map(child);
        }
        return {std::move(profile_), std::move(warnings_)};
    }

private:
    void read_map(pugi::xml_node element) {
        const std::string_view name = attribute_of(element, "name");
        if (name.empty()) {
            skip(element, "an action map with no name");
            return;
        }
        // A second map of one name adds to the first.
        const auto [entry, is_new] = maps_.emplace(lower_case(name), profile_.maps.size());
        if (is_new) profile_.maps.emplace_back(name);
        for (const pugi::xml_node child : element.children()) {
            if (is_element(child, "action")) read_action(child, entry->second);
        }
    }

    void read_action(pugi::xml_node element, std::size_t map) {
        const std::string_view name = attribute_of(element, "name");
        if (name.empty()) {
            skip(element, "an action with no name");
            return;
        }
        if (!actions_.emplace(map, lower_case(name)).second) {
            skip(element, fmt::format("a second action {} in {}", in_quotes(name), in_quotes(profile_.maps[map])));
            return;
        }
        profile_.actions.push_back({std::string(name), map});
        const BindingFlags flags = with_flags_of(file_, element, {});
        for (const pugi::xml_attribute attribute : element.attributes()) {
            if (const std::string_view device = device_named(attribute.name()); !device.empty())
                bind(device, trimmed(attribute.value()), flags);
        }
        for (const pugi::xml_node child : element.children()) {
            if (is_element(child, "key")) bind({}, attribute_of(child, "name"), flags);
            if (const std::string_view device = device_named(child.name()); !device.empty())
                read_device(child, device, with_flags_of(file_, child, flags));
        }
    }

    void read_device(pugi::xml_node element, std::string_view device, const BindingFlags& flags) {
        if (const std::string_view key = attribute_of(element, "input"); !key.empty()) {
            bind(device, key, flags);
            return;
        }
        for (const pugi::xml_node child : element.children()) {
            if (is_element(child, "inputdata"))
                bind(device, attribute_of(child, "input"), with_flags_of(file_, child, flags));
        }
    }

    void bind(std::string_view device, std::string_view key, const BindingFlags& flags) {
        if (!key.empty()) profile_.bindings.push_back({profile_.actions.size() - 1, device, std::string(key), flags});
    }

    void skip(pugi::xml_node element, const std::string& what) {
        if (warnings_.size() > most_profile_warnings) return;
        const bool is_last = warnings_.size() == most_profile_warnings;
        warnings_.push_back(file_.placed(element, is_last ? "more is skipped from here on" : "skipped " + what));
    }

    XmlFile file_;
    ActionProfile profile_;
    std::vector<std::string> warnings_;
    std::map<std::string, std::size_t> maps_;
    std::set<std::pair<std::size_t, std::string>> actions_;
};

}  // namespace

ProfileFile parse_profile(std::string_view text, std::string_view name) { return ProfileReader(text, name).read(); }

ProfileFile load_profile(const std::filesystem::path& file) {
    return parse_profile(read_text(file), display_name(file));
}

}  // namespace pmsim
