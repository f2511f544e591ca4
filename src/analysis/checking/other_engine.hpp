#pragma once

#include <cstdio>
#include <optional>
#include <span>
#include <string>

#include "pmsim/formats/scenario_source.hpp"

#include "formats/output/temporary_file.hpp"

namespace pmsim {

/// A temporary copy of a scenario with its overrides applied, so that another engine plays what pmsim does.
class ChangedScenario {
public:
    ChangedScenario(const ScenarioSource& source, const Scenario& scenario);

    [[nodiscard]] const std::string& path() const { return file_.path(); }

private:
    TemporaryFile file_;
    /// A script would win over the copy's cvars and frame rate, so it is changed itself.
    std::optional<TemporaryFile> script_;
};

/// The command of `test --exec`, running in a shell.
class OtherEngine {
public:
    /// Each `{}` in `command` stands for `scenario`, as one argument.
    OtherEngine(const std::string& command, const std::string& scenario);
    OtherEngine(const OtherEngine&) = delete;
    OtherEngine& operator=(const OtherEngine&) = delete;
    ~OtherEngine();

    /// From its standard output. 0 is the end.
    std::size_t read(std::span<char> buffer);

    /// Waits for it to end, and says how if it failed. Being cut off before all of its output was read is no failure.
    std::optional<std::string> finish();

private:
    std::FILE* output_;
};

}  // namespace pmsim
