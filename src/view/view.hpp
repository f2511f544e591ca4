#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "pmsim/formats/scenario_source.hpp"

#include "formats/table/table_reader.hpp"

// Pictures of runs, sweeps, places and maps.
namespace pmsim {

namespace limits {
inline constexpr std::size_t runs_in_view = 32;
inline constexpr std::size_t columns_in_view = 256;
inline constexpr std::size_t sweep_rows_in_view = 1'000'000;
inline constexpr std::size_t places_in_view = 500'000;
}  // namespace limits

/// A table is a trace, or the output of `observe`, `sweep` or `reach`. A scenario with no input gives only its world.
struct ViewInput {
    std::string label;
    std::variant<Scenario, TableReader> content;
    /// Gives a table from its start, to be compared. One that is the only input needs none.
    std::function<ByteSource()> reread;
    std::optional<Scenario> backdrop;  ///< Its world is drawn round a table's path, as it is at the start.
};

struct ViewRequest {
    std::vector<ViewInput> inputs;   ///< One or more, to be overlaid.
    std::vector<std::string> plots;  ///< The columns to chart first.
    std::vector<Override> settings;  ///< For the caption.
};

// Each plays the scenarios and reads the tables to their ends, and throws an `Error` for bad input.
/// `page` is the viewer's `page.html`.
std::string view_as_html(ViewRequest request, std::string_view page);
std::string view_as_svg(ViewRequest request);

}  // namespace pmsim
