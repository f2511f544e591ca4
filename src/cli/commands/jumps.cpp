#include "analysis/jumps/jumps.hpp"

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "pmsim/core/error.hpp"

#include "cli/messages.hpp"
#include "cli/motion_options.hpp"
#include "cli/vary_options.hpp"
#include "core/in_place.hpp"
#include "core/text.hpp"
#include "formats/output/output.hpp"
#include "sweep/runner/survey.hpp"
#include "sweep/table/varied_value.hpp"

namespace pmsim::cli {
namespace {

struct JumpsArguments {
    MotionOptions input;
    VaryOptions vary;
    OutputOptions output;
    bool strafes = false;
};

/// A row for each jump or each strafe, after a column for each varied path.
class JumpTable {
public:
    JumpTable(const JumpsArguments& arguments, const Grid& grid, const std::vector<std::string>& inputs)
        : has_strafes_(arguments.strafes),
          output_(arguments.output.path, inputs),
          table_(output_.sink(), layout_for(arguments, grid)) {}

    template <class Source>
    void add(Source& source, const std::vector<std::string>& varied) {
        find_jumps(source, [&](const Jump& jump) {
            if (!has_strafes_) return write(varied, jump, jump_columns());
            for (const JumpStrafe& strafe : jump.strafes) write(varied, strafe, strafe_columns());
        });
    }

    void commit() {
        table_.finish();
        output_.commit();
    }

private:
    static TableLayout layout_for(const JumpsArguments& arguments, const Grid& grid) {
        TableLayout layout{.format = arguments.output.format(), .list = arguments.strafes ? "strafes" : "jumps"};
        for (const Axis& axis : grid.axes()) layout.columns.push_back(axis.path());
        for (const std::string_view name : arguments.strafes ? names_of(strafe_columns()) : names_of(jump_columns()))
            layout.columns.emplace_back(name);
        return layout;
    }

    template <class Row>
    void write(const std::vector<std::string>& varied, const Row& row, ResultColumns<Row> columns) {
        for (const std::string& value : varied) table_.any_cell(varied_cell(value));
        for (const ResultColumn<Row>& column : columns) table_.any_cell(column.cell(row));
        table_.end_row();
    }

    bool has_strafes_;
    Output output_;
    TableWriter table_;
};

void list_jumps_in(const ScenarioSource& source, const JumpsArguments& arguments) {
    const Grid grid = arguments.vary.grid(source);
    JumpTable table(arguments, grid, survey_inputs(source, grid));
    for (std::uint64_t combination = 1; combination <= grid.size(); ++combination) {
        const auto add = [&] {
            const Scenario scenario = source.build(grid.overrides(combination));
            warn(scenario.warnings);
            table.add(scenario, grid.values(combination));
        };
        grid.axes().empty() ? add() : in_place("at " + grid.label(combination), add);
    }
    table.commit();
}

void list_jumps_in(Motion& motion, const JumpsArguments& arguments) {
    if (!arguments.vary.lists.empty())
        throw Error("--vary: expected a scenario or a script to play, found a trace or a recording");
    const Given& given = motion.given();
    const bool knows_strafes = given.yaw && given.moves;
    if (arguments.strafes && !knows_strafes)
        throw Error(display_name(arguments.input.scenario.file) + ": --strafes needs yaw, forwardmove and sidemove");
    JumpTable table(arguments, Grid(), arguments.input.scenario.inputs(motion.stage()));
    table.add(motion, {});
    table.commit();
    std::vector<std::string> lacks;
    if (!given.events) lacks.emplace_back("take-offs are told from the motion");
    if (!given.ducking) lacks.emplace_back("the player is taken to be standing");
    if (!knows_strafes) lacks.emplace_back("with no moves, strafes is empty");
    if (!motion.has_world() && !arguments.strafes)
        lacks.emplace_back("with no --set map=FILE, edge and block are empty and no jump is a high jump");
    arguments.input.tell_of_gaps(motion, lacks);
}

Status list_jumps(const JumpsArguments& arguments) {
    auto opened = arguments.input.open(Motion::Velocities::of_step);
    std::visit([&](auto& source) { list_jumps_in(source, arguments); }, opened);
    return Status::success;
}

}  // namespace

Subcommand jumps_command() {
    const auto arguments = std::make_shared<JumpsArguments>();
    return {
        "jumps",
        "List each jump with its distance, prespeed, strafes and sync",
        "pmsim jumps scenarios/bunnyhop.json --set engine=cs16 --vary cvars.sv_airaccelerate=10,100",
        {
            arguments->input.file_option(),
            arguments->output.path_option(),
            arguments->output.format_option(),
            arguments->input.scenario.set_option(),
            arguments->vary.option(),
            {"--strafes", "", "Write a row for each strafe instead", &arguments->strafes},
            arguments->input.other.scale_option(),
            arguments->input.other.axes_option(),
            arguments->input.other.feet_option(),
        },
        [arguments] { return list_jumps(*arguments); },
    };
}

}  // namespace pmsim::cli
