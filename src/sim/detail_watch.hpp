#pragma once

#include <string_view>

#include "pmsim/engines/engine.hpp"

namespace pmsim {

/// Listens to one frame, to fill in its `Frame::details`, and passes all that it hears on to `next`, if there is one.
class DetailWatch final : public Recorder {
public:
    DetailWatch(const Engine& engine, const Vec3& origin, Recorder* next);

    void stage(std::string_view name, const Vec3& origin, const Vec3& velocity) override;
    void impact(std::string_view solid, const Vec3& normal, const Vec3& before, const Vec3& after) override;
    void cause(Cause cause, std::string_view solid) override;
    void acceleration(const Acceleration& push) override;
    void attempt_began(bool is_second) override;
    void second_attempt_dropped() override;
    void deed(std::string_view sentence) override;
    void move_began(const Vec3& origin, const Vec3& velocity) override;
    void move_ended(const Vec3& origin, const Vec3& velocity) override;

    /// All but the line. `row` is the frame's result.
    [[nodiscard]] Details finish(const Frame& row);

private:
    struct Impacts {
        Vec3 last_normal;
        double speed_lost = 0;
        bool has_steep_slope = false;
    };

    void follow(const Vec3& origin);

    const Engine& engine_;
    Recorder* next_;
    Impacts impacts_;
    Impacts before_attempts_;
    Impacts of_first_attempt_;
    Vec3 origin_;
    /// The longest way between two stages, which is the teleport if the frame has one.
    Vec3 leap_start_;
    double leap_ = 0;
};

}  // namespace pmsim
