#include "view/leaps.hpp"

#include <cmath>
#include <utility>

#include "analysis/motion/inference.hpp"
#include "math/arithmetic.hpp"

namespace pmsim::view {

Locator::Locator(const Fields& fields, const EngineInfo* engine)
    : columns_{find_field(fields, "x"), find_field(fields, "y"), find_field(fields, "z")},
      scale_(engine != nullptr ? engine->units_per_length : 1) {}

Vec3d Locator::operator()(const Sample& row) const {
    Vec3d place;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double cell = columns_[axis] ? row.cells[*columns_[axis]] : 0;
        place[axis] = std::isnan(cell) ? 0 : cell * scale_;
    }
    return place;
}

TeleportFinder::TeleportFinder(const Fields& fields, const EngineInfo* engine, std::function<void(Sample)> keep)
    : locate_(fields, engine), time_(find_field(fields, "time").value()), keep_(std::move(keep)) {}

void TeleportFinder::add(Sample row) {
    constexpr Vec3d far{1e30, 1e30, 1e30};
    Frame frame;
    frame.time = row.cells[time_];
    frame.origin = narrow(highest(-far, lowest(far, locate_(row))));
    pass_on(&frame);
    held_ = std::move(row);
    recent_.push_back(std::move(frame));
    if (recent_.size() > 3) recent_.pop_front();
}

void TeleportFinder::finish() { pass_on(nullptr); }

void TeleportFinder::pass_on(const Frame* after) {
    if (!held_) return;
    const std::size_t known = recent_.size();
    if (known > 1 &&
        motion::is_teleport(known > 2 ? &recent_.front() : nullptr, recent_[known - 2], recent_.back(), after)) {
        recent_.back().events.add(Event::teleport);
        held_->events.add(Event::teleport);
    }
    keep_(*std::exchange(held_, std::nullopt));
}

}  // namespace pmsim::view
