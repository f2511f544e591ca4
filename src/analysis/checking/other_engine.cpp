#include "analysis/checking/other_engine.hpp"

#include <cerrno>
#include <system_error>
#include <utility>

#include <fmt/format.h>
#include <sys/wait.h>

#include "pmsim/core/error.hpp"

#include "analysis/checking/shell_command.hpp"

namespace pmsim {
namespace {

std::FILE* start_shell(const std::string& command, const std::string& scenario) {
    const std::string path = scenario.starts_with('-') ? "./" + scenario : scenario;
    const std::string script = "exec </dev/null; " + script_with_path(command, path);
    std::FILE* const output = popen(script.c_str(), "r");
    if (output == nullptr) throw Error("--exec: cannot start it: " + std::generic_category().message(errno));
    return output;
}

}  // namespace

OtherEngine::OtherEngine(const std::string& command, const std::string& scenario)
    : output_(start_shell(command, scenario)) {}

OtherEngine::~OtherEngine() {
    if (output_ != nullptr) pclose(output_);
}

std::size_t OtherEngine::read(std::span<char> buffer) { return std::fread(buffer.data(), 1, buffer.size(), output_); }

std::optional<std::string> OtherEngine::finish() {
    const bool is_cut_off = std::feof(output_) == 0;
    const int status = pclose(std::exchange(output_, nullptr));
    if (status == 0 || is_cut_off) return std::nullopt;
    if (WIFSIGNALED(status)) return fmt::format("the command was ended by signal {}", WTERMSIG(status));
    return fmt::format("the command exited with status {}", WEXITSTATUS(status));
}

}  // namespace pmsim
