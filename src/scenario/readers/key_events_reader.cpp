#include <map>
#include <set>

#include "core/text.hpp"
#include "formats/actionmap/profile_reader.hpp"
#include "input/keys/key_events.hpp"
#include "scenario/readers/readers.hpp"

namespace pmsim {
namespace {

// Each is in the order of its enumeration.
constexpr std::array<std::string_view, 3> layout_names{"qwerty", "azerty", "qwertz"};
constexpr std::array<std::string_view, 2> opposite_key_names{"cancel", "last"};
constexpr std::array<std::string_view, 2> key_state_names{"press", "release"};

constexpr Range input_seconds = Range::from(0, 1e12);

constexpr Column actions_column{"actions", Column::Type::text, "With `inputs`: what fired, as `name:mode`", nullptr,
                                [](const Frame& frame) -> std::string_view { return frame.actions; }};

const Settings& timed_event_keys() {
    using enum Setting::Kind;
    static const Settings keys{
        {.name = "time", .help = "Seconds from the start; the nearest frame boundary takes it", .range = input_seconds},
        {"key", text, "A key, a mouse axis (`maxis_x`, `maxis_y`) or a stick's axis"},
        {.name = "state", .kind = choice, .help = "What the key does", .choices = key_state_names},
        {.name = "for", .help = "Seconds until the key's release, or for which a `rate` lasts", .range = input_seconds},
        {"value", number, "Counts that the mouse moves once, or where a stick stays, from -1 to 1"},
        {"rate", number, "Counts a second that the mouse moves"},
        {"enable", text, "In place of `key`: the action map to switch on"},
        {"disable", text, "In place of `key`: the action map to switch off"},
    };
    return keys;
}

std::shared_ptr<const ActionProfile> read_profile(const Node& root) {
    const std::optional<Node> node = root.find("actionmap");
    if (!node) return std::make_shared<const ActionProfile>(built_in_profile());
    const std::filesystem::path path = node->file();
    const auto file = node->blame(
        [&] { return root.reading().files.get("profile " + path.string(), [&] { return load_profile(path); }); });
    for (const std::string& warning : file->warnings) root.reading().notes.warn(warning);
    return {file, &file->profile};
}

/// Reads what refers to a profile's names.
class KeyScriptReader {
public:
    explicit KeyScriptReader(const Node& root) : root_(root), script_{read_profile(root)} {
        const ActionProfile& profile = *script_.profile;
        for (const std::string& map : profile.maps) maps_.emplace(lower_case(map), maps_.size());
        for (const Binding& binding : profile.bindings) known_keys_.insert(lower_case(binding.key));
        if (const auto layout = root.find("layout")) layout_ = static_cast<Layout>(layout->choice());
    }

    KeyScript read() && {
        read_enabled_maps();
        if (const auto aliases = root_.find("action_aliases")) read_aliases(*aliases);
        if (const auto rule = root_.find("opposite_keys"))
            script_.opposite_keys = static_cast<OppositeKeys>(rule->choice());
        for (const Node& node : root_.at("inputs").items()) read_event(node);

        double last = 0;
        for (const KeyEvent& event : script_.events) last = std::max(last, event.time + event.seconds);
        const std::optional<Node> duration = root_.find("duration");
        script_.duration = duration ? duration->number() : last + 1;
        return std::move(script_);
    }

private:
    void read_enabled_maps() {
        if (const auto list = root_.find("actionmaps")) {
            for (const Node& name : list->items()) script_.enabled_maps.push_back(map_named(name));
            return;
        }
        for (const char* name : {"default", "player", "singleplayer"}) {
            if (maps_.contains(name)) script_.enabled_maps.push_back(maps_.at(name));
        }
    }

    void read_aliases(const Node& aliases) {
        const std::vector<std::string_view> declared = declared_action_names();
        const Setting target{.name = "action", .kind = Setting::Kind::choice, .choices = declared};
        std::set<std::string> actions;
        for (const Action& action : script_.profile->actions) actions.insert(lower_case(action.name));
        for (const auto& [name, node] : aliases.members()) {
            script_.aliases[lower_case(name)] = declared[node.as(target).choice()];
            if (!actions.contains(lower_case(name)))
                node.warn("action_aliases: the profile has no action " + in_quotes(name));
        }
    }

    void read_event(const Node& node) {
        const double time = node.at("time").number();
        const auto has_only = [&](std::initializer_list<std::string_view> keys) {
            return node.members().size() == keys.size() + 1 &&
                   std::ranges::all_of(keys, [&](auto key) { return node.has(key); });
        };
        using enum KeyEvent::Kind;
        std::vector<KeyEvent>& events = script_.events;
        if (has_only({"key", "state"})) {
            events.push_back({time, static_cast<KeyEvent::Kind>(node.at("state").choice()), read_button(node)});
        } else if (has_only({"key", "for"})) {
            events.push_back({time, press, read_button(node)});
            events.push_back({time + node.at("for").number(), release, events.back().key});
        } else if (has_only({"key", "value"})) {
            events.push_back({time, value, read_key(node), node.at("value").number()});
            if (!is_mouse_axis(events.back().key) && std::abs(events.back().value) > 1)
                node.at("value").expected("a stick's position from -1 to 1");
        } else if (has_only({"key", "rate", "for"})) {
            events.push_back({time, rate, read_key(node), node.at("rate").number(), node.at("for").number()});
            if (!is_mouse_axis(events.back().key)) node.at("key").expected("maxis_x or maxis_y with a rate");
        } else if (has_only({"enable"})) {
            events.push_back({.time = time, .kind = enable, .map = map_named(node.at("enable"))});
        } else if (has_only({"disable"})) {
            events.push_back({.time = time, .kind = disable, .map = map_named(node.at("disable"))});
        } else {
            node.fail("expected key with one of state, for, value, and rate with for; or else enable or disable");
        }
    }

    std::string read_key(const Node& event) {
        const Node node = event.at("key");
        const std::string letter = lower_case(trimmed(node.text()));
        if (letter.empty()) node.expected("the name of a key");
        std::string place(place_of_key(layout_, letter));
        if (known_keys_.insert(place).second) {
            const std::string moved = place == letter ? "" : ", which a profile calls " + in_quotes(place);
            node.warn("no action map binds the key " + in_quotes(letter) + moved);
        }
        return place;
    }

    std::string read_button(const Node& event) {
        std::string key = read_key(event);
        if (is_mouse_axis(key)) event.fail("a mouse axis cannot be pressed; expected value, or rate with for");
        return key;
    }

    [[nodiscard]] std::size_t map_named(const Node& name) const {
        const auto found = maps_.find(lower_case(name.text()));
        if (found != maps_.end()) return found->second;
        const std::vector<std::string_view> names(script_.profile->maps.begin(), script_.profile->maps.end());
        name.fail(unknown_name("action map", name.text(), names));
    }

    const Node& root_;
    KeyScript script_;
    Layout layout_ = Layout::qwerty;
    std::map<std::string, std::size_t> maps_;
    std::set<std::string> known_keys_;  ///< Bound, or warned of already.
};

}  // namespace

const Settings& key_event_keys() {
    using enum Setting::Kind;
    static const Settings keys{
        {.name = "inputs",
         .kind = list,
         .help = "In place of `usercmds`: timed key, mouse and stick events",
         .members = timed_event_keys},
        {.name = "duration",
         .help = "Seconds to play `inputs` for; default 1 more than the last event or release",
         .range = input_seconds},
        {"actionmap", file, "The `defaultProfile.xml` that binds the keys; default the built-in one"},
        {"actionmaps", other,
         "A list of the maps enabled at the start; default `default`, `player` and `singleplayer`"},
        {"action_aliases", dictionary, "A profile's own names for the declared actions"},
        {.name = "layout",
         .kind = choice,
         .help = "The keyboard whose letters `inputs` names",
         .initial = 0,
         .choices = layout_names},
        {.name = "opposite_keys",
         .kind = choice,
         .help = "What two opposite keys do; default `last` in `cryengine`, else `cancel`",
         .choices = opposite_key_names},
    };
    return keys;
}

InputPart read_key_events(const Node& root) {
    const KeyPlan keys = plan_key_events(KeyScriptReader(root).read());
    for (const std::string& warning : keys.warnings) root.warn(warning);
    return {keys.plan, {actions_column}, key_cvars_read(root.engine().keys)};
}

}  // namespace pmsim
