#include "engines/goldsrc/plain/squad.hpp"

#include "engines/goldsrc/engine.hpp"

// NOLINTBEGIN(*-static-cast-downcast): a squad is given only players of the engine that made it
namespace pmsim::goldsrc {

bool GoldSrcSquad::take_in(std::size_t lane, const Engine& player) {
    const auto& engine = static_cast<const GoldSrcEngine&>(player);
    const ShortWay& way = engine.short_way();
    if (!way.has_served()) return false;
    const View& view = engine.player().view;
    const auto pitch = view.pitch == 0 ? math::RoundedSinCos{} : Sse::sin_cos(view.pitch);
    put_in_lane(way.terms(), lane, state_.terms);
    put_in_lane(motion_of(engine.player()), lane, state_.motion);
    put_in_lane<ViewAndTime>({view.pitch, view.yaw, pitch.sin, pitch.cos, 0}, lane, state_.view_and_time);
    floor_names_[lane] = way.floor_name();
    return true;
}

void GoldSrcSquad::hand_back(std::size_t lane, Engine& player) const {
    const ViewAndTime<float> kept = lane_of(state_.view_and_time, lane);
    static_cast<GoldSrcEngine&>(player).catch_up(lane_of(state_.motion, lane), {kept.pitch, kept.yaw},
                                                 static_cast<int>(kept.msec));
}

LaneSet GoldSrcSquad::step(const SquadCommand<LaneRow>& commands, LaneSet tried) {
    return kernels_.step(rules_, commands, tried, state_);
}

[[gnu::flatten]] void GoldSrcSquad::describe(LaneSet lanes, std::span<Frame* const> rows) const {
    for_each_lane(lanes, [&](std::size_t lane) {
        const View view{state_.view_and_time.pitch[lane], state_.view_and_time.yaw[lane]};
        describe_motion(lane_of(state_.motion, lane), view, floor_names_[lane], *rows[lane]);
    });
    for_each_lane(lanes & (state_.jumped | state_.landed), [&](std::size_t lane) {
        rows[lane]->events.add(
            plain_events(has_lane(state_.jumped, lane), has_lane(state_.capped, lane), has_lane(state_.landed, lane)));
    });
}

}  // namespace pmsim::goldsrc
// NOLINTEND(*-static-cast-downcast)
