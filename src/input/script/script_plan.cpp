#include <algorithm>
#include <set>

#include "pmsim/core/error.hpp"
#include "pmsim/core/limits.hpp"

#include "core/text.hpp"
#include "input/script/console_text.hpp"
#include "input/script/script.hpp"
#include "input/script/script_player.hpp"

namespace pmsim {
namespace {

constexpr float longest_frametime = 0.255F;
constexpr std::size_t most_script_warnings = 100;

std::string why_skipped(Bearing bearing, const std::string& fault) {
    if (!fault.empty()) return "is skipped: " + fault;
    return bearing == Bearing::unknown ? "is skipped: pmsim does not know whether it affects the player"
                                       : "affects the game's player, but pmsim does not follow it";
}

/// Finds what cannot be played, and what will not be followed.
class Inspection {
public:
    Inspection(std::vector<std::string>& warnings, std::vector<ScriptPlan::CvarLine>& cvar_lines)
        : warnings_(warnings), cvar_lines_(cvar_lines) {}

    void move_to(std::size_t line_number) { line_number_ = line_number; }

    [[noreturn]] void refuse(const std::string& message) const { throw Error(place() + message); }

    void warn_once(const std::string& subject, const std::string& message) {
        if (warnings_.size() > most_script_warnings || !warned_.insert(subject).second) return;
        warnings_.push_back(warnings_.size() < most_script_warnings ? place() + message
                                                                    : "there are more warnings, which are not shown");
    }

    ConsoleEffects console(std::string_view text, bool is_load_command) {
        return read_console(text, [&](const std::string& name, Bearing bearing, const std::string& fault) {
            // The scenario gives the world and the player that `load_command` would load.
            if (bearing == Bearing::none || bearing == Bearing::deed || (is_load_command && bearing == Bearing::load))
                return;
            warn_once("console " + name, "the console command " + in_quotes(name) + " " + why_skipped(bearing, fault));
        });
    }

    void check_frametime(double seconds, const std::string& name) const {
        if (seconds > 1 || narrow(std::max(seconds, 0.0)) > longest_frametime)
            refuse("expected " + name + " of at most 0.255, found " + to_text(seconds));
    }

    void operator()(const Bulk& bulk) {
        check_frametime(bulk.frametime, "a frame time");
        check_sizes({bulk.yaw.value_or(0), bulk.pitch.value_or(0)});
        if (!bulk.commands.empty()) note_cvars(cvars_set_by(console(bulk.commands, false)));
        frames_ += bulk.frames;
        if (frames_ > limits::frames)
            refuse("the run is past the limit of " + std::to_string(limits::frames) + " frames");
        if (!bulk.strafe) return;
        const Strafe& strafe = *bulk.strafe;
        check_sizes({strafe.yaw, strafe.point[0], strafe.point[1], strafe.yaw_speed, strafe.offset.start,
                     strafe.offset.target, strafe.offset.step});
        if (strafe.type == Strafe::Type::const_yaw_speed && strafe.dir == Strafe::Dir::best)
            refuse("s42 has no defined behaviour; expected a constant yaw speed to go left (s40) or right (s41)");
    }

    void operator()(const ViewRule& rule) {
        check_sizes({rule.yaw, rule.end_yaw, rule.tolerance, rule.point.x, rule.point.y, rule.point.z});
        if (rule.entity == 0) return;
        const std::string entity = "entity " + std::to_string(rule.entity);
        warn_once(entity, "there is no " + entity + " to look at, so the offset is taken as the point");
    }

    void operator()(const ChangeLine& change) { check_sizes({change.goal}); }

    void operator()(const OverrideLine& line) {
        for (const float angle : line.angles) check_sizes({angle});
    }

    void operator()(const SaveLine& /*line*/) {
        warn_once("save", "the game saves and reloads here; pmsim carries on");
    }
    void operator()(const ResetLine& /*line*/) { warn_once("reset", "the game restarts here; pmsim carries on"); }
    void operator()(const auto& /*line*/) {}

private:
    [[nodiscard]] std::string place() const {
        return line_number_ > 0 ? "line " + std::to_string(line_number_) + ": " : "";
    }

    void note_cvars(const Values& cvars) {
        for (const auto& [name, value] : cvars.entries()) {
            if (std::ranges::count(cvar_lines_, name, &ScriptPlan::CvarLine::name) == 0)
                cvar_lines_.push_back({name, value.x, line_number_, frames_ == 0});
        }
    }

    void check_sizes(std::initializer_list<float> numbers) const {
        for (const float number : numbers) {
            if (!is_within(number, Range{}))
                refuse("expected an angle or coordinate " + describe(Range{}) + ", found " + to_text(number));
        }
    }

    std::vector<std::string>& warnings_;
    std::vector<ScriptPlan::CvarLine>& cvar_lines_;
    std::set<std::string> warned_;
    std::size_t line_number_ = 0;
    std::uint64_t frames_ = 0;
};

void prepare_header(const ScriptHeader& header, Inspection& inspection, ScriptPlan::Prepared& prepared) {
    if (header.hlstrafe_version > planner::latest_version) {
        inspection.refuse("expected an hlstrafe_version from 1 to " + std::to_string(planner::latest_version) +
                          ", found " + std::to_string(*header.hlstrafe_version));
    }
    if (header.frametime0ms) {
        const std::optional<double> seconds = parse_number(trimmed(*header.frametime0ms));
        if (!seconds) inspection.warn_once("frametime0ms", "frametime0ms is not a number, so it is taken as 0");
        prepared.instant_frametime = std::max(seconds.value_or(0), 0.0);
        inspection.check_frametime(*prepared.instant_frametime, "a frametime0ms");
    }
    if (header.load_command) prepared.on_load = inspection.console(*header.load_command, true);
}

}  // namespace

ScriptPlan::ScriptPlan(Script script, ScriptSource source) : script_(std::move(script)), source_(std::move(source)) {
    auto prepared = std::make_shared<Prepared>();
    Inspection inspection(warnings_, cvar_lines_);
    prepare_header(script_.header, inspection, *prepared);
    for (std::size_t position = 0; position < script_.lines.size(); ++position) {
        inspection.move_to(line_number(position));
        std::visit(inspection, script_.lines[position]);
    }
    prepared_ = std::move(prepared);
}

Values ScriptPlan::cvars_at_load() const { return cvars_set_by(prepared_->on_load); }

std::unique_ptr<Input> ScriptPlan::start(const EngineInfo& engine, const Setup& setup, Controls& controls) const {
    if (planning_in(engine) != Planning::full)
        throw Error("scripts are for the GoldSrc engines, not " + std::string(engine.name));
    return std::make_unique<ScriptPlayer>(std::static_pointer_cast<const ScriptPlan>(shared_from_this()), setup,
                                          controls);
}

std::string map_loaded_by(const Script& script) {
    const auto map_in = [](std::string_view text) {
        while (!text.empty()) {
            if (const ConsoleCommand command = take_command(text); command.name == "map")
                return std::string(command.arguments[0]);
        }
        return std::string();
    };
    std::string name = map_in(script.header.load_command.value_or(""));
    for (std::size_t position = 0; position < script.lines.size() && name.empty(); ++position) {
        const ScriptLine line = script.lines[position];
        if (const auto* bulk = std::get_if<Bulk>(&line)) name = map_in(bulk->commands);
    }
    return name;
}

ScriptHeader with_cvars_of(const Setup& setup, const EngineInfo& engine, ScriptHeader header) {
    const std::string commands = header.load_command.value_or("");
    const Values loaded = cvars_loaded_over(setup, read_console(commands));
    Values needed;
    for (const auto& [name, value] : setup.cvars.entries()) {
        if (find_setting(engine.cvars, name) != nullptr && !loaded.number(name)) needed.set(name, value);
    }
    if (!needed.entries().empty()) header.load_command = with_cvars(commands, needed);
    return header;
}

Record script_figures(const Script& script) {
    std::uint64_t bulks = 0;
    std::uint64_t frames = 0;
    std::uint64_t comments = 0;
    double seconds = 0;
    for (std::size_t position = 0; position < script.lines.size(); ++position) {
        const ScriptLine line = script.lines[position];
        if (std::holds_alternative<CommentLine>(line)) ++comments;
        if (const auto* bulk = std::get_if<Bulk>(&line)) {
            ++bulks;
            frames += bulk->frames;
            seconds += bulk->frametime * bulk->frames;
        }
    }
    const std::optional<std::uint32_t> version = script.header.hlstrafe_version;
    return {{"bulks", bulks},       {"frames", frames},
            {"seconds", seconds},   {"special_lines", std::uint64_t{script.lines.size()} - bulks - comments},
            {"comments", comments}, {"hlstrafe_version", version ? Cell(std::uint64_t{*version}) : Cell()}};
}

}  // namespace pmsim
