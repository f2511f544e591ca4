#include "cli/help/reference_page.hpp"

#include <algorithm>
#include <deque>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "pmsim/formats/scenario_source.hpp"

#include "analysis/entity_trace.hpp"
#include "analysis/jumps/jumps.hpp"
#include "analysis/observer/observer.hpp"
#include "analysis/site_columns.hpp"
#include "core/text.hpp"
#include "scenario/schema/engine_tables.hpp"
#include "search/reach/places.hpp"

namespace pmsim::cli {
namespace {

constexpr std::string_view settings_header = "| key | value | default | meaning |\n|---|---|---|---|\n";

std::string in_cell(std::string_view text) { return fmt::format("{}", fmt::join(split(text, '|'), "\\|")); }

std::string bounds_of(const Range& range) {
    const bool has_low = range.low > Range{}.low;
    const bool has_high = range.high < Range{}.high;
    if (has_low && has_high) return " " + describe(range);
    if (has_low) return (range.excludes_low ? " above " : " from ") + to_text(range.low);
    return has_high ? " up to " + to_text(range.high) : "";
}

std::string form_of(const Setting& setting) {
    using enum Setting::Kind;
    switch (setting.kind) {
        case number: return "number" + bounds_of(setting.range);
        case whole: return "whole number" + bounds_of(setting.range);
        case flag: return "true or false";
        case vector: return "`[x, y, z]`";
        case choice: return fmt::format("`{}`", fmt::join(setting.choices, "`, `"));
        case choices: return fmt::format("list of `{}`", fmt::join(setting.choices, "`, `"));
        case text: return "text";
        case file: return "path";
        case object:
        case dictionary: return "object";
        case list: return "list";
        case other: break;
    }
    return "";
}

std::string shown_default(const Setting& setting) {
    if (!setting.initial) return "";
    if (setting.kind == Setting::Kind::flag) return *setting.initial != 0 ? "true" : "false";
    if (setting.kind != Setting::Kind::choice) return to_text(*setting.initial);
    return fmt::format("`{}`", setting.choices[static_cast<std::size_t>(*setting.initial)]);
}

std::string setting_row(const std::string& path, const Setting& setting) {
    return fmt::format("| `{}` | {} | {} | {} |\n", path, form_of(setting), shown_default(setting),
                       in_cell(setting.help));
}

std::string joined_path(std::string_view owner, std::string_view name) {
    return fmt::format("{}{}{}", owner, owner.empty() ? "" : ".", name);
}

/// A table for each object that all engines share, outermost first. A row that an earlier table has is not repeated.
std::string shared_keys() {
    struct Object {
        std::string path;
        std::string_view name;
        const Settings* members;
    };
    std::deque<Object> objects{{"", "", &scenario_keys()}};
    std::map<std::string, std::string_view> path_by_row;
    std::string page;
    for (std::size_t next = 0; next < objects.size(); ++next) {
        const Object& object = objects[next];
        std::string rows;
        std::vector<std::string_view> repeated;
        std::string_view first_shown_under;
        for (const Setting& member : *object.members) {
            if (!engine_declarations(object.name, member.name).empty()) continue;
            const std::string row = setting_row(std::string(member.name), member);
            if (const auto [earlier, is_new] = path_by_row.emplace(row, object.path); !is_new) {
                repeated.push_back(member.name);
                first_shown_under = earlier->second;
                continue;
            }
            rows += row;
            if (member.members != nullptr && std::ranges::count(objects, &member.members(), &Object::members) == 0)
                objects.push_back({joined_path(object.path, member.name), member.name, &member.members()});
        }
        if (rows.empty() && repeated.empty()) continue;
        page += object.path.empty() ? "\n### The top level\n" : fmt::format("\n### `{}`\n", object.path);
        if (!repeated.empty())
            page += fmt::format("\nAs under `{}`: `{}`.\n", first_shown_under, fmt::join(repeated, "`, `"));
        if (!rows.empty()) page += fmt::format("\n{}{}", settings_header, rows);
    }
    return page;
}

void add_own_rows(std::string_view owner, const Settings& settings, std::vector<std::string>& rows) {
    for (const Setting& setting : settings) {
        const std::string path = joined_path(owner, setting.name);
        rows.push_back(setting_row(path, setting));
        if (setting.members != nullptr) add_own_rows(path, setting.members(), rows);
    }
}

std::vector<std::string> own_rows(const EngineInfo& engine) {
    std::vector<std::string> rows;
    for (const EngineTable& table : engine_tables) add_own_rows(table.owner, engine.*table.settings, rows);
    return rows;
}

template <class Table>
std::string help_table(std::string_view noun, const Table& table) {
    std::string text = fmt::format("\n| {} | meaning |\n|---|---|\n", noun);
    for (const auto& row : table) text += fmt::format("| `{}` | {} |\n", row.name, in_cell(row.help));
    return text;
}

std::string engine_section(const EngineInfo& engine) {
    std::string text = fmt::format("\n### `{}`\n\n{}.\n\n", engine.name, engine.help);
    const std::vector<std::string> rows = own_rows(engine);
    const EngineInfo& twin = *std::ranges::find(engines(), rows, own_rows);
    text += &twin == &engine ? fmt::format("{}{}", settings_header, fmt::join(rows, ""))
                             : fmt::format("Its keys are those of `{}`.\n", twin.name);
    return engine.columns.empty() ? text : text + help_table("added column", engine.columns);
}

std::string result_columns() {
    return "\n## Columns of `run --entity-trace`\n" + help_table("column", entity_move_columns()) +
           "\n## Columns of `entities`\n" + help_table("column", site_columns()) + "\n## Columns of `jumps`\n" +
           help_table("column", jump_columns()) + help_table("column with `--strafes`", strafe_columns()) +
           "\n## Columns of `observe`\n" + help_table("column", drawing_columns()) +
           help_table("column with `--summary`", method_summary_columns()) +
           help_table("column of `--snapshots`", packet_columns()) + "\n## Columns of `reach`\n" +
           help_table("column", place_columns());
}

}  // namespace

std::string reference_page() {
    std::string page =
        "# Reference\n\nEvery key, cvar, column and event. The program makes this page from its own tables, with the "
        "`--markdown` option of its `schema` command.\n\n## Scenario keys\n" +
        shared_keys() + "\n## Engines\n";
    for (const EngineInfo& engine : engines()) page += engine_section(engine);
    return page + "\n## Columns\n" + help_table("column", common_columns()) +
           help_table("optional column", optional_columns()) + "\n## Events\n" + help_table("event", event_table) +
           result_columns();
}

}  // namespace pmsim::cli
