#include "search/explore/given_input.hpp"

#include <algorithm>
#include <string>

#include "pmsim/sim/run.hpp"

#include "input/script/script.hpp"
#include "input/segment_plan.hpp"
#include "scenario/writers/run_as_script.hpp"

namespace pmsim::search {
namespace {

Script reopened(Script script) {
    bool is_vectorial = false;
    bool chooses_keys = false;
    for (std::size_t i = 0; i < script.lines.size(); ++i) {
        const ScriptLine line = script.lines[i];
        if (const auto* method = std::get_if<StrafingLine>(&line)) is_vectorial = method->is_vectorial;
        if (const auto* buttons = std::get_if<ButtonsLine>(&line)) chooses_keys = buttons->choice.has_value();
    }
    if (is_vectorial) script.lines.push_back(StrafingLine{});
    if (chooses_keys) script.lines.push_back(ButtonsLine{});
    return script;
}

Script cut_script(const Script& whole, std::uint64_t frames) {
    Script script{whole.header};
    for (std::size_t i = 0; i < whole.lines.size() && frames > 0; ++i) {
        ScriptLine line = whole.lines[i];
        if (auto* bulk = std::get_if<Bulk>(&line)) {
            bulk->frames = static_cast<std::uint32_t>(std::min<std::uint64_t>(bulk->frames, frames));
            frames -= bulk->frames;
        }
        script.lines.push_back(line);
    }
    return script;
}

bool plays_past(const Scenario& scenario, std::uint64_t frame) {
    Run run(scenario);
    while (run.frame().number <= frame) {
        if (!run.advance()) return false;
    }
    return true;
}

}  // namespace

Scenario with_open_script(Scenario scenario) {
    if (const auto* plan = dynamic_cast<const ScriptPlan*>(scenario.input.get())) {
        Script script = reopened(plan->script());
        script.header = with_cvars_of(scenario.setup, *scenario.engine, script.header);
        scenario.input = std::make_shared<const ScriptPlan>(std::move(script), plan->source());
    } else {
        Script script = run_as_script(scenario);
        script.header.frametime0ms = "0.0000000001";
        scenario.input = std::make_shared<const ScriptPlan>(std::move(script));
    }
    return scenario;
}

Scenario without_later_stop(Scenario scenario) {
    if (!scenario.stop) return scenario;
    Run run(scenario);
    while (run.advance()) continue;
    if (!run.has_stopped()) scenario.stop.reset();
    return scenario;
}

Scenario ended_at(Scenario scenario, std::uint64_t frame) {
    if (const auto* plan = dynamic_cast<const ScriptPlan*>(scenario.input.get())) {
        scenario.input = std::make_shared<const ScriptPlan>(cut_script(plan->script(), frame));
    } else if (frame == 0) {
        scenario.input = std::make_shared<const SegmentPlan>(std::vector<SegmentStep>());
    } else if (plays_past(scenario, frame)) {
        scenario.stop = compile_for(scenario, "frame >= " + std::to_string(frame));
    }
    return scenario;
}

}  // namespace pmsim::search
