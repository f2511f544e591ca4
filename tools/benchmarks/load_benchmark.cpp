// load_benchmark [OPTION...] FILE... times the loading of scenarios, scripts and maps, with no process to start.
#include <span>
#include <string>

#include <benchmark/benchmark.h>

#include "pmsim/formats/scenario_source.hpp"
#include "pmsim/sim/run.hpp"

#include "formats/map/source/file.hpp"
#include "formats/text/files.hpp"

namespace {

pmsim::Scenario loaded(const std::string& file) {
    if (!pmsim::has_extension(file, ".bsp") && !pmsim::has_extension(file, ".map")) return pmsim::load_scenario(file);
    const bool is_for_source = pmsim::maps::vbsp::has_signature(pmsim::start_of(pmsim::open_bytes(file), 4));
    return pmsim::ScenarioSource("", R"({"player": {"origin": [0, 0, 0]}, "usercmds": [{}]})",
                                 {{"engine", is_for_source ? "source" : "goldsrc"}, {"map", file}})
        .build();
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
