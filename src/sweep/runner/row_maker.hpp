#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "pmsim/analysis/summary.hpp"
#include "pmsim/core/error.hpp"
#include "pmsim/formats/scenario_source.hpp"

#include "core/interrupt_check.hpp"
#include "sweep/remarks/remarks.hpp"
#include "sweep/runner/resume.hpp"
#include "sweep/runner/trace_folder.hpp"
#include "sweep/table/sweep_table.hpp"

namespace pmsim {

/// Turns some of a sweep's combinations into rows, in order and on one thread. It holds back those that can be played
/// side by side.
class RowMaker {
public:
    /// The rest can be read in the table.
    static constexpr std::size_t most_complaints = 5;

    struct Orders {
        const ScenarioSource& source;
        const Grid& grid;
        const std::string& fingerprint;
        const TraceFolder* traces;  ///< Null unless each run's trace is kept.
        bool observe;
        bool check;
        const InterruptCheck& interrupt_check;
    };

    struct Outcome {
        SweepTally tally;
        std::vector<std::string> warnings;
        std::vector<std::string> complaints;
    };

    RowMaker(const Orders& orders, Remarks& remarks, RowEncoder& encoder)
        : orders_(orders), remarks_(remarks), encoder_(encoder) {}

    void add(std::uint64_t number);
    Outcome finish() &&;

private:
    struct Combination {
        std::uint64_t number;
        std::vector<Override> overrides;
    };

    void play_waiting();
    void report(const Combination& combination, const Scenario& scenario, const Summary& summary);
    void report_observed(std::uint64_t number, const Scenario& scenario, const RowClosing& closing);
    void report_fault(std::uint64_t number, const Error& error);
    void complain(std::uint64_t number, std::string_view message);
    void warn_of_run(const std::string& warning);
    void keep_warning(const std::string& warning);

    Orders orders_;
    Remarks& remarks_;
    RowEncoder& encoder_;
    std::vector<Scenario> waiting_;
    std::vector<Combination> combinations_;  ///< Of those that wait.
    Outcome outcome_;
};

}  // namespace pmsim
