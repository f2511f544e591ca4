#include "analysis/optimize/restore.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <optional>
#include <utility>

namespace pmsim::search {
namespace {

/// The entries of `start` that come from before `source` in the input, and those of `end` that come from there on.
Route spliced(const Route& start, std::size_t source, const Route& end) {
    const auto is_early = [&](const Entry& entry) { return entry.source < source; };
    Route route;
    std::ranges::copy_if(start, std::back_inserter(route), is_early);
    std::ranges::remove_copy_if(end, std::back_inserter(route), is_early);
    return route;
}

/// Where a route may be spliced: before anything but the inside or the end of a repeat.
std::vector<std::size_t> splice_points(const Route& input) {
    std::vector<std::size_t> sources;
    for (const Entry& entry : input) {
        if (!entry.is_repeated && entry.kind != Entry::Kind::repeat_end) sources.push_back(entry.source);
    }
    return sources;
}

/// The route with the last of its edited legs resized by `change` frames. None if there is no room for that.
std::optional<Route> resized(Route route, const Route& input, std::int64_t change) {
    const auto leg =
        std::mismatch(route.rbegin(), route.rend(), input.rbegin(), input.rend(), std::mem_fn(&Entry::plays_like))
            .first;
    if (change == 0 || leg == route.rend() || !leg->is_resizable() || leg->is_repeated) return std::nullopt;
    const std::int64_t frames = static_cast<std::int64_t>(leg->count) + change;
    if (frames < 1) return std::nullopt;
    leg->move_end(frames);
    return route;
}

}  // namespace

Candidate with_input_restored(const Trials& trials, Candidate best, bool keeps_length) {
    const auto take_if_as_good = [&](Route route) {
        Candidate tried = trials.replay(std::move(route));
        const std::uint64_t frames = tried.ending.frame;
        const bool is_as_good = tried.ending.score == best.ending.score && tried.meets_marks &&
                                (keeps_length ? frames == best.ending.frame : frames <= trials.max_frames());
        if (is_as_good) best = std::move(tried);
        return is_as_good;
    };
    const Route& input = trials.first().route;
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
           [&](std::size_t source) { return take_if_as_good(spliced(best.route, source, input)); });
    bisect(points.begin(), points.end(),
           [&](std::size_t source) { return take_if_as_good(spliced(input, source, best.route)); });
    const auto missing = static_cast<std::int64_t>(trials.first().ending.frame - best.ending.frame);
    if (std::optional<Route> route = resized(best.route, input, missing)) take_if_as_good(std::move(*route));
    return best;
}

}  // namespace pmsim::search
