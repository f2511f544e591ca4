#include "analysis/diff/diff.hpp"

#include "pmsim/core/error.hpp"
#include "pmsim/engines/engine_info.hpp"

#include "analysis/diff/convention.hpp"
#include "analysis/diff/tally.hpp"

namespace pmsim {

TraceDiff compare_traces(const TraceSource& ours, const TraceSource& theirs, const DiffRules& rules) {
    const EngineInfo& engine = ours.engine != nullptr ? *ours.engine : engines().front();
    const TraceSource a = rules.convention.is_at_feet ? at_feet(ours, engine) : ours;
    const TraceSource b = in_our_terms(theirs, rules.convention);
    const diff::Sources sources{&a, &b};
    const std::vector<diff::SharedField> fields = diff::shared_fields(sources, rules);
    const bool by_time = rules.align == DiffRules::Align::time;
    if (by_time && diff::are_sweeps(sources))
        throw Error("--align time: these are sweeps, whose rows are paired by combination");
    TraceDiff result =
        (by_time ? diff::compare_by_time : diff::compare_by_frame)(sources, fields, rules.stops_at_first);
    if (result.pairs == 0 && !result.first) {
        throw Error(a.name + " and " + b.name + (by_time ? " have no time in common" : " have no rows to compare"));
    }
    if (rules.columns.empty()) result.unshared_columns = {diff::unshared_columns(a, b), diff::unshared_columns(b, a)};
    return result;
}

}  // namespace pmsim
