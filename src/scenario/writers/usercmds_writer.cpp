#include "scenario/writers/usercmds_writer.hpp"

#include <utility>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "core/text.hpp"
#include "scenario/writers/segment_text.hpp"
#include "scenario/writers/surroundings.hpp"
#include "world/world.hpp"

namespace pmsim {

/// Joins frames that hold the same command into one segment.
class UsercmdsWriter::Segments {
public:
    Segments(ByteSink sink, const Scenario& scenario, const std::string& surroundings)
        : sink_(std::move(sink)),
          engine_(*scenario.engine),
          is_live_(scenario.setup.world->entities != nullptr),
          buffer_("{\n" + surroundings + R"(  "usercmds": [)") {}

    void add(const Command& command, const Frame& row) {
        std::string held = length_member(command) + usercmds::held_members(command, engine_);
        std::string effects = command.effects != nullptr ? usercmds::effect_members(*command.effects, engine_) : "";
        if (held != held_ || !effects.empty()) end_segment();
        if (frames_++ == 0) {
            held_ = std::move(held);
            effects_ = std::move(effects);
        }
        // A view that the world has turned would outlast the frame, and so would a key that acts in every frame of its
        // segment.
        const bool has_keys = command.effects != nullptr && !command.effects->keys.entries().empty();
        if (row.forced_view || row.carried_turn != 0 || has_keys) end_segment();
    }

    void finish() {
        end_segment();
        buffer_ += "\n  ]\n}\n";
        flush();
    }

private:
    [[nodiscard]] std::string length_member(const Command& command) const {
        if (!engine_.has(Feature::timed_commands)) return "";
        const std::string msec = usercmds::member("msec", std::to_string(command.msec));
        // A live map moves by the frame's true length.
        return is_live_ && command.length_ms != command.msec
                   ? msec + usercmds::member("length_ms", to_text(command.length_ms))
                   : msec;
    }

    void end_segment() {
        if (frames_ == 0) return;
        buffer_ += fmt::format("{}\n    {{\"frames\": {}{}{}}}", std::exchange(separator_, ","),
                               std::exchange(frames_, 0), held_, effects_);
        if (buffer_.size() >= 1 << 16) flush();
    }

    void flush() {
        written_ += buffer_.size();
        if (written_ > limits::file_bytes) {
            throw Error(fmt::format("the commands are past a scenario's limit of {} MiB", limits::file_bytes >> 20));
        }
        sink_(std::exchange(buffer_, {}));
    }

    ByteSink sink_;
    const EngineInfo& engine_;
    bool is_live_;
    std::string buffer_;
    std::size_t written_ = 0;
    std::string_view separator_;

    std::uint64_t frames_ = 0;  ///< Of the open segment, which these members describe.
    std::string held_;
    std::string effects_;
};

UsercmdsWriter::UsercmdsWriter(ByteSink sink, const ScenarioSource& source, const Scenario& scenario,
                               const std::filesystem::path& file)
    : segments_(std::make_unique<Segments>(
          std::move(sink), scenario, usercmds::surrounding_members(source, scenario, file, usercmds::Copy::replay))) {}

UsercmdsWriter::~UsercmdsWriter() = default;

void UsercmdsWriter::write(const Command& command, const Frame& row) { segments_->add(command, row); }

void UsercmdsWriter::finish() { segments_->finish(); }

}  // namespace pmsim
