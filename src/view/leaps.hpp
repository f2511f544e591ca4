#pragma once

#include <array>
#include <deque>
#include <functional>
#include <optional>

#include "pmsim/core/frame.hpp"
#include "pmsim/engines/engine_info.hpp"

#include "view/sheet.hpp"

namespace pmsim::view {

/// Reads a row's place, in Quake units. A coordinate that it lacks is 0.
class Locator {
public:
    Locator(const Fields& fields, const EngineInfo* engine);

    [[nodiscard]] bool has_any() const { return columns_[0] || columns_[1] || columns_[2]; }
    Vec3d operator()(const Sample& row) const;

private:
    std::array<std::optional<std::size_t>, 3> columns_;
    double scale_;
};

/// Gives a path that has no `events` its teleports, as `jumps` tells them from the positions. It takes the next row to
/// tell, so each is passed on one row late.
class TeleportFinder {
public:
    /// `fields` must have `time`.
    TeleportFinder(const Fields& fields, const EngineInfo* engine, std::function<void(Sample)> keep);

    void add(Sample row);
    void finish();

private:
    void pass_on(const Frame* after);

    Locator locate_;
    std::size_t time_;
    std::function<void(Sample)> keep_;
    std::optional<Sample> held_;
    std::deque<Frame> recent_;  ///< Of the held row and the two before it.
};

}  // namespace pmsim::view
