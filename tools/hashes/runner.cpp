// Plays each scenario of a list of hashes, and prints the list as this build computes it.
#include <algorithm>
#include <cstdio>
#include <exception>
#include <string>

#include <fmt/format.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "pmsim/analysis/state_hash.hpp"
#include "pmsim/analysis/summary.hpp"
#include "pmsim/formats/scenario_source.hpp"
#include "pmsim/formats/trace_writer.hpp"
#include "pmsim/sim/run.hpp"

#include "analysis/observer/observer.hpp"
#include "core/text.hpp"
#include "formats/table/result_writer.hpp"
#include "formats/text/files.hpp"
#include "sim/side_by_side.hpp"

namespace pmsim {
namespace {

std::string hash_of_bytes(const std::string& bytes) {
    return fmt::format("{:016x}", XXH64(bytes.data(), bytes.size(), 0));
}

/// So that the list holds this build's vector lanes too.
void check_in_lanes(const Scenario& scenario, const std::string& digest) {
    if (!Convoy::suits(scenario)) return;
    const auto summariser_for = [](const Scenario& played) { return Summariser(played); };
    const auto summary =
        std::get<Summary>(play_in_convoy(std::vector(lane_count, scenario), summariser_for, {}).back());
    if (std::ranges::find(summary.fields, "hash", &NamedCell::name)->value != Cell(digest))
        throw std::runtime_error("a run has another hash in vector lanes: " + scenario.description);
}

std::string hashes_of(const Scenario& scenario) {
    StateHash state;
    std::string trace;
    TraceWriter frames([&](std::string_view bytes) { trace += bytes; }, Format::csv, "", *scenario.columns);
    simulate(scenario, [&](const Frame& row) {
        state.add(row);
        frames.write(row);
    });
    frames.finish();
    check_in_lanes(scenario, state.digest());

    std::string seen;
    ResultWriter drawings([&](std::string_view bytes) { seen += bytes; }, Format::csv, "", drawing_columns());
    observe(scenario, {.drawing = [&](const Drawing& drawing) { drawings.write(drawing); }});
    drawings.finish();
    return fmt::format("{} {} {}", state.digest(), hash_of_bytes(trace), hash_of_bytes(seen));
}

/// A file, and after each comma a setting for it.
Scenario scenario_named(std::string_view name) {
    const std::vector<std::string_view> parts = split(name, ',');
    std::vector<Override> settings;
    for (const std::string_view setting : std::span(parts).subspan(1)) {
        const std::vector<std::string_view> sides = split(setting, '=');
        settings.push_back({std::string(sides.at(0)), std::string(sides.at(1))});
    }
    return ScenarioSource(parts.front(), settings).build();
}

void print_list(const char* file) {
    const std::string list = read_text(file);
    for (const std::string_view line : split(trimmed(list), '\n')) {
        const std::string_view name = trimmed(line.substr(line.rfind(' ') + 1));
        const bool is_comment = line.starts_with('#');
        const std::string text =
            is_comment ? std::string(trimmed(line)) : fmt::format("{} {}", hashes_of(scenario_named(name)), name);
        std::puts(text.c_str());
    }
}

}  // namespace
}  // namespace pmsim

int main(int argc, char** argv) {
    try {
        if (argc != 2) throw std::invalid_argument("usage: hash_runner LIST");
        pmsim::print_list(argv[1]);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}
