#include "cli/diff_options.hpp"

#include "pmsim/core/error.hpp"

#include "analysis/diff/convention.hpp"
#include "core/in_place.hpp"
#include "core/text.hpp"

namespace pmsim::cli {

Option ConventionOptions::scale_option() {
    return {"--scale", "X", "The length of pmsim's unit in the other trace's units, such as 0.0254 for metres", &scale};
}

Option ConventionOptions::axes_option() {
    return {"--axes", "A,B,C", "The other trace's axes that match pmsim's x, y and z, such as x,-z,y where y is up",
            &axes};
}

Option ConventionOptions::feet_option() {
    return {"--feet", "",
            "The other trace gives the position of the feet, as with --feet --scale 0.0254 for most game engines",
            &feet};
}

Convention ConventionOptions::convention() const {
    Convention made{.scale = scale.value_or(1), .is_at_feet = feet};
    if (made.scale < 1e-9 || made.scale > 1e9)
        throw Error("--scale: expected a number from 1e-9 to 1e9, found " + to_text(made.scale));
    if (!axes.empty()) made.axes = in_place("--axes", [&] { return parse_axes(axes); });
    return made;
}

Option DiffOptions::columns_option() { return {"--columns", "LIST", "Compare only these, such as x,y,z", &columns}; }

Option DiffOptions::tolerance_option() {
    return {"--tolerance", "[COLUMN=]X",
            "The difference allowed in one column, or in every column but the flags; default 0", &tolerances};
}

Option DiffOptions::align_option() {
    return {"--align", "frame|time", "Pair rows by frame (the default), or compare at equal times", &align};
}

DiffRules DiffOptions::rules() const {
    DiffRules made{.convention = other.convention()};
    if (equal_ignoring_case(align, "time")) {
        made.align = DiffRules::Align::time;
    } else if (!align.empty() && !equal_ignoring_case(align, "frame")) {
        throw Error("--align: expected frame or time, found " + in_quotes(align));
    }
    if (!columns.empty()) {
        for (const std::string_view name : split(columns, ',')) made.columns.emplace_back(trimmed(name));
    }
    for (const std::string_view text : tolerances) {
        const std::size_t equals = text.rfind('=');
        const std::optional<double> value = parse_number(trimmed(text.substr(equals + 1)));
        if (!value || *value < 0 || equals == 0) {
            throw Error("--tolerance: expected X or COLUMN=X, with a number from 0 up, found " + in_quotes(text));
        }
        if (equals == std::string_view::npos) {
            made.tolerance = *value;
        } else {
            made.column_tolerances.emplace_back(trimmed(text.substr(0, equals)), *value);
        }
    }
    return made;
}

}  // namespace pmsim::cli
