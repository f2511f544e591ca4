#include <algorithm>
#include <cmath>

#include "analysis/diff/tally.hpp"
#include "analysis/diff/timed_rows.hpp"
#include "core/text.hpp"
#include "math/arithmetic.hpp"

namespace pmsim::diff {
namespace {

/// B as a function of time.
class Line {
public:
    Line(const Sources& sources, const std::vector<SharedField>& fields, TimedRows& rows)
        : sources_(sources), fields_(fields), after_(rows), passed_names_(fields.size()) {}

    /// The row to hold `a` to, or null if B does not cover its time. Times must not go back.
    const TextRow* at(double time, const TextRow& a) {
        for (std::string& names : passed_names_) names.clear();
        while (after_.row() != nullptr && after_.time() < time && !is_same_time(after_.time(), time)) pass();
        // Taking one row at a time pairs frames of 0 ms in their order.
        if (after_.row() != nullptr && is_same_time(after_.time(), time)) pass();
        if (!before_) return nullptr;
        const bool is_on_row = is_same_time(before_time_, time);
        if (!is_on_row && after_.row() == nullptr) return nullptr;

        const TextRow& after = is_on_row ? *before_ : *after_.row();
        const double share = is_on_row ? 0 : (time - before_time_) / (after_.time() - before_time_);
        made_ = *before_;
        for (std::size_t i = 0; i < fields_.size(); ++i) {
            const SharedField& field = fields_[i];
            if (const auto value = is_on_row ? std::nullopt : interpolated(field, after, share)) {
                set(field, to_text(*value));
            } else if (distance(field, sources_, {&a, &after}) <= distance(field, sources_, {&a, &*before_})) {
                set(field, after.text(field.index[1]));
            }
            // One long frame of A has all the events of B's short ones.
            const bool has_all = field.kind == SharedField::Kind::names && !passed_names_[i].empty() &&
                                 sorted_names(passed_names_[i]) == sorted_names(a.text(field.index[0]));
            if (has_all) set(field, a.text(field.index[0]));
        }
        return &made_;
    }

    [[nodiscard]] bool is_from_row_0() const { return is_from_row_0_; }

private:
    void pass() {
        before_ = *after_.row();
        before_time_ = after_.time();
        is_from_row_0_ = after_.is_at_row_0();
        for (std::size_t i = 0; i < fields_.size(); ++i) {
            const std::string_view cell = before_->text(fields_[i].index[1]);
            if (fields_[i].kind != SharedField::Kind::names || cell.empty()) continue;
            const std::string piece = "|" + std::string(cell) + "|";
            if (passed_names_[i].find(piece) == std::string::npos) passed_names_[i] += piece;
        }
        after_.advance();
    }

    [[nodiscard]] std::optional<float> interpolated(const SharedField& field, const TextRow& after,
                                                    double share) const {
        using enum SharedField::Kind;
        if (field.kind != number && field.kind != angle && field.kind != unknown) return std::nullopt;
        const std::optional<float> from = before_->number<float>(field.index[1]);
        const std::optional<float> to = after.number<float>(field.index[1]);
        if (!from || !to) return std::nullopt;
        const double change = widen(*to) - widen(*from);
        return narrow(widen(*from) + share * (field.kind == angle ? std::remainder(change, 360) : change));
    }

    void set(const SharedField& field, std::string_view text) { made_.cells[field.index[1]] = made_.store(text); }

    Sources sources_;
    const std::vector<SharedField>& fields_;
    TimedRows& after_;
    std::optional<TextRow> before_;
    double before_time_ = 0;
    bool is_from_row_0_ = false;
    std::vector<std::string> passed_names_;  ///< For each field, those of the rows passed since A's last row.
    TextRow made_;
};

/// How far apart the traces may begin or end: a frame of the coarser one.
double leeway(const TimedRows& a, const TimedRows& b) {
    return std::max(a.frame_length(), b.frame_length()) + time_slack;
}

}  // namespace

TraceDiff compare_by_time(const Sources& sources, const std::vector<SharedField>& fields, bool stops_at_first) {
    Tally tally(sources, fields, "time");
    TimedRows a(*sources[0]);
    TimedRows b(*sources[1]);
    const double shared_start = std::max(a.time(), b.time()) - leeway(a, b);
    for (; a.row() != nullptr && a.time() < shared_start; a.advance()) tally.add(a.time(), {a.row(), nullptr});
    for (; b.row() != nullptr && b.time() < shared_start; b.advance()) tally.add(b.time(), {nullptr, b.row()});

    Line line(sources, fields, b);
    const auto goes_on = [&](const TimedRows& rows) {
        return rows.row() != nullptr && !(stops_at_first && tally.has_difference());
    };
    for (; goes_on(a); a.advance()) {
        if (const TextRow* row = line.at(a.time(), *a.row())) {
            tally.add(a.time(), {a.row(), row}, a.is_at_row_0() || line.is_from_row_0());
        } else if (b.row() == nullptr && a.time() > b.time() + leeway(a, b)) {
            tally.add(a.time(), {a.row(), nullptr});
        }
    }
    for (; goes_on(b); b.advance()) {
        if (b.time() > a.time() + leeway(a, b)) tally.add(b.time(), {nullptr, b.row()});
    }
    return std::move(tally).finish();
}

}  // namespace pmsim::diff
