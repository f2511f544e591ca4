#include "sweep/table/fingerprint.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "pmsim/core/error.hpp"

#include "core/text.hpp"
#include "formats/text/files.hpp"
#include "formats/text/paths.hpp"
#include "scenario/overrides.hpp"
#include "sweep/table/varied_value.hpp"

namespace pmsim {
namespace {

constexpr char fingerprint_letter = 's';

class Fingerprinter {
public:
    explicit Fingerprinter(const ScenarioSource& source) : source_(source) { XXH64_reset(&hash_, 0); }

    /// Its length goes first, so that no two lists of words give the same bytes.
    void add_word(std::string_view word) {
        const std::string length = fmt::format("{}:", word.size());
        XXH64_update(&hash_, length.data(), length.size());
        XXH64_update(&hash_, word.data(), word.size());
    }

    void add_scenario(std::span<const Override> more) {
        try {
            Json document = parse_json(source_.text(more), "the scenario", {}, "usercmds");
            for (const char* key : {"description", "version", "$schema"}) document.erase(key);
            add_value(document, scenario_setting());
            if (std::ranges::any_of(document.get_ref<const Json::object_t&>(),
                                    [](const auto& entry) { return equal_ignoring_case(entry.first, "hltas"); }))
                add_paths_that_win();
        } catch (const Error&) {
            add_word("bad input");
        }
    }

    void add_axis(const Axis& axis) {
        constexpr std::uint64_t most_unrolled = 4096;
        add_word(axis.path());
        add_word(std::to_string(axis.size()));
        if (axis.size() > most_unrolled) add_word(axis.list());
        for (std::uint64_t i = 0; axis.size() <= most_unrolled && i < axis.size(); ++i) {
            const std::string value = axis.value(i);
            add_word(parse_number(value) ? varied_label(value) : value);
        }
        for (const std::string& value : axis.typed_values()) add_files_of({axis.path(), value});
    }

    [[nodiscard]] std::string digest() const {
        return fmt::format("{}{:016x}", fingerprint_letter, XXH64_digest(&hash_));
    }

private:
    /// They win over a script's `load_command` and its frame times, where the same values in the file would not.
    void add_paths_that_win() {
        std::set<std::string> paths;
        for (const Override& change : source_.overrides()) {
            const std::string path = lower_case(change.path);
            if (path.starts_with("cvars") || path == "fps_max" || are_rivals(path, "fps_max")) paths.insert(path);
        }
        for (const std::string& path : paths) add_word(path);
    }

    void add_files_of(const Override& change) {
        if (parse_number(change.value)) return;
        Json alone = Json::object();
        try {
            apply_override(alone, change, engines().front());
        } catch (const Error&) {
            return;  // The path leads into a list, and no list names a file.
        }
        add_value(alone, scenario_setting());
    }

    void add_value(const Json& value, const Setting& setting) {
        if (is_packed(value)) return add_value(unpacked(value), setting);
        if (value.is_object()) return add_object(value, setting);
        if (value.is_array()) {
            add_word("[");
            for (const Json& item : value) add_value(item, setting);
            return add_word("]");
        }
        if (value.is_string() && setting.kind == Setting::Kind::file)
            return add_file(path_named_by(source_.file(), value.get<std::string>()));
        add_word(value.is_number() ? varied_label(value.dump()) : json_text(value));
    }

    void add_object(const Json& object, const Setting& setting) {
        static constexpr Setting unknown{.kind = Setting::Kind::other};
        struct Member {
            std::string_view name;
            const Json* value;
            const Setting* setting;
        };
        std::vector<Member> members;
        for (auto entry = object.begin(); entry != object.end(); ++entry) {
            const Setting* known = setting.members != nullptr ? find_setting(setting.members(), entry.key()) : nullptr;
            members.push_back(known != nullptr ? Member{known->name, &*entry, known}
                                               : Member{entry.key(), &*entry, &unknown});
        }
        std::ranges::stable_sort(members, {}, &Member::name);
        add_word("{");
        for (const Member& member : members) {
            add_word(member.name);
            add_value(*member.value, *member.setting);
        }
        add_word("}");
    }

    void add_file(const std::filesystem::path& file) {
        // A pipe can be read only once, and the runs need it.
        if (std::error_code missing; !std::filesystem::is_regular_file(file, missing)) return add_word("no file");
        try {
            if (has_extension(file, ".bsp")) return add_word(read_bytes(file));
            std::string text = read_text(file);
            std::erase(text, '\r');
            add_word(text);
        } catch (const Error&) {
            add_word("unreadable");
        }
    }

    const ScenarioSource& source_;
    XXH64_state_t hash_{};
};

}  // namespace

std::string sweep_fingerprint(const ScenarioSource& source, const Grid& grid, bool observes) {
    Fingerprinter print(source);
    print.add_word(observes ? "observe" : "run");
    print.add_scenario({});
    for (const Axis& axis : grid.axes()) {
        print.add_axis(axis);
        if (!equal_ignoring_case(axis.path(), "engine")) continue;
        // Which keys an override takes away depends on the engine.
        for (const std::string& engine : axis.typed_values())
            print.add_scenario(std::array{Override{"engine", engine}});
    }
    return print.digest();
}

bool is_fingerprint(std::string_view text) {
    return text.size() == 17 && text[0] == fingerprint_letter &&
           text.find_first_not_of("0123456789abcdef", 1) == std::string_view::npos;
}

}  // namespace pmsim
