// A client written for release 1, which uses each name that docs/library.md promises. It must keep compiling and
// passing as it stands: add to it, but change nothing.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include <pmsim/analysis/state_hash.hpp>
#include <pmsim/analysis/summary.hpp>
#include <pmsim/core/error.hpp>
#include <pmsim/formats/scenario_source.hpp>
#include <pmsim/formats/trace_writer.hpp>
#include <pmsim/sim/run.hpp>

namespace {

bool keeps_its_hash(const pmsim::Scenario& scenario) {
    pmsim::StateHash hash;
    pmsim::simulate(scenario, [&](const pmsim::Frame& frame) { hash.add(frame); });
    return hash.digest() == "67ad57cffa592c13";
}

bool restores_a_snapshot(const pmsim::Scenario& scenario) {
    pmsim::Run run(scenario);
    run.advance();
    const pmsim::Run snapshot = run;
    const pmsim::Command jump{.forwardmove = 400,
                              .view = {.pitch = 0, .yaw = 90},
                              .buttons = {pmsim::Button::jump},
                              .msec = 10,
                              .length_ms = 10};
    run.play(jump);
    const pmsim::Frame first = run.frame();
    run.play(jump);
    run = snapshot;
    run.play(jump);
    const pmsim::Frame& again = run.frame();
    return again.number == 2 && again.time == first.time && again.origin == first.origin && again.velocity.z > 0 &&
           !again.on_ground && again.events.has(pmsim::Event::jump) && pmsim::speed(again) == pmsim::speed(first);
}

bool writes_a_trace(const pmsim::Scenario& scenario) {
    std::string text;
    pmsim::TraceWriter writer([&](std::string_view bytes) { text += bytes; }, pmsim::Format::csv, scenario.engine->name,
                              *scenario.columns);
    pmsim::simulate(scenario, [&](const pmsim::Frame& frame) { writer.write(frame); });
    writer.finish();
    return text.starts_with("frame,time,x,y,z,") && text.find("\n0,0,-80,0,36.03125,100,") != std::string::npos;
}

bool checks_expectations() {
    const pmsim::ScenarioSource source("gap.json");
    const std::vector<pmsim::Override> wide{{"params.gap", "400"}};
    const pmsim::Summary summary = pmsim::summarise(source.build());
    return !summary.fields.empty() && summary.failures.empty() &&
           !pmsim::summarise(source.build(wide)).failures.empty();
}

bool refuses_bad_input() {
    try {
        (void)pmsim::ScenarioSource("typed", R"({"usercmds": 1})", {}).build();
    } catch (const pmsim::Error&) {
        return true;
    }
    return false;
}

}  // namespace

int main() {
    const pmsim::Scenario scenario = pmsim::load_scenario("plain.json");
    int status = EXIT_SUCCESS;
    const auto check = [&](const char* what, bool holds) {
        std::printf("%s: %s\n", what, holds ? "yes" : "NO");
        if (!holds) status = EXIT_FAILURE;
    };
    check("keeps its hash", keeps_its_hash(scenario));
    check("restores a snapshot", restores_a_snapshot(scenario));
    check("writes a trace", writes_a_trace(scenario));
    check("checks expectations", checks_expectations());
    check("refuses bad input", refuses_bad_input());
    return status;
}
