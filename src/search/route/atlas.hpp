#pragma once

#include <cstdint>
#include <deque>
#include <limits>
#include <optional>
#include <vector>

#include "search/explore/survey.hpp"
#include "search/route/attempt.hpp"

namespace pmsim::search {

/// Tells flights apart by whether they rise and by the height of their top, and is 0 for a player who has support.
/// Without it, the jumps from several floors would join into one that climbs for ever. All fast falls are alike.
std::uint64_t flight_of(Scout& scout);

/// Where to make for, and how long the rest of the way should take.
struct Bearing {
    Vec3 waypoint;
    float seconds = 0;  ///< From the waypoint.
    float pace = 0;     ///< Seconds a unit, on the way to it.

    [[nodiscard]] double seconds_from(const Vec3d& position) const;
};

/// What an exploration has shown of the ways through a world: from which small cell the player has passed to which, and
/// how fast. The ways that it puts together from those steps are only likely ones, since it forgets the velocity.
class Atlas final : public Survey {
public:
    /// No wall is so thin that the player can be on both sides of it within one.
    static constexpr double cell_size = 32;
    /// What a good route makes on foot and in the air, however slow the random moves were there.
    static constexpr double cruising_speed = 450;

    struct Answer {
        std::optional<Bearing> bearing;
        bool is_exact = false;  ///< Else it is for the same cell in another phase or another flight.
    };

    void begin_round(std::size_t outings) override;
    bool see(std::size_t outing, Scout& scout) override;
    void catch_up() override;
    void end_round() override;

    /// The quickest attempt that met the goal, or else the one that came nearest.
    [[nodiscard]] const std::optional<Attempt>& best() const { return best_; }
    void consider(const Attempt& attempt);

    /// Forgets every step if it is half full, so that there is room for those round a route that is yet to be found.
    void make_room();
    /// Works out a bearing for each cell from which a way leads to the goal.
    /// `start` stands where the beams will set out.
    void chart(Scout& start);
    /// Of bearings that are not exact, it gives the one that agrees best with `expected_seconds`.
    [[nodiscard]] Answer ask(Scout& scout, double expected_seconds) const;

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    struct NodeName {
        GridCell cell;
        bool is_coarse = false;  ///< A fast flight would pass through a small cell in each frame.
        Key variant;             ///< The phase and the flight.

        [[nodiscard]] double size() const { return is_coarse ? 3 * cell_size : cell_size; }
        [[nodiscard]] Key cell_key() const { return is_coarse ? cell.key().with(1) : cell.key(); }

        static NodeName of(Scout& scout);
        bool operator==(const NodeName&) const = default;
    };

    /// The player has come into a node.
    struct Sighting {
        enum class Kind : std::uint8_t { step, leap, arrival };

        NodeName node;
        Vec3 position;
        float speed = 0;
        Kind kind = Kind::step;
    };

    struct alignas(64) Log {
        std::vector<Sighting> sightings;
        Vec3d position;
        double time = 0;
        bool is_near = false;  ///< Every row may then be the closest yet.
        std::optional<Attempt> best;
    };

    struct Node {
        Key variant;
        Vec3 middle;
        std::uint32_t sibling = none;  ///< The next node of the same cell.
        std::uint32_t first_way_in = none;
        bool is_goal = false;
    };

    struct WayIn {
        std::uint32_t from = none;
        std::uint32_t next = none;
        float speed = 0;  ///< 0 is a teleport.
    };

    struct Plan {
        Bearing bearing;
        float seconds = std::numeric_limits<float>::infinity();
        std::uint32_t next = none;  ///< None at the goal and at a teleport.
        float pace = 0;             ///< Of the step to `next`.
    };

    /// Some steps of a way.
    struct Stretch {
        std::uint32_t end = none;
        int steps = 0;
        float paces = 0;  ///< Their sum.
    };

    std::uint32_t node_for(const NodeName& name, bool is_needed);
    void link(std::uint32_t from, std::uint32_t to, float speed, bool is_needed);
    [[nodiscard]] Plan plan_by(const WayIn& way, std::uint32_t to, const Stretch& ahead) const;

    std::vector<Log> logs_;
    std::vector<Log> unread_logs_;
    std::optional<Attempt> best_;
    KeyIndex cells_;
    std::vector<std::uint32_t> first_nodes_;  ///< Of each cell.
    std::deque<Node> nodes_;
    std::deque<WayIn> ways_;
    std::vector<Plan> plans_;  ///< For the nodes that there were when it was charted.
};

}  // namespace pmsim::search
