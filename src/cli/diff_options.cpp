#include "cli/diff_options.hpp"

#include "pmsim/core/error.hpp"

#include "core/text.hpp"

namespace pmsim::cli {

Option DiffOptions::columns_option() { return {"--columns", "LIST", "Compare only these, such as x,y,z", &columns}; }

Option DiffOptions::tolerance_option() {
    return {"--tolerance", "[COLUMN=]X", "How far numbers may differ, in one column or in all; default 0", &tolerances};
}

Option DiffOptions::align_option() {
    return {"--align", "frame|time", "Pair rows by frame (the default), or compare at equal times", &align};
}

DiffRules DiffOptions::rules() const {
    DiffRules made;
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
