#include "support/recording_builder.hpp"

#include <cmath>

#include "pmsim/sim/run.hpp"

#include "analysis/replay/move_watch.hpp"
#include "core/text.hpp"
#include "support/blob.hpp"

namespace pmsim::test {
namespace {

int button_bits(Buttons buttons) {
    constexpr std::array bit_of{2, 4, 32, 1, 8, 16, 512, 1024};
    int bits = 0;
    for (std::size_t i = 0; i < bit_of.size(); ++i) bits += buttons.has(static_cast<Button>(i)) ? bit_of[i] : 0;
    return bits;
}

Vec3 cut_to(const Vec3& value, float parts) {
    return {std::trunc(value.x * parts) / parts, std::trunc(value.y * parts) / parts,
            std::trunc(value.z * parts) / parts};
}

std::string client_state(const Frame& row, const Command& command) {
    std::string fields(468, '\0');
    put_float(fields, 64, row.msec / 1000);
    put_whole(fields, 84, row.on_ground ? 1 : 0);
    put_whole(fields, 88, row.water_level);
    put_vector(fields, 92, cut_to(row.velocity, 8));
    put_vector(fields, 104, cut_to(row.origin, 128));
    put_float(fields, 124, std::array<float, 3>{28, 20, 12}[static_cast<std::size_t>(row.duck_state)]);
    put_whole(fields, 144, static_cast<std::int64_t>(row.health));
    put_vector(fields, 164, row.punch);
    put_whole(fields, 176, 1);
    put_whole(fields, 238, command.msec, 1);
    put_vector(fields, 240, {command.view.pitch, command.view.yaw, 0});
    put_vector(fields, 252, {command.forwardmove, command.sidemove, command.upmove});
    put_whole(fields, 266, button_bits(command.buttons), 2);
    constexpr std::array<float, 14> cvars{800, 100, 320, 500, 10, 10, 10, 4, 2, 1, 1, 1, 18, 2000};
    for (std::size_t i = 0; i < cvars.size(); ++i) put_float(fields, 288 + 4 * i, cvars[i]);
    return fields;
}

std::string demo_record(int kind, std::int32_t frame, const std::string& body = {}) {
    std::string header;
    put_whole(header, 0, kind, 1);
    put_whole(header, 5, frame);
    return header + body;
}

/// `size` bytes of a record, with a count of 3 at `count_at`, and the 3 bytes that it adds.
std::string with_three_more(std::string body, std::size_t size, std::size_t count_at) {
    body.resize(size + 3);
    put_whole(body, count_at, 3);
    return body;
}

std::string json_list(const Vec3& value) {
    return "[" + to_text(value.x) + "," + to_text(value.y) + "," + to_text(value.z) + "]";
}

std::string log_state(const replay::Motion& motion, const Frame& row) {
    std::string text = R"({"pos":)" + json_list(motion.origin) + R"(,"vel":)" + json_list(motion.velocity);
    text += row.on_ground ? R"(,"og":true)" : R"(,"og":false)";
    if (row.on_ladder) text += R"(,"ol":true)";
    if (row.water_level != 0) text += R"(,"wlvl":)" + std::to_string(row.water_level);
    if (row.duck_state != DuckState::standing) text += R"(,"dst":)" + std::to_string(static_cast<int>(row.duck_state));
    return text + "}";
}

}  // namespace

DemoBuilder::DemoBuilder(const Scenario& scenario) {
    Run run(scenario);
    do {
        records.push_back({static_cast<std::int32_t>(records.size()), client_state(run.frame(), run.command())});
    } while (run.advance());
}

std::string DemoBuilder::bytes() const {
    const std::string loading = demo_record(0, 278, std::string(468, '\0')) + demo_record(5, 0);
    std::string playback = demo_record(2, 0) + demo_record(3, 0, std::string(64, '\0')) +
                           demo_record(4, 0, std::string(32, '\0')) + demo_record(6, 0, std::string(84, '\0')) +
                           demo_record(7, 0, std::string(8, '\0')) + demo_record(8, 0, with_three_more("", 24, 4)) +
                           demo_record(9, 0, with_three_more("", 4, 0));
    for (const Record& record : records)
        playback += demo_record(1, record.frame, with_three_more(record.fields, 468, 464));
    playback += demo_record(5, 0);

    std::string file = "HLDEMO";
    put_whole(file, 8, 5);
    put_whole(file, 12, 48);
    put_size(file, 540, 544 + loading.size() + playback.size());
    file.replace(16, map.size(), map).replace(276, game_folder.size(), game_folder);

    std::string directory;
    put_whole(directory, 0, 2);
    put_size(directory, 4 + 84, 544);
    put_size(directory, 4 + 88, loading.size());
    put_whole(directory, 96, 1);
    put_size(directory, 96 + 80, records.size());
    put_size(directory, 96 + 84, 544 + loading.size());
    put_size(directory, 96 + 88, playback.size());
    return file + loading + playback + directory.replace(8, 7, "LOADING").replace(100, 8, "Playback");
}

std::string log_of(const Scenario& scenario) {
    std::string text = R"({"tool_ver":"test","build":6153,"mod":"valve","pf":[{"ft":0.01,"p":true,"cf":[]})";
    Run run(scenario);
    replay::MoveWatch watch;
    for (Frame before = run.frame(); run.advance(&watch); before = run.frame(), watch.clear()) {
        const Command& command = run.command();
        text += ",\n{\"ft\":" + to_text(command.length_ms / 1000) + R"(,"cf":[{"ms":)" + std::to_string(command.msec) +
                R"(,"view":)" + json_list({command.view.yaw, command.view.pitch, 0}) + R"(,"fsu":)" +
                json_list({command.forwardmove, command.sidemove, command.upmove}) + R"(,"btns":)" +
                std::to_string(button_bits(command.buttons)) + R"(,"hp":)" + to_text(before.health) + R"(,"prepm":)" +
                log_state(watch.beginning(), before) + R"(,"postpm":)" + log_state(watch.ends().back(), run.frame()) +
                "}]}";
    }
    return text + "]}\n";
}

std::string ground_truth_of(const Scenario& scenario) {
    std::string bytes;
    replay::MoveWatch watch;
    for (Run run(scenario); run.advance(&watch); watch.clear()) {
        for (const replay::Motion& part : watch.ends()) {
            put_vector(bytes, bytes.size(), part.origin);
            put_vector(bytes, bytes.size(), part.velocity);
        }
    }
    return bytes;
}

}  // namespace pmsim::test
