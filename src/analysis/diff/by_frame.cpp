#include <utility>

#include "analysis/diff/tally.hpp"
#include "scenario/field_names.hpp"

namespace pmsim::diff {

TraceDiff compare_by_frame(const Sources& sources, const std::vector<SharedField>& fields, bool stops_at_first) {
    const std::string key(are_sweeps(sources) ? combination_column : "frame");
    const std::array frame_index{index_of(*sources[0], key), index_of(*sources[1], key)};
    const bool has_frames = frame_index[0] && frame_index[1];
    Tally tally(sources, fields, has_frames ? key : "row");

    Rows rows{};
    std::array<double, 2> places{-1, -1};
    const auto advance = [&](std::size_t side) {
        rows[side] = sources[side]->next();
        if (rows[side] == nullptr) return;
        places[side] =
            has_frames ? number_in<double>(*sources[side], *rows[side], *frame_index[side]) : places[side] + 1;
    };
    advance(0);
    advance(1);
    bool is_at_start =
        rows[0] != nullptr && rows[1] != nullptr && is_row_0(*sources[0], *rows[0]) && is_row_0(*sources[1], *rows[1]);
    while (rows[0] != nullptr || rows[1] != nullptr) {
        const auto is_next = [&](std::size_t side) {
            return rows[side] != nullptr && (rows[1 - side] == nullptr || places[side] <= places[1 - side]);
        };
        const Rows pair{is_next(0) ? rows[0] : nullptr, is_next(1) ? rows[1] : nullptr};
        tally.add(places[pair[0] != nullptr ? 0 : 1], pair, std::exchange(is_at_start, false));
        if (stops_at_first && tally.has_difference()) break;
        if (pair[0] != nullptr) advance(0);
        if (pair[1] != nullptr) advance(1);
    }
    return std::move(tally).finish();
}

}  // namespace pmsim::diff
