#include "analysis/motion/opening.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "pmsim/core/error.hpp"

#include "core/text.hpp"
#include "formats/text/json.hpp"
#include "scenario/map/map.hpp"

namespace pmsim {
namespace {

constexpr std::size_t head_size = 1 << 16;

/// A table in JSON or JSON Lines has one of these among its first object's keys, and no scenario has any.
constexpr auto table_keys = std::to_array<std::string_view>(
    {"frames", "rows", "methods", "snapshots", "places", "frame", "time", "x", "y", "z"});

/// Stops at the end of the file, or once `text` has `size` bytes.
void read_until(const ByteSource& source, std::size_t size, std::string& text) {
    std::string piece(head_size, '\0');
    while (text.size() < size) {
        const std::size_t got = source(piece);
        if (got == 0) return;
        text.append(piece, 0, got);
    }
}

bool has_table_key(std::string_view head) {
    bool found = false;
    const auto look = [&](int depth, Json::parse_event_t event, const Json& parsed) {
        if (depth == 1 && event == Json::parse_event_t::key)
            found = found || std::ranges::count(table_keys, lower_case(parsed.get<std::string>())) > 0;
        return event != Json::parse_event_t::value;
    };
    // The head may end anywhere, so the parse is expected to fail.
    std::ignore = Json::parse(head, look, false, true);
    return found;
}

bool is_recording(const std::filesystem::path& file, std::string_view head) {
    if (has_extension(file, ".dem") || has_extension(file, ".gt") || head.starts_with("HLDEMO")) return true;
    const bool is_log = has_extension(file, ".log") || head.find("\"pf\"") != std::string_view::npos;
    return is_log && head.find("\"cmd\"") != std::string_view::npos;
}

bool is_scenario(const std::filesystem::path& file, std::string_view head) {
    head = trimmed(head);
    if (head.starts_with("version ")) return true;
    const bool is_json = head.starts_with('{') || head.starts_with('/') || has_extension(file, ".json");
    return is_json && !head.starts_with('[') && !has_table_key(head);
}

}  // namespace

OpenedRun open_run(const std::filesystem::path& file, const std::vector<Override>& overrides) {
    if (is_map_file(file) || has_extension(file, ".hltas")) return ScenarioSource(file, overrides).requiring_input();
    return open_run(file, open_bytes(file), overrides);
}

OpenedRun open_run(const std::filesystem::path& file, ByteSource source, const std::vector<Override>& overrides) {
    const std::string name = display_name(file);
    // The file may be a pipe, so it is read only once.
    std::string head;
    read_until(source, head_size, head);
    const auto whole = [&] {
        read_until(source, limits::file_bytes + 1, head);
        if (head.size() > limits::file_bytes)
            throw Error(fmt::format("{}: the file is past the limit of {} MiB", name, limits::file_bytes >> 20));
        return std::move(head);
    };
    if (is_recording(file, head)) return parse_recording(whole(), file);
    const std::size_t mark = byte_order_mark_size(head, name);
    if (is_scenario(file, std::string_view(head).substr(mark)))
        return ScenarioSource(file, whole().substr(mark), overrides).requiring_input();
    return TableReader(
        [source = std::move(source), head = std::move(head), given = std::size_t{0}](std::span<char> buffer) mutable {
            const std::size_t size = head.copy(buffer.data(), buffer.size(), given);
            given += size;
            return size > 0 ? size : source(buffer);
        },
        name);
}

bool holds_scenario(const std::filesystem::path& file) {
    const std::string head = start_of(open_bytes(file), head_size);
    return is_scenario(file, std::string_view(head).substr(byte_order_mark_size(head, display_name(file))));
}

}  // namespace pmsim
