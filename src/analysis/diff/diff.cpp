#include "analysis/diff/diff.hpp"

#include "pmsim/core/error.hpp"

#include "analysis/diff/tally.hpp"

namespace pmsim {

TraceDiff compare_traces(const TraceSource& a, const TraceSource& b, const DiffRules& rules) {
    const diff::Sources sources{&a, &b};
    const std::vector<diff::SharedField> fields = diff::shared_fields(sources, rules);
    const bool by_time = rules.align == DiffRules::Align::time;
    TraceDiff result = by_time ? diff::compare_by_time(sources, fields) : diff::compare_by_frame(sources, fields);
    if (result.pairs == 0 && !result.first) {
        throw Error(a.name + " and " + b.name + (by_time ? " have no time in common" : " have no rows to compare"));
    }
    if (rules.columns.empty()) result.unshared_columns = {diff::unshared_columns(a, b), diff::unshared_columns(b, a)};
    return result;
}

}  // namespace pmsim
