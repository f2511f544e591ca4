#pragma once

#include <array>
#include <cstdint>

#include "input/tactics.hpp"

namespace pmsim::planner {

/// Which automatic actions are active, and how many uses each has left.
class Allowances {
public:
    /// In a script a count outlasts its bulk; a segment's ends with it.
    void begin(const AutoActions& actions, bool is_script);
    /// A script's count on `duck_when_jump` never runs down.
    void use(AutoAction action);
    /// In a script, a counted jumpbug and a counted ducktap's 0 ms frames last only for the bulk's first frame.
    void end_frame() {
        if (has_fleeting_parts_) [[unlikely]]
            drop_fleeting_parts();
    }

    [[nodiscard]] bool has(AutoAction action) const { return active_.has(action); }
    [[nodiscard]] bool is_variant(AutoAction action) const { return variants_.has(action); }
    /// For `jump` or `ducktap`, which lgagst takes over.
    [[nodiscard]] bool acts_alone(AutoAction action) const { return has(action) && !has(AutoAction::lgagst); }
    [[nodiscard]] bool has_lgagst_by(AutoAction action) const {
        return has(AutoAction::lgagst) && lgagst_by_ == action;
    }
    [[nodiscard]] bool wants_instant_frames() const {
        return instant_ducktaps_ && (is_script_ || has(AutoAction::ducktap) || has(AutoAction::lgagst));
    }

private:
    std::uint32_t& left(AutoAction action) { return left_[static_cast<std::size_t>(action)]; }
    void drop_fleeting_parts();

    Flags<AutoAction> active_;
    Flags<AutoAction> variants_;
    std::array<std::uint32_t, auto_action_table.size()> left_{};  ///< 0 for an action without a count.
    AutoAction lgagst_by_ = AutoAction::jump;
    bool instant_ducktaps_ = false;
    bool counts_ducktaps_ = false;
    bool is_script_ = false;
    bool has_fleeting_parts_ = false;
};

}  // namespace pmsim::planner
