#include "sweep/runner/trace_folder.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <sstream>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"
#include "pmsim/formats/trace_writer.hpp"
#include "pmsim/sim/run.hpp"

#include "formats/output/output.hpp"

namespace pmsim {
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

/// The claim's file has two locks: one for the moment of claiming, and one that every sweep at work there shares.
enum class ClaimLock : std::uint8_t { claiming, working };

/// False if another process holds it. A file system that has no locks is no reason to refuse.
bool set_claim_lock(const Descriptor& file, ClaimLock which, short type) {
    struct flock range{};
    range.l_type = type;
    range.l_whence = SEEK_SET;
    range.l_start = static_cast<off_t>(which);
    range.l_len = 1;
    const int action = which == ClaimLock::claiming ? F_SETLKW : F_SETLK;
    return fcntl(file.number(), action, &range) == 0 || (errno != EAGAIN && errno != EACCES);
}

void check_call(bool has_worked, const std::string& path) {
    if (!has_worked) check_written({errno, std::generic_category()}, path);
}

}  // namespace

TraceFolder::TraceFolder(std::filesystem::path folder, Format format, std::uint64_t total,
                         std::vector<std::string> kept_files)
    : folder_(std::move(folder)),
      format_(format),
      names_{total, std::string(format_names[static_cast<std::size_t>(format)])},
      kept_files_(std::move(kept_files)),
      claim_path_(folder_ / ".pmsim-sweep") {
    std::error_code failed;
    std::filesystem::create_directories(folder_, failed);
    check_written(failed, folder_);
}

void TraceFolder::claim(const std::string& fingerprint) {
    claim_ = Descriptor(claim_path_, O_RDWR | O_CREAT);
    check_call(static_cast<bool>(claim_), claim_path_);
    set_claim_lock(claim_, ClaimLock::claiming, F_WRLCK);
    std::array<char, 128> block{};
    const ssize_t size = pread(claim_.number(), block.data(), block.size(), 0);
    check_call(size >= 0, claim_path_);
    const std::string old_claim(block.data(), static_cast<std::size_t>(size));
    const std::string new_claim = fmt::format("{} {} {}\n", fingerprint, names_.total, names_.extension);
    if (old_claim != new_claim) take_over(old_claim, new_claim);
    set_claim_lock(claim_, ClaimLock::working, F_RDLCK);
    set_claim_lock(claim_, ClaimLock::claiming, F_UNLCK);
}

void TraceFolder::take_over(const std::string& old_claim, const std::string& new_claim) const {
    if (!set_claim_lock(claim_, ClaimLock::working, F_WRLCK))
        throw Error(folder_.string() +
                    ": another sweep is writing its traces there; wait for it, or keep them elsewhere");
    std::string fingerprint;
    TraceNames earlier;
    std::istringstream(old_claim) >> fingerprint >> earlier.total >> earlier.extension;
    try {
        const auto keeps = [this](const std::string& path) { return is_kept(path); };
        for (const std::filesystem::path& file : earlier_traces(folder_, earlier, names_, keeps)) {
            std::error_code failed;
            std::filesystem::remove(file, failed);
            check_written(failed, file);
        }
    } catch (const Error&) {
        if (old_claim.empty()) unlink(claim_path_.c_str());
        throw;
    }
    check_call(ftruncate(claim_.number(), 0) == 0 &&
                   pwrite(claim_.number(), new_claim.data(), new_claim.size(), 0) == std::ssize(new_claim),
               claim_path_);
}

bool TraceFolder::is_kept(const std::string& path) const {
    return std::ranges::any_of(kept_files_, [&](const std::string& file) { return is_same_file(path, file); });
}

bool TraceFolder::has(std::uint64_t combination) const {
    std::error_code unknown;
    return std::filesystem::exists(folder_ / names_.name(combination), unknown);
}

Summary TraceFolder::record(const Scenario& scenario, std::uint64_t combination) const {
    const std::string path = folder_ / names_.name(combination);
    if (is_kept(path))
        throw std::runtime_error(path + ": the sweep reads or writes this file; keep the traces elsewhere");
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

}  // namespace pmsim
