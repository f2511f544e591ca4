#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "pmsim/core/settings.hpp"
#include "pmsim/sim/scenario.hpp"

namespace pmsim {

/// A change to a scenario, as `--set PATH=VALUE` gives it. The value is JSON, or else a string; `null` removes the key.
struct Override {
    std::string path;
    std::string value;

    bool operator==(const Override&) const = default;
};

/// Whether two different paths say one thing, as `fps_max` and `frametime` do, so that only one can count.
bool are_rivals(std::string_view path, std::string_view other);

/// What a scenario adds to its summary.
struct QuestionNames {
    std::vector<std::string> measures;
    bool has_expectations = false;
};

/// A scenario's text, parsed once, from which any number of variations can be built, on any number of threads. Each
/// part (the world, the input, the expressions) is built again only when an override or a param that it uses changes.
class ScenarioSource {
public:
    /// Reads a scenario, an `.hltas` script or a map; "-" is standard input. `overrides` apply to everything built
    /// from it.
    explicit ScenarioSource(const std::filesystem::path& file, const std::vector<Override>& overrides = {});
    /// `file` names the text in messages, and its folder is where relative paths start.
    ScenarioSource(const std::filesystem::path& file, const std::string& text, std::vector<Override> overrides);
    ScenarioSource(ScenarioSource&&) noexcept;
    ScenarioSource& operator=(ScenarioSource&&) noexcept;
    ~ScenarioSource();

    /// A scenario needs no input of its own. For a caller that does nothing but play it, this makes that bad input.
    [[nodiscard]] ScenarioSource requiring_input(bool is_required = true) &&;

    /// Throws an `Error` with the file, the place and what was expected.
    [[nodiscard]] Scenario build(std::span<const Override> more = {}) const;

    /// Throws an `Error` unless an override could set `path`. Returns the kind of value that belongs there. A param
    /// must be declared, or be mentioned in the scenario or in `other_expressions`.
    Setting::Kind check_path(const std::string& path, std::string_view other_expressions = {}) const;

    /// Known from the text alone, even where `build` would throw.
    [[nodiscard]] QuestionNames question_names(std::span<const Override> more = {}) const;

    /// The scenario as JSON with its overrides applied. Paths that an override gave are absolute.
    [[nodiscard]] std::string text(std::span<const Override> more = {}) const;

    [[nodiscard]] const std::filesystem::path& file() const;
    /// Those that apply to everything built from it.
    [[nodiscard]] const std::vector<Override>& overrides() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

Scenario load_scenario(const std::filesystem::path& file);

/// Every key of a scenario. Where engines declare one name differently, the first engine's declaration stands.
const Settings& scenario_keys();

}  // namespace pmsim
