#include "input/script/view_schedule.hpp"

#include "input/planner/grid.hpp"

namespace pmsim {
namespace {

float stepped_value(ChangeLine& change, float present, float distance, float seconds) {
    const float rate = distance / change.seconds;
    change.seconds = std::max(change.seconds - seconds, 0.0F);
    return change.seconds == 0 ? change.goal : present + seconds * rate;
}

float stepped_angle(ChangeLine& change, float present, float seconds) {
    const float distance = planner::wrapped_degrees(widen(planner::wrapped_degrees(change.goal)) - widen(present));
    return stepped_value(change, present, distance, seconds);
}

float cut_to_grid(float yaw) { return planner::degrees_of(planner::cell_of_degrees(yaw)); }

}  // namespace

void ViewSchedule::start(const ChangeLine& change, planner::Orders& orders) {
    if (change.what == ChangeLine::What::target_yaw_offset && change.seconds == 0) orders.view_offset = change.goal;
    changes_[static_cast<std::size_t>(change.what)] = change;
    is_changing_ = true;
}

void ViewSchedule::start(OverrideLine line) {
    const auto count = static_cast<std::uint32_t>(line.angles.size());
    const Playback playback{std::make_shared<const std::vector<float>>(std::move(line.angles)), count};
    if (line.what == OverrideLine::What::target_yaw) yaws_ = playback;
    if (line.what == OverrideLine::What::pitch) pitches_ = playback;
}

void ViewSchedule::advance(const Bulk& bulk, planner::Orders& orders) {
    orders.view = orders.last_view;
    if (is_changing_) advance_changes(orders);
    if (bulk.pitch) orders.view.pitch = *bulk.pitch;
    if (bulk.yaw) orders.view.yaw = cut_to_grid(*bulk.yaw);
    orders.yaw_override.reset();
    if (yaws_.left > 0) orders.view.yaw = cut_to_grid(orders.yaw_override.emplace(yaws_.take()));
    if (pitches_.left > 0) orders.view.pitch = pitches_.take();
}

void ViewSchedule::advance_changes(planner::Orders& orders) {
    const float seconds = narrow(orders.msec * 0.001);
    const float yaw = planner::wrapped_degrees(orders.last_view.yaw);
    const float pitch = orders.last_view.pitch;
    ViewRule& rule = orders.tactics.view;
    is_changing_ = false;
    for (ChangeLine& change : changes_) {
        if (change.seconds <= 0) continue;
        is_changing_ = true;
        switch (change.what) {
            case ChangeLine::What::yaw: orders.view.yaw = stepped_angle(change, yaw, seconds); break;
            case ChangeLine::What::pitch:
                orders.view.pitch = stepped_value(change, pitch, change.goal - pitch, seconds);
                break;
            case ChangeLine::What::target_yaw:
                rule = {.yaw = stepped_angle(change, yaw, seconds), .tolerance = rule.tolerance};
                break;
            case ChangeLine::What::target_yaw_offset:
                orders.view_offset = stepped_angle(change, orders.view_offset, seconds);
                break;
        }
    }
}

}  // namespace pmsim
