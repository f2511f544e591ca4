#pragma once

#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "search/explore/survey.hpp"
#include "search/reach/name_survey.hpp"
#include "search/reach/places.hpp"

namespace pmsim::search {

/// Notes every place that an exploration comes to, and every way out of the world.
class PlaceSurvey final : public Survey {
public:
    struct Escape {
        Vec3 last_stood;
        double time_stood = 0;
        Proof proof;  ///< It ends outside.
    };

    /// `cell_size` is in the engine's lengths.
    PlaceSurvey(const Course& course, double cell_size);

    void begin_round(std::size_t outings) override;
    bool see(std::size_t outing, Scout& scout) override;
    void end_round() override;

    [[nodiscard]] const std::deque<ReachedPlace>& places() const { return places_; }
    /// The earliest from each cell.
    [[nodiscard]] const std::map<GridCell, Escape>& escapes() const { return escapes_; }
    [[nodiscard]] const NameSurvey& names() const { return names_; }
    /// Whether any outing has gone anywhere but straight up or down.
    [[nodiscard]] bool has_seen_motion() const { return has_seen_motion_; }
    void forget_motion() { has_seen_motion_ = false; }
    [[nodiscard]] GridCell cell_of(const Vec3& origin) const { return GridCell::at(widen(origin), cell_size_); }

private:
    struct alignas(64) Log {
        std::optional<GridCell> cell;  ///< Of the last place.
        std::vector<ReachedPlace> places;
        std::optional<Escape> escape;
        std::optional<Vec3> start;
        bool has_moved = false;
    };

    [[nodiscard]] bool has_left_map(const Scout& scout) const;

    const Course& course_;
    double cell_size_;
    std::optional<Box64> map_bounds_;
    NameSurvey names_;
    KeyIndex numbers_;
    std::deque<ReachedPlace> places_;
    std::map<GridCell, Escape> escapes_;
    std::vector<Log> logs_;
    bool has_seen_motion_ = false;
};

}  // namespace pmsim::search
