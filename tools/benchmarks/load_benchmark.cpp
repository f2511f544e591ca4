// load_benchmark [OPTION...] FILE... times the loading of scenarios, scripts and maps, with no process to start.
#include <span>
#include <string>

#include <benchmark/benchmark.h>

#include "pmsim/formats/scenario_source.hpp"
#include "pmsim/sim/run.hpp"

#include "formats/text/files.hpp"

namespace {

pmsim::Scenario loaded(const std::string& file) {
    if (!pmsim::has_extension(file, ".bsp") && !pmsim::has_extension(file, ".map")) return pmsim::load_scenario(file);
    return pmsim::ScenarioSource("", R"({"player": {"origin": [0, 0, 0]}, "usercmds": [{}]})", {{"map", file}}).build();
}

void load_and_play_one_frame(benchmark::State& state, const std::string& file) {
    while (state.KeepRunning()) benchmark::DoNotOptimize(pmsim::Run(loaded(file)).advance());
}

}  // namespace

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    for (const char* file : std::span(argv, argc).subspan(1))
        benchmark::RegisterBenchmark(file, load_and_play_one_frame, file)->Unit(benchmark::kMillisecond);
    benchmark::RunSpecifiedBenchmarks();
}
