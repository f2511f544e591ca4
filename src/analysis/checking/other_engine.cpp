#include "analysis/checking/other_engine.hpp"

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <utility>

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include "pmsim/core/error.hpp"

#include "analysis/checking/shell_command.hpp"
#include "formats/hltas/hltas.hpp"
#include "formats/output/output.hpp"
#include "scenario/writers/plan_writer.hpp"
#include "scenario/writers/surroundings.hpp"

namespace pmsim {
namespace {

std::FILE* start_shell(const std::string& command, const std::string& scenario) {
    const std::string path = scenario.starts_with('-') ? "./" + scenario : scenario;
    const std::string script = "exec </dev/null; " + script_with_path(command, path);
    std::FILE* const output = popen(script.c_str(), "r");
    if (output == nullptr) throw Error("--exec: cannot start it: " + std::generic_category().message(errno));
    return output;
}

std::string new_temporary(std::string_view extension) {
    std::string path = (std::filesystem::temp_directory_path() / "pmsim-XXXXXX").string().append(extension);
    const int descriptor = mkstemps(path.data(), static_cast<int>(extension.size()));
    if (descriptor < 0)
        throw Error("--exec: cannot write the changed scenario: " + std::generic_category().message(errno));
    close(descriptor);
    return path;
}

void write_whole(const std::string& path, std::string_view text) {
    Output output(path, {});
    output.write(text);
    output.commit();
}

}  // namespace

ChangedScenario::ChangedScenario(const ScenarioSource& source, const Scenario& scenario)
    : file_(new_temporary(".json")) {
    const auto* plan = dynamic_cast<const ScriptPlan*>(scenario.input.get());
    if (plan == nullptr) {
        write_whole(path(), usercmds::movable_scenario(source));
        return;
    }
    Script script = plan->script();
    script.header = with_cvars_of(scenario.setup, *scenario.engine, script.header);
    write_whole(script_.emplace(new_temporary(".hltas")).path(), script_text(script));
    write_whole(path(), scenario_with_script(source, scenario, script_->path(), path()));
}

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
