#include "analysis/explain/narrator.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "pmsim/core/error.hpp"

#include "core/text.hpp"

namespace pmsim {

Narrator::Narrator(const std::string& range, ByteSink sink) : sink_(std::move(sink)) {
    const std::vector<std::string_view> ends = split(range, ':');
    first_ = parse_number(trimmed(ends.front())).value_or(-1);
    last_ = parse_number(trimmed(ends.back())).value_or(-1);
    const bool are_whole = first_ == std::floor(first_) && last_ == std::floor(last_);
    if (ends.size() > 2 || !are_whole || first_ < 0 || last_ < first_) {
        throw Error("--explain: expected frames as FIRST:LAST, such as 40:42, found " + in_quotes(range));
    }
    if (last_ == 0) throw Error("--explain: row 0 is the state as given; the first frame is 1");
}

bool Narrator::advance(Run& run) {
    const auto frame = static_cast<double>(run.frame().number + 1);
    const bool tells = frame >= first_ && frame <= last_;
    if (tells) explainer_.begin(run.frame());
    if (!run.advance(tells ? &explainer_ : nullptr)) {
        if (frame <= first_) throw Error("--explain: the run ends at frame " + to_text(frame - 1));
        return false;
    }
    if (tells) sink_((frame > std::max(first_, 1.0) ? "\n" : "") + explainer_.text(run.command(), run.frame()));
    return true;
}

}  // namespace pmsim
