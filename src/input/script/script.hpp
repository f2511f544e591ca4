#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "pmsim/core/cell.hpp"

#include "input/input.hpp"
#include "input/tactics.hpp"

// A Bunnymod XT `.hltas` script as plain data. No text in it holds a line end.
namespace pmsim {

/// Some frames with the same keys and aims.
struct Bulk {
    std::optional<Strafe> strafe;
    AutoActions actions;
    Buttons buttons;  ///< Any of the first eight.
    bool up = false;
    bool down = false;
    bool attack2 = false;
    bool reload = false;
    double frametime = 0.001;  ///< Seconds, as written. It is played as a 32-bit float.
    std::optional<float> yaw;  ///< Only without `strafe`.
    std::optional<float> pitch;
    std::uint32_t frames = 1;  ///< At least 1.
    std::string commands;      ///< For the game's console, in each frame.

    bool operator==(const Bulk&) const = default;
};

struct CommentLine {
    std::string text;  ///< After the two slashes.

    bool operator==(const CommentLine&) const = default;
};

struct ButtonsLine {
    std::optional<KeyChoice> choice;

    bool operator==(const ButtonsLine&) const = default;
};

struct LgagstMinSpeedLine {
    float speed = 0;

    bool operator==(const LgagstMinSpeedLine&) const = default;
};

struct StrafingLine {
    bool is_vectorial = false;

    bool operator==(const StrafingLine&) const = default;
};

struct ChangeLine {
    enum class What : std::uint8_t { yaw, pitch, target_yaw, target_yaw_offset };

    What what = What::yaw;
    float goal = 0;
    float seconds = 0;

    bool operator==(const ChangeLine&) const = default;
};

struct OverrideLine {
    enum class What : std::uint8_t { target_yaw, pitch, render_yaw, render_pitch };

    What what = What::target_yaw;
    std::vector<float> angles;  ///< One for each of the next frames; at least one.

    bool operator==(const OverrideLine&) const = default;
};

struct SeedLine {
    std::uint32_t seed = 0;

    bool operator==(const SeedLine&) const = default;
};

struct SaveLine {
    std::string name;

    bool operator==(const SaveLine&) const = default;
};

struct ResetLine {
    std::int64_t seed = 0;

    bool operator==(const ResetLine&) const = default;
};

/// A `ViewRule` is a `target_yaw` line.
using ScriptLine = std::variant<Bulk, CommentLine, ButtonsLine, LgagstMinSpeedLine, StrafingLine, ViewRule, ChangeLine,
                                OverrideLine, SeedLine, SaveLine, ResetLine>;

/// A list of lines. They are packed, so that a script takes little more memory than its file, whatever it holds.
class ScriptLines {
public:
    void push_back(const ScriptLine& line);

    [[nodiscard]] std::size_t size() const { return ends_.size(); }
    [[nodiscard]] ScriptLine operator[](std::size_t position) const;
    bool operator==(const ScriptLines& other) const;

private:
    std::deque<char> bytes_;
    std::deque<std::uint32_t> ends_;
};

struct ScriptHeader {
    std::optional<std::uint32_t> hlstrafe_version;  ///< Absent means 1.
    std::optional<std::string> frametime0ms;
    std::optional<std::string> load_command;
    std::optional<std::pair<std::uint32_t, std::int64_t>> seeds;
    std::optional<std::string> demo;
    std::optional<std::string> save;

    bool operator==(const ScriptHeader&) const = default;
};

struct Script {
    ScriptHeader header;
    ScriptLines lines;

    bool operator==(const Script&) const = default;
};

/// `bulks`, `frames`, `seconds` (as written, before any frame is made 0 ms), `special_lines`, `comments` and
/// `hlstrafe_version` (empty if not given).
Record script_figures(const Script& script);

/// The map that its first `map` command loads, or nothing.
std::string map_loaded_by(const Script& script);

/// The header with `setup`'s cvars in its `load_command`, so that a script plays the same without them.
ScriptHeader with_cvars_of(const Setup& setup, const EngineInfo& engine, ScriptHeader header);

/// Where a file had each line of a script, counted from 1.
using LineNumbers = std::deque<std::uint32_t>;

/// What a script has from its file.
struct ScriptSource {
    std::string path;
    LineNumbers line_numbers;
    std::vector<std::string> objections;  ///< What pmsim accepts in the file and Bunnymod XT does not. Each names it.
};

/// A script made ready to play. Its input is a `ListInput`.
class ScriptPlan final : public InputPlan {
public:
    struct Prepared;

    /// The first bulk whose console commands set a cvar.
    struct CvarLine {
        std::string name;
        double value = 0;
        std::size_t line_number = 0;
        bool is_first_bulk = false;
    };

    /// Throws an `Error` for a script that parses but cannot be played.
    explicit ScriptPlan(Script script, ScriptSource source = {});

    [[nodiscard]] std::unique_ptr<Input> start(const EngineInfo& engine, const Setup& setup,
                                               Controls& controls) const override;

    [[nodiscard]] const Script& script() const { return script_; }
    [[nodiscard]] const ScriptSource& source() const { return source_; }
    /// Of an entry of the script's `lines`, or 0 if it has no file.
    [[nodiscard]] std::uint32_t line_number(std::size_t position) const {
        return position < source_.line_numbers.size() ? source_.line_numbers[position] : 0;
    }
    /// What the script does in the game and pmsim does not follow.
    [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }
    /// Those that its `load_command` sets.
    [[nodiscard]] Values cvars_at_load() const;
    [[nodiscard]] const std::vector<CvarLine>& cvar_lines() const { return cvar_lines_; }
    [[nodiscard]] const Prepared& prepared() const { return *prepared_; }

private:
    Script script_;
    ScriptSource source_;
    std::vector<std::string> warnings_;
    std::vector<CvarLine> cvar_lines_;
    std::shared_ptr<const Prepared> prepared_;
};

}  // namespace pmsim
