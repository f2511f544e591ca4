#include "cli/sweep/trace_folder.hpp"

#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "pmsim/core/error.hpp"
#include "pmsim/formats/trace_writer.hpp"
#include "pmsim/sim/run.hpp"

#include "cli/output.hpp"

namespace pmsim::cli {
namespace {

/// A full disk is no fault of one combination's, so it must end the sweep rather than fill an `error` cell.
template <class Work>
void or_end_sweep(Work work) {
    try {
        work();
    } catch (const Error& error) {
        throw std::runtime_error(error.what());
    }
}

void check_written(const std::error_code& failed, const std::filesystem::path& path) {
    if (failed) throw std::runtime_error(fmt::format("{}: cannot write it: {}", path.string(), failed.message()));
}

}  // namespace

TraceFolder::TraceFolder(std::filesystem::path folder, Format format, std::uint64_t total,
                         std::vector<std::string> kept_files)
    : folder_(std::move(folder)),
      format_(format),
      digits_(std::to_string(total).size()),
      kept_files_(std::move(kept_files)) {
    std::error_code failed;
    std::filesystem::create_directories(folder_, failed);
    check_written(failed, folder_);
}

Summary TraceFolder::record(const Scenario& scenario, std::uint64_t combination) const {
    const std::string path =
        folder_ / fmt::format("{:0{}}.{}", combination, digits_, format_names[static_cast<std::size_t>(format_)]);
    for (const std::string& file : kept_files_) {
        if (is_same_file(path, file))
            throw std::runtime_error(path + ": the sweep reads or writes this file; keep the traces elsewhere");
    }
    // A fixed name, so that a resumed sweep replaces what a killed one left.
    const TemporaryFile part(path + ".part");
    std::optional<Output> output;
    or_end_sweep([&] { output.emplace(part.path(), std::span<const std::string>(), Output::Mode::append).cut_to(0); });
    const auto sink = [&](std::string_view bytes) { or_end_sweep([&] { output->write(bytes); }); };

    TraceWriter trace(sink, format_, scenario.engine->name, *scenario.columns);
    Summariser summariser(scenario);
    Run run(scenario);
    do {
        trace.write(run.frame());
        summariser.add(run.frame());
    } while (run.advance());
    trace.finish();
    or_end_sweep([&] { output->commit(); });

    std::error_code failed;
    std::filesystem::rename(part.path(), path, failed);
    check_written(failed, path);
    return summariser.finish(run.frame());
}

}  // namespace pmsim::cli
