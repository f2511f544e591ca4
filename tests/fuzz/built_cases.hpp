#pragma once

#include "fuzz/targets.hpp"
#include "support/map_builder.hpp"
#include "support/recording_builder.hpp"
#include "support/source_map_builder.hpp"

namespace pmsim::fuzz {

/// Good files in the formats that are too awkward to keep as samples.
inline std::vector<std::string> built_cases(const Target& target) {
    if (target.name == "bsp") return {test::sample_bsp().bytes()};
    if (target.name == "source_bsp") {
        test::SourceMapBuilder packed = test::sample_source_map();
        packed.packs_props = true;
        packed.lumps[test::SourceMapBuilder::entities] =
            test::lzma_packed(packed.lumps[test::SourceMapBuilder::entities]);
        return {test::sample_source_map().bytes(), packed.bytes()};
    }
    if (target.name != "demo") return {};
    Scenario brief = stage();
    brief.stop = compile_for(brief, "frame == 3");
    return {test::DemoBuilder(brief).bytes(), test::log_of(brief), test::ground_truth_of(brief)};
}

}  // namespace pmsim::fuzz
