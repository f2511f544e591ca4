#include "search/optimize/marks.hpp"

#include <cmath>

#include "math/arithmetic.hpp"

namespace pmsim::search {

void Marks::add(const Vec3& from, const View& view, const Box& body) {
    marks_.push_back({from, view, (body.maxs.x - body.mins.x) / 4});
}

bool Marks::is_met(std::size_t number, Hold hold, const Vec3& from, const View& view) const {
    const Mark& mark = marks_.at(number);
    const auto is_near = [](float angle, float other) {
        constexpr double most_degrees = 2;
        return std::abs(std::remainder(widen(angle) - widen(other), 360)) <= most_degrees;
    };
    return length(from - mark.from) <= mark.reach &&
           (hold != Hold::aim || (is_near(view.yaw, mark.view.yaw) && is_near(view.pitch, mark.view.pitch)));
}

}  // namespace pmsim::search
