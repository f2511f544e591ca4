#include "engines/goldsrc/plain/lanes.hpp"

#include "engines/goldsrc/plain/frame.hpp"
#include "math/series.hpp"

#ifdef PMSIM_WITHOUT_HIGHWAY

const std::vector<pmsim::goldsrc::LaneKernels>& pmsim::goldsrc::lane_kernels() {
    static const std::vector<LaneKernels> none;
    return none;
}

#else

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/goldsrc/plain/lanes.cpp"
#include "math/lane_targets.hpp"
// Highway must read the choice of targets first.
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if (HWY_TARGET & PMSIM_LANE_TARGETS) != 0
#include "math/pack.hpp"

HWY_BEFORE_NAMESPACE();
namespace pmsim::goldsrc::HWY_NAMESPACE {

using pmsim::HWY_NAMESPACE::Conditions;
using pmsim::HWY_NAMESPACE::Floats;
using pmsim::HWY_NAMESPACE::load;
using pmsim::HWY_NAMESPACE::loaded;
using InLanes = Arithmetic<Floats, Floats>;

/// As `Sse::sin_cos`.
inline SineAndCosine<Floats> sine_and_cosine(const Floats& degrees) {
    const auto angle = math::reduced(widen(narrow(degrees * radians_a_degree)));
    const Floats sin = narrow(angle.sin);
    const Floats cos = narrow(angle.cos);
    // From -2 to 2.
    const Floats quadrant = narrow(angle.quadrants - 4 * math::whole_number_near(angle.quadrants * 0.25));
    const Conditions is_across = magnitude(quadrant) == 1;
    const Floats along = choose(is_across, cos, sin);
    const Floats beside = choose(is_across, sin, cos);
    return {choose(quadrant == 0 || quadrant == 1, along, -along),
            choose(quadrant == 0 || quadrant == -1, beside, -beside)};
}

[[gnu::flatten]] void look_ahead(const Aim<float>& aim, const SineAndCosine<float>& pitch, float first_yaw,
                                 float yaw_step, Bearing<LaneRow>& bearings) {
    // Each lane adds the step as often as the controls will have, since a product would round otherwise.
    constexpr LaneRow places{{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};
    Floats yaw = first_yaw;
    for (std::size_t steps = 1; steps < lane_count; ++steps)
        yaw = yaw + choose(load(places) >= places[steps], yaw_step, Floats(0));
    yaw = choose(load(places) == 0, aim.yaw, wrapped_yaw(yaw));
    const SineAndCosine<Floats> turned = sine_and_cosine(yaw);
    const Wish<Floats> wish =
        wish_for<InLanes>({aim.forwardmove, aim.sidemove, aim.speed_limit}, {pitch.sin, pitch.cos}, turned);
    store(yaw, bearings.yaw);
    store(turned.sin, bearings.sin_yaw);
    store(turned.cos, bearings.cos_yaw);
    store(wish.direction.x, bearings.wish_x);
    store(wish.direction.y, bearings.wish_y);
    store(wish.speed, bearings.wish_speed);
}

[[gnu::flatten]] LaneSet step(const Rules& rules, const SquadCommand<LaneRow>& commands, LaneSet tried,
                              SquadState& squad) {
    const SquadCommand<Floats> command = loaded(commands);
    const Terms<Floats> terms = loaded(squad.terms);
    const ViewAndTime<Floats> before = loaded(squad.view_and_time);
    const Aim<Floats> aim = aim_of<InLanes>(rules, command, terms);
    const Floats msec = before.msec + command.msec;
    constexpr float most_counted_ms = 1 << 23;
    const Conditions is_tried = pmsim::HWY_NAMESPACE::conditions_of(tried) && msec < most_counted_ms &&
                                magnitude(aim.pitch) < widest_lane_angle && magnitude(aim.yaw) < widest_lane_angle;

    // A zero of either sign has the same sine and cosine.
    const SineAndCosine<Floats> pitch = any(is_tried && !(aim.pitch == before.pitch))
                                            ? sine_and_cosine(aim.pitch)
                                            : SineAndCosine<Floats>{before.sin_pitch, before.cos_pitch};
    PlainFrame<InLanes> frame(rules, terms, loaded(squad.motion), is_tried);
    frame.play(command, wish_for<InLanes>(aim, pitch, sine_and_cosine(aim.yaw)));

    store_where(frame.is_plain, frame.motion, squad.motion);
    store_where(frame.is_plain, ViewAndTime<Floats>{aim.pitch, aim.yaw, pitch.sin, pitch.cos, msec},
                squad.view_and_time);
    squad.jumped = lanes_where(frame.jumped);
    squad.capped = lanes_where(frame.was_capped);
    squad.landed = lanes_where(frame.landed);
    return lanes_where(frame.is_plain);
}

}  // namespace pmsim::goldsrc::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace pmsim::goldsrc {

const std::vector<LaneKernels>& lane_kernels() {
    static const std::vector<LaneKernels> kernels = [] {
        std::vector<LaneKernels> usable;
#define PMSIM_ADD_KERNELS(target, FROM) \
    if (can_run(target)) usable.push_back({hwy::TargetName(target), FROM(look_ahead), FROM(step)})
        PMSIM_ADD_KERNELS(HWY_AVX3, HWY_CHOOSE_AVX3);
        PMSIM_ADD_KERNELS(HWY_AVX2, HWY_CHOOSE_AVX2);
        PMSIM_ADD_KERNELS(HWY_SSE4, HWY_CHOOSE_SSE4);
        PMSIM_ADD_KERNELS(HWY_NEON, HWY_CHOOSE_NEON);
        return usable;
    }();
    return kernels;
}

}  // namespace pmsim::goldsrc
#endif
#endif
