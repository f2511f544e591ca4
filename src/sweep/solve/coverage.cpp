#include "sweep/solve/coverage.hpp"

#include <algorithm>
#include <limits>
#include <optional>

namespace pmsim {
namespace {

constexpr double samples_in_stretch = 4;
/// How many periods of an interval and its gap are searched on each side of it.
constexpr double periods_in_reach = 3;
/// Keeps one thin interval between two wide gaps from spending every run.
constexpr double most_samples_in_reach = 8192;

/// An interval or a gap: verdicts in a row that agree.
struct AgreeingStretch {
    Interval seen;
    double width = 0;  ///< At most: it runs to the verdicts on either side.
};

std::vector<AgreeingStretch> agreeing_stretches(std::span<const Verdict> verdicts) {
    std::vector<AgreeingStretch> stretches;
    std::size_t first = 0;
    for (std::size_t i = 0; i < verdicts.size(); ++i) {
        const std::size_t after = std::min(i + 1, verdicts.size() - 1);
        if (after != i && verdicts[after].holds == verdicts[i].holds) continue;
        const std::size_t before = first == 0 ? 0 : first - 1;
        stretches.push_back(
            {{verdicts[first].value, verdicts[i].value}, verdicts[after].value - verdicts[before].value});
        first = after;
    }
    return stretches;
}

/// The widest that the space after each verdict may be.
class SpacingLimits {
public:
    SpacingLimits(std::span<const Verdict> verdicts, const Lattice& lattice)
        : verdicts_(verdicts), lattice_(lattice), limits_(verdicts.size() - 1, std::numeric_limits<double>::max()) {}

    void demand(const Interval& centre, double reach, double spacing) {
        if (spacing >= lattice_.spacing()) return;
        const auto after = std::ranges::upper_bound(verdicts_.subspan(1), centre.from - reach, {}, &Verdict::value);
        for (auto i = static_cast<std::size_t>(after - verdicts_.subspan(1).begin());
             i < limits_.size() && verdicts_[i].value < centre.to + reach; ++i)
            limits_[i] = std::min(limits_[i], spacing);
    }

    [[nodiscard]] std::vector<Interval> breaches() const {
        std::vector<Interval> spaces;
        for (std::size_t i = 0; i < limits_.size(); ++i) {
            const Interval space{verdicts_[i].value, verdicts_[i + 1].value};
            const bool is_wide = space.to - space.from > std::max(limits_[i], lattice_.finest_spacing());
            if (is_wide && lattice_.sample_between(space.from, space.to)) spaces.push_back(space);
        }
        return spaces;
    }

private:
    std::span<const Verdict> verdicts_;
    const Lattice& lattice_;
    std::vector<double> limits_;
};

}  // namespace

Coverage::Coverage(std::span<const Verdict> verdicts, const Lattice& lattice) {
    const std::vector<AgreeingStretch> stretches = agreeing_stretches(verdicts);
    SpacingLimits limits(verdicts, lattice);
    if (stretches.size() == 1) limits.demand(stretches[0].seen, 0, lattice.closer_spacing());
    for (std::size_t i = 1; i < stretches.size(); ++i) {
        const Interval edge{stretches[i - 1].seen.to, stretches[i].seen.from};
        limits.demand(edge, 2 * lattice.spacing(), lattice.closer_spacing());
    }

    // The two stretches at the ends are cut by the range, so their widths tell nothing.
    std::optional<std::size_t> last_thin;
    for (std::size_t i = 1; i + 1 < stretches.size(); ++i) {
        const auto& [seen, width] = stretches[i];
        const double reach = periods_in_reach * (width + std::min(stretches[i - 1].width, stretches[i + 1].width));
        const double finest = std::max(reach / most_samples_in_reach, lattice.finest_spacing());
        limits.demand(seen, reach, std::max(width / samples_in_stretch, finest));

        const bool tries_every_number = lattice.is_whole() && finest < 2;
        if (tries_every_number || seen.to - seen.from >= finest) continue;
        if (last_thin && i - *last_thin <= 2) too_fine.push_back({stretches[*last_thin].seen.from, seen.to});
        last_thin = i;
    }
    too_wide = limits.breaches();
}

}  // namespace pmsim
