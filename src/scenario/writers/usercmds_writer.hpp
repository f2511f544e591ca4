#pragma once

#include <filesystem>
#include <memory>

#include "pmsim/formats/scenario_source.hpp"
#include "pmsim/formats/table_writer.hpp"

namespace pmsim {

/// Writes a run as a scenario of plain segments that plays to the same hash, whatever its input was.
class UsercmdsWriter {
public:
    /// `scenario` is what `source` builds. Paths are rewritten to hold from `file`, and are absolute if that is "-".
    UsercmdsWriter(ByteSink sink, const ScenarioSource& source, const Scenario& scenario,
                   const std::filesystem::path& file);
    UsercmdsWriter(const UsercmdsWriter&) = delete;
    UsercmdsWriter& operator=(const UsercmdsWriter&) = delete;
    ~UsercmdsWriter();

    /// `row` is the command's result. Throws an `Error` if the scenario would be past a limit.
    void write(const Command& command, const Frame& row);
    void finish();

private:
    class Segments;
    std::unique_ptr<Segments> segments_;
};

}  // namespace pmsim
