#pragma once

#include <string>

#include "pmsim/formats/table_writer.hpp"
#include "pmsim/sim/run.hpp"

#include "analysis/explain/explainer.hpp"

namespace pmsim {

/// `--explain`: plays a run, and tells the frames in a range stage by stage.
class Narrator {
public:
    /// `range` is "FIRST:LAST", or one frame.
    Narrator(const std::string& range, ByteSink sink);

    /// As `Run::advance`. Throws an `Error` if the run ends before the range begins.
    bool advance(Run& run);

    [[nodiscard]] bool is_done(const Run& run) const { return static_cast<double>(run.frame().number) >= last_; }

private:
    ByteSink sink_;
    double first_ = 0;
    double last_ = 0;
    Explainer explainer_;
};

}  // namespace pmsim
