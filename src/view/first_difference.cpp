#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "pmsim/core/columns.hpp"

#include "core/text.hpp"
#include "view/playhead.hpp"

namespace pmsim::view {
namespace {

/// They tell when a row is, not what is in it.
constexpr auto clock_columns = std::to_array<std::string_view>({"frame", "time", "msec"});
/// Between two rows only these can be taken to lie on a line.
constexpr auto motion_columns = std::to_array<std::string_view>({"x", "y", "z", "vx", "vy", "vz"});

/// Allows for a time that was written with six decimals, or as a 32-bit float. The page's timeline does the same.
bool is_due(const Playhead& playhead, double now) { return playhead.time_ahead() - now <= 1e-6 + 1e-7 * std::abs(now); }

bool cells_agree(const Field& field, double cell, const Field& other_field, double other) {
    if (field.type == Field::Type::text || other_field.type == Field::Type::text)
        return field.text_of(cell) == other_field.text_of(other);
    if (std::isnan(cell) || std::isnan(other)) return std::isnan(cell) == std::isnan(other);
    const double gap = static_cast<double>(static_cast<float>(cell)) - static_cast<double>(static_cast<float>(other));
    return (field.type == Field::Type::angle ? std::fmod(gap, 360) : gap) == 0;
}

double cell_at(const Playhead& playhead, std::size_t column, double now) {
    const double ahead = playhead.ahead()->cells[column];
    if (is_due(playhead, now)) return ahead;
    const double behind = playhead.behind()[column];
    return behind +
           (ahead - behind) * (now - playhead.time_behind()) / (playhead.time_ahead() - playhead.time_behind());
}

/// The first playhead and one other.
class Pair {
public:
    Pair(const Playhead& first, const Playhead& other) : first_(first), other_(other) {
        for (std::size_t column = 0; column < first.fields().size(); ++column) {
            const std::string& name = first.fields()[column].name;
            const std::optional<std::size_t> match = find_field(other.fields(), name);
            if (!match || std::ranges::count(clock_columns, name) > 0) continue;
            const Column* common = find_column(common_columns(), name);
            shared_.push_back({column, *match, std::ranges::count(motion_columns, name) > 0,
                               common == nullptr || common->is_known_in_row_0});
        }
    }

    [[nodiscard]] std::optional<std::string> difference_at(double now) const {
        const bool both_due = is_due(first_, now) && is_due(other_, now);
        if (!both_due) {
            const auto [due, idle] = is_due(first_, now) ? std::pair(&first_, &other_) : std::pair(&other_, &first_);
            if (!is_due(*due, now)) return std::nullopt;
            if (!idle->ahead()) return idle->label() + " has ended";
            // A row is held only to a line that is finer than its own, never to a long frame's chord.
            const double frame = now - due->time_behind();
            if (idle->behind().empty() || frame < idle->time_ahead() - idle->time_behind()) return std::nullopt;
        }
        for (const Shared& column : shared_) {
            if (!both_due && !column.is_motion) continue;
            if (now == 0 && first_.behind().empty() && !column.is_known_in_row_0) continue;
            if (auto text = difference_in(column, now)) return text;
        }
        return std::nullopt;
    }

private:
    struct Shared {
        std::size_t in_first;
        std::size_t in_other;
        bool is_motion;
        bool is_known_in_row_0;
    };

    [[nodiscard]] std::optional<std::string> difference_in(const Shared& column, double now) const {
        const Field& field = first_.fields()[column.in_first];
        const Field& other_field = other_.fields()[column.in_other];
        const double cell = cell_at(first_, column.in_first, now);
        const double other = cell_at(other_, column.in_other, now);
        if (cells_agree(field, cell, other_field, other)) return std::nullopt;
        const auto shown = [](const Field& of, double value) {
            return of.type == Field::Type::text || std::isnan(value) ? in_quotes(of.text_of(value)) : of.text_of(value);
        };
        return fmt::format("{} is {} in {} and {} in {}", field.name, shown(field, cell), first_.label(),
                           shown(other_field, other), other_.label());
    }

    const Playhead& first_;
    const Playhead& other_;
    std::vector<Shared> shared_;
};

}  // namespace

std::optional<FirstDifference> find_first_difference(std::vector<Playhead>& playheads, const std::string& axis) {
    std::vector<Pair> pairs;
    for (std::size_t i = 1; i < playheads.size(); ++i) pairs.emplace_back(playheads.front(), playheads[i]);
    while (!pairs.empty()) {
        const double now = std::ranges::min_element(playheads, {}, &Playhead::time_ahead)->time_ahead();
        if (std::isinf(now)) break;
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            if (const auto text = pairs[i].difference_at(now)) {
                const std::string when = axis == "time" ? fmt::format("{:.9g} s", now) : fmt::format("frame {}", now);
                return FirstDifference{fmt::format("First difference at {}: {}", when, *text), now, i + 1};
            }
        }
        for (Playhead& playhead : playheads) {
            if (is_due(playhead, now)) playhead.advance();
        }
    }
    return std::nullopt;
}

}  // namespace pmsim::view
