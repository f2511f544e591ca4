#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

#include "pmsim/formats/table_writer.hpp"

#include "formats/text/files.hpp"
#include "sweep/grid/grid.hpp"
#include "sweep/threads/workers.hpp"

namespace pmsim {

/// How far a sweep has got, in combinations.
struct SweepTally {
    std::uint64_t done = 0;
    std::uint64_t bad = 0;     ///< Those with an `error`.
    std::uint64_t failed = 0;  ///< Those whose `passed` is 0.
    std::uint64_t passed = 0;
};

/// Where an interrupted sweep goes on.
struct ResumePoint {
    std::uint64_t size = 0;  ///< How many of the file's bytes to keep.
    SweepTally tally;
    /// If it is set, the lines of the tally's combinations, to be written in place of those that the file has.
    ByteSource renewed_lines;
};

/// The sweep that a file should be the start of.
struct SweepToResume {
    const Grid& grid;
    Shard shard;
    const TableLayout& layout;
    std::string_view fingerprint;
    /// Runs a combination, on any thread, and gives its lines.
    std::function<std::string(std::uint64_t combination)> lines_of;
    Workers& workers;
};

/// Reads a CSV or JSON Lines file that may have been cut at any byte. Throws an `Error` if another sweep wrote it:
/// every row must have the right fingerprint, number and values, and a few are run again to see that the program gives
/// the same. Release 1.0.0 wrote no fingerprint, so each of its rows is run again.
ResumePoint find_resume_point(const std::filesystem::path& file, const SweepToResume& sweep);

}  // namespace pmsim
