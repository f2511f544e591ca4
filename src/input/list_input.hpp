#pragma once

#include <cstddef>
#include <cstdint>

#include "input/input.hpp"

namespace pmsim {

/// The input of a `SegmentPlan` or a `ScriptPlan`, which plays a list of entries: its steps, or its script's lines. A
/// search can thus edit the list and go on from a snapshot of a run, in place of playing the same start again.
class ListInput : public Input {
public:
    /// How many entries have had any bearing on the run so far. Outside a repeat, the last of them is the segment or
    /// bulk that made the last frame: the next is read only when another frame is asked for.
    [[nodiscard]] virtual std::size_t entries_read() const = 0;

    /// How many frames the present segment or bulk has made.
    [[nodiscard]] virtual std::uint64_t frames_into_entry() const = 0;

    /// Goes on as if `plan`, of the same kind, had been played from the start. Its first `entries_read()` entries, and
    /// a script's header, must be unchanged. Only the present entry's length may differ, outside a repeat, as long as
    /// it covers the frames already made. Returns false, and changes nothing, if `plan` needs history that was not
    /// kept: an `until` over all rows that the old plan lacks.
    [[nodiscard]] virtual bool continue_with(const InputPlan& plan, Controls& controls) = 0;

    /// As `continue_with` a plan in which the present entry, which must count frames, has only those that it has made.
    virtual void end_entry(Controls& controls) = 0;
};

}  // namespace pmsim
