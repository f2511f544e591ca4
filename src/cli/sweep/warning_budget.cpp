#include "cli/sweep/warning_budget.hpp"

#include "cli/messages.hpp"

namespace pmsim::cli {

void WarningBudget::show(std::span<const std::string> warnings) {
    constexpr std::size_t most = 50;
    for (const std::string& warning : warnings) {
        const std::scoped_lock lock(mutex_);
        if (seen_.size() > most || !seen_.insert(warning).second) continue;
        const std::string shown = seen_.size() > most ? "further warnings are not shown" : warning;
        warn({&shown, 1});
    }
}

}  // namespace pmsim::cli
