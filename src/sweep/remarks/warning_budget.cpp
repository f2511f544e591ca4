#include "sweep/remarks/warning_budget.hpp"

#include <vector>

#include "sweep/remarks/remarks.hpp"

namespace pmsim {
namespace {

constexpr std::size_t most_warnings_shown = 50;

}  // namespace

void WarningBudget::show(std::span<const std::string> warnings) {
    for (const std::string& warning : warnings) {
        if (shown_.size() > most_warnings_shown || Remarks::counts(warning) || !shown_.insert(warning).second) continue;
        warn_(shown_.size() > most_warnings_shown ? "further warnings are not shown" : warning);
    }
}

void WarningBudget::put_by(std::span<const std::string> warnings) {
    for (const std::string& warning : warnings) {
        const std::scoped_lock lock(mutex_);
        waiting_.insert(warning);
        if (waiting_.size() > 2 * most_warnings_shown) waiting_.erase(std::prev(waiting_.end()));
    }
}

void WarningBudget::show_those_put_by() { show(std::vector(waiting_.begin(), waiting_.end())); }

}  // namespace pmsim
