#include "input/script/retiming.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "core/text.hpp"
#include "input/frame_clock.hpp"
#include "math/arithmetic.hpp"

namespace pmsim {

double script_frametime(double length_ms) {
    constexpr float longest = 0.255F;
    float seconds = narrow(length_ms / 1000);
    if (1000 * widen(seconds) < length_ms) seconds = std::nextafter(seconds, 1.0F);
    return *parse_number(to_text(std::min(seconds, longest)));
}

Script retimed(const Script& script, double length_ms) {
    Script result{script.header};
    const double frametime = script_frametime(length_ms);
    Timeline timeline;
    for (std::size_t position = 0; position < script.lines.size(); ++position) {
        ScriptLine line = script.lines[position];
        if (auto* bulk = std::get_if<Bulk>(&line); bulk != nullptr && narrow(bulk->frametime) >= 0.001F) {
            const std::uint64_t frames = timeline.plan_seconds(bulk->frametime * bulk->frames, length_ms);
            bulk->frames = static_cast<std::uint32_t>(std::max<std::uint64_t>(frames, 1));
            timeline.play(bulk->frames * length_ms);
            if (bulk->strafe && bulk->strafe->dir >= Strafe::Dir::left_right) {
                const double side = std::round(bulk->strafe->frames_per_side * bulk->frametime / frametime);
                bulk->strafe->frames_per_side = static_cast<std::uint32_t>(std::clamp<double>(side, 1, UINT32_MAX));
            }
            bulk->frametime = frametime;
        }
        result.lines.push_back(line);
    }
    return result;
}

bool has_angles_by_frame(const Script& script) {
    for (std::size_t position = 0; position < script.lines.size(); ++position) {
        if (std::holds_alternative<OverrideLine>(script.lines[position])) return true;
    }
    return false;
}

}  // namespace pmsim
