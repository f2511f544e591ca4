#include <fmt/format.h>

#include "formats/recording/readers.hpp"

namespace pmsim::recordings {

Recording read_ground_truth(const Bytes& file, const RecordRange& range) {
    constexpr std::size_t record_size = 24;
    // It is what a file is taken for when it is nothing else.
    constexpr std::string_view unknown = "expected a Half-Life demo, a Bunnymod XT log or a ground-truth file";
    if (file.size() == 0 || file.size() % record_size != 0) {
        throw Error(fmt::format("{}; it has no header, and its {} bytes are not whole records of {}", unknown,
                                file.size(), record_size));
    }
    const auto [first, last] = stretch_of(range, file.size() / record_size);
    Recording recording{.kind = Recording::Kind::ground_truth, .why_no_steps = "a ground-truth file has no input"};
    recording.first_frame = range.first ? 0 : 1;
    recording.columns = {"frame", "x", "y", "z", "vx", "vy", "vz"};
    for (std::size_t i = first; i <= last; ++i) {
        const auto at = static_cast<std::int64_t>(i * record_size);
        const RecordedState state{file.vector(at), file.vector(at + 12)};
        if (!is_within_limit(state.origin) || !is_within_limit(state.velocity))
            throw Error(fmt::format("{}; it has no header, and record {} is not {}", unknown, i, within_limit_wanted));
        recording.states.push_back(state);
    }
    return recording;
}

}  // namespace pmsim::recordings
