#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "formats/binary.hpp"
#include "formats/recording/recording.hpp"

namespace pmsim::recordings {

Recording read_demo(const Bytes& file, const RecordRange& range);
Recording read_log(std::string_view text, std::string_view name, const RecordRange& range);
Recording read_ground_truth(const Bytes& file, const RecordRange& range);

struct Stretch {
    std::size_t first = 0;
    std::size_t last = 0;
};

/// Throws an `Error` unless `range` lies within `count` records.
Stretch stretch_of(const RecordRange& range, std::size_t count);

/// An empty recording under the rules of the game in that folder.
Recording recording_for(std::string_view game_folder);

/// From the game's bits.
Buttons buttons_from(std::uint32_t bits);

/// Notes the punch and the keys that are down already, and warns of what a scenario cannot start with. `held` is what
/// the command before the start held.
void finish_start(Recording& recording, Buttons held);

/// Throws an `Error` that says `what` is past the limit.
template <class Value>
Value within_limit(const Value& value, std::string_view what) {
    if (is_within_limit(value)) return value;
    throw Error(std::string("expected its ").append(what).append(" to be ").append(within_limit_wanted));
}

}  // namespace pmsim::recordings
