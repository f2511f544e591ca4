#include "sweep/grid/clashes.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "core/text.hpp"

namespace pmsim {
namespace {

constexpr std::size_t most_values_compared = 32;

/// In one spelling, and with a dot after each step. Only the names that a user makes up keep their letter case.
std::string comparable_path(const Axis& axis) {
    std::string path;
    for (const std::string_view step : split(axis.path(), '.')) {
        const std::optional<double> index = parse_number(step);
        const bool is_made_up = path == "params." || path == "measure.";
        path += (is_made_up ? std::string(step) : index ? to_text(*index) : lower_case(step)) + '.';
    }
    return path;
}

/// Empty if the overrides are bad input, which their own rows will say.
std::string text_with(const ScenarioSource& source, const std::vector<Override>& overrides) {
    try {
        return source.text(overrides);
    } catch (const Error&) {
        return "";
    }
}

bool both_place_the_player(const std::string& a, const std::string& b) {
    const auto are = [](const std::string& feet, const std::string& origin) {
        return feet.starts_with("player.feet.") && origin.starts_with("player.origin.");
    };
    return are(a, b) || are(b, a);
}

/// Which of the keys give the frame rate depends on the engine.
bool both_set_the_rate(const ScenarioSource& source, const Grid& grid, const Axis& earlier, const Axis& later) {
    if (!are_rivals(earlier.path(), later.path())) return false;
    const auto is_undone = [&](std::vector<Override> overrides) {
        overrides.insert(overrides.end(), {{earlier.path(), "1"}, {later.path(), "1"}});
        const std::string first = text_with(source, overrides);
        overrides[overrides.size() - 2].value = "2";
        return !first.empty() && first == text_with(source, overrides);
    };
    const auto engines = std::ranges::find(grid.axes(), "engine.", comparable_path);
    if (engines == grid.axes().end()) return is_undone({});
    return std::ranges::any_of(engines->typed_values(),
                               [&](const std::string& engine) { return is_undone({{"engine", engine}}); });
}

/// Whether some of the axis's values differ only in the parts that `inner` sets afterwards.
bool differ_only_within(const ScenarioSource& source, const Axis& axis, const std::vector<Override>& inner) {
    std::set<std::string> before;
    std::set<std::string> after;
    for (std::uint64_t i = 0; i < std::min<std::uint64_t>(axis.size(), most_values_compared); ++i) {
        std::vector<Override> overrides{{axis.path(), axis.value(i)}};
        std::string alone = text_with(source, overrides);
        overrides.insert(overrides.end(), inner.begin(), inner.end());
        std::string together = text_with(source, overrides);
        if (together.empty()) continue;
        before.insert(std::move(alone));
        after.insert(std::move(together));
    }
    return after.size() < before.size();
}

}  // namespace

void check_axes_apart(const ScenarioSource& source, const Grid& grid) {
    for (std::size_t i = 0; i < grid.axes().size(); ++i) {
        const Axis& axis = grid.axes()[i];
        const std::string path = comparable_path(axis);
        std::vector<Override> inner;
        for (const Axis& later : grid.axes().subspan(i + 1)) {
            const std::string later_path = comparable_path(later);
            bool is_undone = path.starts_with(later_path) || both_place_the_player(path, later_path) ||
                             both_set_the_rate(source, grid, axis, later);
            if (!is_undone && later_path.starts_with(path)) {
                inner.push_back({later.path(), later.value(0)});
                is_undone = differ_only_within(source, axis, inner);
            }
            if (is_undone) {
                throw Error(
                    fmt::format("--vary {}: it has no effect, since --vary {} replaces it; vary only one of them",
                                axis.path(), later.path()));
            }
        }
    }
}

}  // namespace pmsim
