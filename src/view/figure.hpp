#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "view/sheet.hpp"
#include "view/view.hpp"
#include "view/world/motions.hpp"
#include "view/world/obstacles.hpp"
#include "view/world/world_faces.hpp"

// What there is to draw. The page and the picture are two ways of drawing it.
namespace pmsim::view {

struct Caption {
    std::string title;
    std::vector<std::string> facts;
    std::vector<std::string> notes;
    std::vector<std::string> plots;  ///< The columns to chart; for a sweep, the first is the result to plot.

    /// The facts on one line.
    [[nodiscard]] std::string subtitle() const;
};

/// One path: a run, a trace, or what one method of `observe` draws.
struct Track {
    std::string label;
    Sheet sheet;
    const EngineInfo* engine = nullptr;  ///< Null if it is not known.
    std::optional<std::size_t> world;
    std::vector<Motion> motions;  ///< Of its world's entities.

    /// Quake units in one of its lengths.
    [[nodiscard]] double scale() const { return engine != nullptr ? engine->units_per_length : 1; }
    /// In Quake units. A coordinate that it lacks is 0, and there are none if it lacks all three.
    [[nodiscard]] std::vector<Vec3d> path() const;
};

/// Where a run parts from the first.
struct Difference {
    std::string text;
    double at = 0;
    std::size_t track = 0;
    std::array<double, 2> quoted{};  ///< Where its rows of the first run and of `track` lie. NaN is a missing row.
};

struct Marker {
    Event event;
    std::string_view name;
    std::string_view glyph;
};

struct RunsFigure : Caption {
    std::string axis;  ///< The column that the tracks are overlaid by: `time`, or failing that `frame`.
    std::vector<Track> tracks;
    std::vector<Faces> worlds;
    /// The first. If that tells only of the clocks, another may follow it that tells of the movement.
    std::vector<Difference> differences;

    /// For the events that occur.
    [[nodiscard]] std::vector<Marker> markers() const;
    /// Empty if the column has none, or the tracks do not agree on it.
    [[nodiscard]] std::string unit_of(std::string_view column) const;
};

struct SweepFigure : Caption {
    /// The axes come first, as text fields whose texts are in the order to draw them in.
    Sheet sheet;
    /// For each axis, its values if they are all numbers.
    std::vector<std::optional<std::vector<double>>> axes;
    bool heat_map = false;
};

struct PaintedPlace {
    Vec3d origin;  ///< In Quake units.
    double time = 0;
    bool is_leak = false;
};

/// What `reach` found.
struct PlacesFigure : Caption {
    std::vector<PaintedPlace> places;  ///< At least one, in order of time.
    double scale = 1;                  ///< Quake units in one of its engine's lengths.
    Faces world;
};

/// An entity of a map, or the shapes of a scenario that have one name. Lengths are in Quake units.
struct Thing {
    Holder holder;
    std::string classname;
    std::string name;
    std::string_view role;
    Box bounds;  ///< Where it is at the start. A point entity's are a point.
    std::vector<std::pair<std::string, std::string>> keys;
};

/// A world by itself, as it is when a run starts. Lengths are in Quake units.
struct MapFigure : Caption {
    std::vector<Face> faces;  ///< At least one.
    Box bounds;
    double scale = 1;          ///< Quake units in one of its engine's lengths.
    std::optional<float> cut;  ///< The height above which there is only a roof that would hide it.
    std::vector<Thing> things;
    std::optional<Obstacles> obstacles;  ///< Nothing if the player does not stand along z.
    float least_floor_rise = 0;
};

/// How many cells of 4 bytes the runs may keep between them.
struct CellBudget {
    std::size_t rows = 0;
    /// A live map's entities get this, and what the rows leave. Without it they stay as they are in row 0.
    std::optional<std::size_t> motions;
};

using Figure = std::variant<RunsFigure, SweepFigure, PlacesFigure, MapFigure>;

Figure figure_of(ViewRequest request, const CellBudget& budget);

RunsFigure runs_figure(ViewRequest& request, const CellBudget& budget);

bool is_sweep(const TableReader& table);
SweepFigure sweep_figure(ViewRequest& request);
bool is_table_of_places(const TableReader& table);
PlacesFigure places_figure(ViewRequest& request);
MapFigure map_figure(const ViewRequest& request);

/// The input's scenario if that has no input, and so is only a world.
const Scenario* bare_world_in(const ViewInput& input);

/// The columns that `--plot` asks for, as `known` spells them. Throws an `Error` for one that is not there.
std::vector<std::string> chosen_plots(const ViewRequest& request, std::span<const std::string_view> known);

/// "1,000,001".
std::string with_commas(std::uint64_t count);

}  // namespace pmsim::view
