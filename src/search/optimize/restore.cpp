#include "search/optimize/restore.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <optional>
#include <utility>

namespace pmsim::search {
namespace {

/// The entries of `start` that come from before `source` in the input, and those of `end` that come from there on.
Sketch spliced(const Sketch& start, std::size_t source, const Sketch& end) {
    const auto is_early = [&](const Entry& entry) { return entry.source < source; };
    Sketch sketch;
    std::ranges::copy_if(start, std::back_inserter(sketch), is_early);
    std::ranges::remove_copy_if(end, std::back_inserter(sketch), is_early);
    return sketch;
}

/// Where a sketch may be spliced: before anything but the inside or the end of a repeat.
std::vector<std::size_t> splice_points(const Sketch& input) {
    std::vector<std::size_t> sources;
    for (const Entry& entry : input) {
        if (!entry.is_repeated && entry.kind != Entry::Kind::repeat_end) sources.push_back(entry.source);
    }
    return sources;
}

/// The sketch with the last of its edited legs resized by `change` frames. None if there is no room for that.
std::optional<Sketch> resized(Sketch sketch, const Sketch& input, std::int64_t change) {
    const auto leg =
        std::mismatch(sketch.rbegin(), sketch.rend(), input.rbegin(), input.rend(), std::mem_fn(&Entry::plays_like))
            .first;
    if (change == 0 || leg == sketch.rend() || !leg->is_resizable() || leg->is_repeated) return std::nullopt;
    const std::int64_t frames = static_cast<std::int64_t>(leg->count) + change;
    if (frames < 1) return std::nullopt;
    leg->move_end(frames);
    return sketch;
}

}  // namespace

Candidate with_input_restored(const Trials& trials, Candidate best, bool keeps_length) {
    const auto take_if_as_good = [&](Sketch sketch) {
        Candidate tried = trials.replay(std::move(sketch));
        const std::uint64_t frames = tried.ending.frame;
        const bool is_as_good = tried.ending.score == best.ending.score && tried.meets_marks &&
                                (keeps_length ? frames == best.ending.frame : frames <= trials.max_frames());
        if (is_as_good) best = std::move(tried);
        return is_as_good;
    };
    const Sketch& input = trials.first().sketch;
    const std::vector<std::size_t> points = splice_points(input);
    // Each bisection ends on the longest stretch that it tried with success, and each success has been taken.
    const auto bisect = [](auto first, auto last, auto succeeds) {
        while (first != last) {
            const auto middle = first + (last - first) / 2;
            if (succeeds(*middle)) {
                first = middle + 1;
            } else {
                last = middle;
            }
        }
    };
    bisect(points.rbegin(), points.rend(),
           [&](std::size_t source) { return take_if_as_good(spliced(best.sketch, source, input)); });
    bisect(points.begin(), points.end(),
           [&](std::size_t source) { return take_if_as_good(spliced(input, source, best.sketch)); });
    const auto missing = static_cast<std::int64_t>(trials.first().ending.frame - best.ending.frame);
    if (std::optional<Sketch> sketch = resized(best.sketch, input, missing)) take_if_as_good(std::move(*sketch));
    return best;
}

}  // namespace pmsim::search
