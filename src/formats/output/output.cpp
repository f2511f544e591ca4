#include "formats/output/output.hpp"

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "pmsim/core/error.hpp"

namespace pmsim {
namespace {

bool is_stream_name(std::string_view path) { return path.starts_with("/dev/std") || path.starts_with("/dev/fd/"); }

std::filesystem::path resolved(const std::string& path) {
    namespace fs = std::filesystem;
    std::error_code failed;
    fs::path real = fs::weakly_canonical(fs::absolute(path, failed), failed);
    // The library stops at a link whose target does not exist yet.
    constexpr int most_links = 40;
    for (int links = 0; links < most_links && !failed; ++links) {
        std::error_code no_link;
        const fs::path target = fs::read_symlink(real, no_link);
        if (no_link) break;
        real = fs::weakly_canonical(real.parent_path() / target, failed);
    }
    return failed ? fs::path(path) : real;
}

/// A file system that has no locks is no reason to refuse.
void lock_or_refuse(const Descriptor& file, int kind, const std::string& path) {
    if (flock(file.number(), kind | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        throw Error(path + ": another command is writing this file; wait for it, or write elsewhere");
}

/// In the same folder, so that a rename can put it in place.
std::string temporary_beside(const std::filesystem::path& file) {
    static std::atomic<unsigned> count;
    return (file.parent_path() / fmt::format(".pmsim-{}-{}.tmp", getpid(), count++)).string();
}

}  // namespace

Output::Output(const std::string& path, std::span<const std::string> inputs, Mode mode) : name_(path) {
    if (is_standard_output(path)) {
        name_ = "standard output";
        return;
    }
    struct stat existing{};
    const bool exists = stat(path.c_str(), &existing) == 0;
    if (!exists && errno != ENOENT) fail();
    is_stream_ = is_stream_name(path) || (exists && !S_ISREG(existing.st_mode));
    for (const std::string& input : inputs) {
        if (!is_stream_ && is_same_file(path, input == "-" ? "/dev/stdin" : input)) {
            throw Error(fmt::format("{}: this is one of the inputs; write the output elsewhere", path));
        }
    }
    if (is_stream_ || mode == Mode::append) {
        open_in_place(path);
    } else {
        if (exists && access(path.c_str(), W_OK) != 0) fail();
        open_replacement(path);
        if (exists) fchmod(file_.number(), existing.st_mode & 0777);
    }
}

void Output::open_in_place(const std::string& path) {
    file_ = Descriptor(path, O_WRONLY | O_CREAT | O_APPEND);
    if (!file_) fail();
    if (!is_stream_) lock_or_refuse(file_, LOCK_EX, path);
}

void Output::open_replacement(const std::string& path) {
    replaced_ = Descriptor(path, O_RDONLY);
    if (replaced_) lock_or_refuse(replaced_, LOCK_SH, path);
    destination_ = resolved(path).string();
    file_ = Descriptor(temporary_.emplace(temporary_beside(destination_)).path(),
                       O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW);
    if (!file_) fail();
}

void Output::cut_to(std::uint64_t size) {
    if (!is_stream_ && ftruncate(file_.number(), static_cast<off_t>(size)) != 0) fail();
}

void Output::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(file_ ? file_.number() : STDOUT_FILENO, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) fail();
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
}

void Output::commit() {
    if (!file_.close()) fail();
    if (temporary_ && std::rename(temporary_->path().c_str(), destination_.c_str()) != 0) fail();
    temporary_.reset();
    replaced_.close();
}

void Output::fail() const {
    throw Error(fmt::format("{}: cannot write it: {}", name_, std::generic_category().message(errno)));
}

void print(std::string_view text) { Output("-").write(text); }

bool is_same_file(const std::string& a, const std::string& b) {
    std::error_code missing;
    return std::filesystem::equivalent(a, b, missing) || resolved(a) == resolved(b);
}

}  // namespace pmsim
