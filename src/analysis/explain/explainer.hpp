#pragma once

#include <string>
#include <vector>

#include "pmsim/core/frame.hpp"
#include "pmsim/core/recorder.hpp"

namespace pmsim {

/// Listens to an engine, and tells a frame stage by stage.
class Explainer final : public Recorder {
public:
    /// Call it before the frame is played, with the row that it starts from.
    void begin(const Frame& row);

    void stage(std::string_view name, const Vec3& origin, const Vec3& velocity) override;
    void impact(std::string_view solid, const Vec3& normal, const Vec3& before, const Vec3& after) override;
    void cause(Cause cause, std::string_view solid) override;
    void acceleration(const Acceleration& push) override;
    void deed(std::string_view sentence) override;

    /// All that was heard since `begin`. `command` is what was played, and `row` its result.
    [[nodiscard]] std::string text(const Command& command, const Frame& row) const;

private:
    struct Stage {
        std::string name;
        Vec3 origin;
        Vec3 velocity;
        std::string remarks;
    };

    std::vector<Stage> stages_;
    std::string remarks_;  ///< The impacts and causes of the stage under way.
};

}  // namespace pmsim
