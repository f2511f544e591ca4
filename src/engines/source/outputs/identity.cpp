#include "engines/source/outputs/identity.hpp"

#include <algorithm>

namespace pmsim::source {

void Identity::take(Slot<MapOutput> output) {
    const bool is_name = wiring_->outputs[output.position()].effect == MapOutput::Effect::name;
    Slot<MapOutput>& given_by = is_name ? named_by_ : classed_by_;
    given_by = output;
    ++era_;
}

bool Identity::satisfies(Slot<Filter> filter) {
    verdicts_.resize(wiring_->filters.size());
    Verdict& verdict = verdicts_[filter.position()];
    const Filter& asked = wiring_->filters[filter.position()];
    if (verdict.era != era_) verdict = {era_, agrees(asked) != asked.is_negated};
    return verdict.agrees;
}

bool Identity::agrees(const Filter& filter) {
    const auto matches = [&](Slot<MapOutput> given_by, std::string_view at_first) {
        return matches_name(filter.pattern, given_by ? wiring_->outputs[given_by.position()].value : at_first);
    };
    const auto is_satisfied = [this](Slot<Filter> part) { return satisfies(part); };
    switch (filter.kind) {
        case Filter::Kind::name: return matches(named_by_, first_name_);
        case Filter::Kind::classname: return matches(classed_by_, "player");
        case Filter::Kind::all: return std::ranges::all_of(filter.parts, is_satisfied);
        case Filter::Kind::any: return std::ranges::any_of(filter.parts, is_satisfied);
    }
    return false;
}

void Identity::transfer(Transfer& state) {
    state(named_by_, classed_by_);
    if (state.is_restoring()) ++era_;
}

}  // namespace pmsim::source
