#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "view/collector.hpp"
#include "view/leaps.hpp"

namespace pmsim::view {

/// Splits the output of `observe` into the true path and one for each method.
class ObservedTracks {
public:
    static bool suits(const Fields& fields);

    /// `prefix` starts each track's label.
    ObservedTracks(const Fields& fields, const EngineInfo* engine, std::string prefix, Collector& collector);
    ObservedTracks(const ObservedTracks&) = delete;
    ObservedTracks& operator=(const ObservedTracks&) = delete;

    [[nodiscard]] std::size_t true_track() const { return truth_; }

    void add(const Sample& row);
    /// Takes up what the rows have shown of the fields: which are text, and their texts.
    void finish();

private:
    struct Leap {
        Vec3d from;
        Vec3d to;
    };

    /// A method's rows wait for as long as the truth's do, which may tell of a teleport.
    struct Drawn {
        std::size_t track = 0;
        std::optional<Sample> held;
        std::optional<Vec3d> last_place;
        std::deque<Leap> awaited;  ///< The teleports that it has yet to draw.
    };

    void keep_truth(Sample row);
    void pass_on(Drawn& drawn);

    const Fields& fields_;
    const EngineInfo* engine_;
    std::string prefix_;
    Collector& collector_;
    std::size_t method_column_;
    Fields true_fields_;
    Fields drawn_fields_;
    std::vector<std::size_t> true_columns_;
    std::vector<std::size_t> drawn_columns_;
    std::size_t truth_ = 0;
    std::optional<TeleportFinder> teleports_;
    Vec3d last_true_place_;
    std::map<std::string, Drawn> methods_;
};

}  // namespace pmsim::view
