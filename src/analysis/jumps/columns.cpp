#include "analysis/jumps/jumps.hpp"
#include "math/arithmetic.hpp"

namespace pmsim {
namespace {

constexpr auto jump_type_names = std::to_array<std::string_view>(
    {"ladder_jump", "jumpbug", "high_jump", "long_jump", "drop_count_jump", "count_jump", "double_count_jump",
     "multi_count_jump", "ladder_bhop", "weird_jump", "drop_bhop", "duck_bhop", "standup_bhop", "bhop"});
constexpr auto result_names = std::to_array<std::string_view>({"landed", "miss", "cut", "drop"});
constexpr auto strafe_side_names = std::to_array<std::string_view>({"left", "right"});

template <class Enum>
std::string name_in(std::span<const std::string_view> names, Enum value) {
    return std::string(names[static_cast<std::size_t>(value)]);
}

Cell figure(const std::optional<double>& value) { return value ? Cell(narrow(*value)) : Cell(); }

double sync_percent(const SpeedChanges& changes) {
    return 100 * static_cast<double>(changes.gaining_frames) / static_cast<double>(changes.frames);
}

template <class Row>
constexpr ResultColumn<Row> sync_column{"sync", "The percentage of frames that gained speed",
                                        [](const Row& row) { return figure(sync_percent(row.changes)); }};
template <class Row>
constexpr ResultColumn<Row> gain_column{"gain", "The sum of the rises in speed",
                                        [](const Row& row) { return figure(row.changes.gain); }};
template <class Row>
constexpr ResultColumn<Row> loss_column{"loss", "The sum of the falls in speed",
                                        [](const Row& row) { return figure(row.changes.loss); }};

}  // namespace

ResultColumns<Jump> jump_columns() {
    static constexpr auto columns = std::to_array<ResultColumn<Jump>>({
        {"frame", "The first row in the air", [](const Jump& row) -> Cell { return row.frame; }},
        {"time", "Its time", [](const Jump& row) -> Cell { return row.time; }},
        {"type", "The technique, such as `long_jump`",
         [](const Jump& row) -> Cell { return name_in(jump_type_names, row.type); }},
        {"result", "`landed`, `drop`, `miss` or `cut`",
         [](const Jump& row) -> Cell { return name_in(result_names, row.result); }},
        {"distance", "The widest gap that it could have crossed",
         [](const Jump& row) -> Cell { return figure(row.distance); }},
        {"distance_raw", "To the landing row", [](const Jump& row) -> Cell { return figure(row.distance_raw); }},
        {"distance_corrected", "To the instant of touchdown",
         [](const Jump& row) -> Cell { return figure(row.distance_corrected); }},
        {"rise", "Of the feet, from take-off to landing", [](const Jump& row) -> Cell { return figure(row.rise); }},
        {"prespeed", "Speed at take-off, before the cap", [](const Jump& row) -> Cell { return figure(row.prespeed); }},
        {"max_speed", "The highest level speed", [](const Jump& row) -> Cell { return figure(row.max_speed); }},
        {"height", "The peak, not counting a duck in the air",
         [](const Jump& row) -> Cell { return figure(row.height); }},
        {"air_frames", "The landing frame included", [](const Jump& row) -> Cell { return row.air_frames; }},
        {"ground_frames", "Before the jump; 1 is a perfect hop",
         [](const Jump& row) -> Cell { return row.ground_frames; }},
        {"edge", "How much of the box was still over the platform",
         [](const Jump& row) -> Cell { return figure(row.edge); }},
        {"block", "The gap's width", [](const Jump& row) -> Cell { return figure(row.block); }},
        {"strafes", "How many",
         [](const Jump& row) -> Cell { return row.knows_strafes ? Cell(std::uint64_t{row.strafes.size()}) : Cell(); }},
        sync_column<Jump>,
        gain_column<Jump>,
        loss_column<Jump>,
    });
    return columns;
}

ResultColumns<JumpStrafe> strafe_columns() {
    static constexpr auto columns = std::to_array<ResultColumn<JumpStrafe>>({
        {"jump_frame", "The jump's `frame`", [](const JumpStrafe& row) -> Cell { return row.jump_frame; }},
        {"strafe", "Its number, from 1", [](const JumpStrafe& row) -> Cell { return row.number; }},
        {"side", "`left` or `right`",
         [](const JumpStrafe& row) -> Cell { return name_in(strafe_side_names, row.side); }},
        {"frames", "Its length", [](const JumpStrafe& row) -> Cell { return row.changes.frames; }},
        sync_column<JumpStrafe>,
        gain_column<JumpStrafe>,
        loss_column<JumpStrafe>,
    });
    return columns;
}

}  // namespace pmsim
