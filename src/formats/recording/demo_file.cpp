#include "formats/recording/demo_file.hpp"

#include <fmt/format.h>

namespace pmsim::recordings {
namespace {

constexpr std::int64_t demo_header_size = 544;
constexpr std::int64_t entry_size = 92;
constexpr std::int64_t record_header_size = 9;
constexpr std::int64_t client_state_size = 468;
constexpr std::int32_t playback_entry = 1;

enum class RecordKind : std::uint8_t {
    loading_message,
    message,
    playback_start,
    console_command,
    view,
    entry_end,
    event,
    weapon_animation,
    sound,
    game_data,
};

void check_demo_header(const Bytes& file) {
    if (file.view().starts_with("HL2DEMO")) throw Error("expected a Half-Life demo, found a Source demo (HL2DEMO)");
    if (!file.view().starts_with("HLDEMO")) throw Error("expected a Half-Life demo, which starts with HLDEMO");
    if (!file.holds(0, demo_header_size)) throw Error("the demo is cut short: it ends within the header");
    if (file.i32(8) != 5 || (file.i32(12) != 47 && file.i32(12) != 48)) {
        throw Error(fmt::format("expected demo protocol 5 and network protocol 47 or 48, found {} and {}", file.i32(8),
                                file.i32(12)));
    }
}

Bytes directory_of(const Bytes& file) {
    const std::int64_t offset = file.i32(540);
    if (offset == 0) throw Error("the demo has no directory: the game stopped before the recording did");
    if (offset < demo_header_size || !file.holds(offset, 4))
        throw Error(fmt::format("the demo is cut short or damaged: its directory, at {}, is out of range", offset));
    const std::int64_t count = file.i32(offset);
    if (!file.holds(offset + 4, count * entry_size))
        throw Error(fmt::format("the demo is cut short or damaged: its {} directory entries leave the file", count));
    return file.part(offset + 4, count * entry_size);
}

/// What follows the header of a record.
Bytes record_body(const Bytes& file, std::int64_t at, RecordKind kind) {
    const auto with_counted = [&](std::int64_t fixed, std::int64_t count_at) {
        const std::int64_t count = file.i32(at + count_at);
        if (count < 0) throw Error(fmt::format("its length {} is out of range", count));
        return file.part(at, fixed + count);
    };
    switch (kind) {
        case RecordKind::loading_message:
        case RecordKind::message: return with_counted(client_state_size, client_state_size - 4);
        case RecordKind::playback_start:
        case RecordKind::entry_end: return {};
        case RecordKind::console_command: return file.part(at, 64);
        case RecordKind::view: return file.part(at, 32);
        case RecordKind::event: return file.part(at, 84);
        case RecordKind::weapon_animation: return file.part(at, 8);
        case RecordKind::sound: return with_counted(24, 4);
        case RecordKind::game_data: return with_counted(4, 0);
    }
    throw Error(fmt::format("its kind {} is out of range: expected 0 to 9", static_cast<int>(kind)));
}

/// Returns the offset of the entry's end.
std::int64_t read_entry(const Bytes& file, std::int64_t at, std::vector<DemoRecord>& records) {
    try {
        for (RecordKind kind{}; kind != RecordKind::entry_end;) {
            const Bytes header = file.part(at, record_header_size);
            kind = static_cast<RecordKind>(header.u8(0));
            const Bytes body = record_body(file, at + record_header_size, kind);
            if (kind <= RecordKind::message) records.push_back({header.i32(5), header.f32(1), body});
            at += record_header_size + static_cast<std::int64_t>(body.size());
        }
    } catch (const Error& error) {
        throw Error(fmt::format("the record at byte {}: {}", at, error.what()));
    }
    return at;
}

}  // namespace

DemoFile parse_demo_file(const Bytes& file) {
    check_demo_header(file);
    DemoFile demo{file.text(16, 260), file.text(276, 260), static_cast<std::uint32_t>(file.i32(536))};
    const Bytes directory = directory_of(file);
    std::int64_t read_up_to = demo_header_size;
    for (std::int64_t i = 0; directory.holds(i * entry_size, entry_size); ++i) {
        const Bytes entry = directory.part(i * entry_size, entry_size);
        const std::int64_t offset = entry.i32(84);
        const bool is_playback = entry.i32(0) == playback_entry;
        // Entries that overlapped would let a small file hold any number of records.
        if (!file.holds(offset, entry.i32(88)) || !file.holds(0, entry.i32(80) * client_state_size) ||
            (is_playback && offset < read_up_to))
            throw Error(fmt::format("the demo is cut short or damaged: directory entry {} is out of range", i));
        if (is_playback) read_up_to = read_entry(file, offset, demo.records);
    }
    return demo;
}

}  // namespace pmsim::recordings
