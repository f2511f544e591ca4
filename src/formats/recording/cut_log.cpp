#include "formats/recording/cut_log.hpp"

#include <algorithm>
#include <array>
#include <string>

#include <nlohmann/json.hpp>

#include "pmsim/core/limits.hpp"

namespace pmsim::recordings {
namespace {

/// Takes the parts of a log from the parser as each is complete.
class WholeParts {
public:
    /// Returns whether the parser should keep the part too.
    bool take(int depth, Json::parse_event_t event, Json& part) {
        using enum Json::parse_event_t;
        const bool is_in_frames = keys_[top] == "pf";
        if (event == key && depth <= in_frame) keys_[depth] = part.get<std::string>();
        if (event == value && depth == top && !is_in_frames) log_[keys_[top]] = part;
        if (event == value && depth == in_frame && is_in_frames) frame_[keys_[in_frame]] = part;
        if (event == object_end && depth == in_frame + 1 && is_in_frames && keys_[in_frame] == "cf") {
            commands_.push_back(std::move(part));
            has_command_ = true;
            return false;
        }
        if (event == object_end && depth == top + 1 && is_in_frames) close_frame();
        return depth <= static_cast<int>(limits::nesting);
    }

    std::optional<Json> finish() && {
        if (!commands_.empty()) close_frame();
        log_["pf"] = std::move(frames_);
        return has_command_ ? std::optional(std::move(log_)) : std::nullopt;
    }

private:
    // The depths of the keys of the log and of a frame.
    static constexpr int top = 1;
    static constexpr int in_frame = 3;

    void close_frame() {
        frame_["cf"] = std::exchange(commands_, Json::array());
        frames_.push_back(std::exchange(frame_, Json::object()));
    }

    std::array<std::string, in_frame + 1> keys_;
    Json log_ = Json::object();
    Json frames_ = Json::array();
    Json frame_ = Json::object();
    Json commands_ = Json::array();
    bool has_command_ = false;
};

}  // namespace

std::optional<Json> whole_part_of_cut_log(std::string_view text) {
    // A file that was never closed may end in zeros.
    text = text.substr(0, text.find_last_not_of('\0') + 1);
    WholeParts parts;
    try {
        const Json whole = Json::parse(
            text, [&](int depth, Json::parse_event_t event, Json& part) { return parts.take(depth, event, part); });
    } catch (const Json::parse_error& fault) {
        if (fault.byte > text.size()) return std::move(parts).finish();
    } catch (const Json::exception&) {
        return std::nullopt;
    }
    return std::nullopt;
}

}  // namespace pmsim::recordings
