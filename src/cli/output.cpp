#include "cli/output.hpp"

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "pmsim/core/error.hpp"

namespace pmsim::cli {
namespace {

bool is_stream_name(std::string_view path) { return path.starts_with("/dev/std") || path.starts_with("/dev/fd/"); }

std::filesystem::path resolved(const std::string& path) {
    std::error_code failed;
    const std::filesystem::path real =
        std::filesystem::weakly_canonical(std::filesystem::absolute(path, failed), failed);
    return failed ? std::filesystem::path(path) : real;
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
        descriptor_ = STDOUT_FILENO;
        return;
    }
    struct stat existing{};
    const bool exists = stat(path.c_str(), &existing) == 0;
    const bool is_stream = is_stream_name(path) || (exists && !S_ISREG(existing.st_mode));
    for (const std::string& input : inputs) {
        if (!is_stream && is_same_file(path, input == "-" ? "/dev/stdin" : input)) {
            throw Error(fmt::format("{}: this is one of the inputs; write the output elsewhere", path));
        }
    }
    constexpr int flags = O_WRONLY | O_CREAT | O_CLOEXEC;
    if (is_stream || mode != Mode::replace) {
        descriptor_ = open(path.c_str(), flags | (is_stream || mode == Mode::append ? O_APPEND : O_TRUNC), 0666);
    } else if (!exists || access(path.c_str(), W_OK) == 0) {
        destination_ = resolved(path).string();
        descriptor_ =
            open(temporary_.emplace(temporary_beside(destination_)).path().c_str(), flags | O_TRUNC | O_NOFOLLOW, 0666);
        if (exists && descriptor_ >= 0) fchmod(descriptor_, existing.st_mode & 0777);
    }
    if (descriptor_ < 0) fail();
    owns_descriptor_ = true;
}

Output::~Output() {
    if (owns_descriptor_) close(descriptor_);
}

void Output::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) fail();
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
}

void Output::commit() {
    if (std::exchange(owns_descriptor_, false) && close(descriptor_) != 0) fail();
    if (temporary_ && std::rename(temporary_->path().c_str(), destination_.c_str()) != 0) fail();
    temporary_.reset();
}

void Output::fail() const {
    throw Error(fmt::format("{}: cannot write it: {}", name_, std::generic_category().message(errno)));
}

void print(std::string_view text) { Output("-").write(text); }

bool is_same_file(const std::string& a, const std::string& b) {
    std::error_code missing;
    return std::filesystem::equivalent(a, b, missing) || resolved(a) == resolved(b);
}

}  // namespace pmsim::cli
