#include "sweep/remarks/remarks.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "analysis/summary/caps.hpp"
#include "formats/text/files.hpp"
#include "input/input.hpp"
#include "scenario/start_warnings.hpp"

namespace pmsim {
namespace {

constexpr std::size_t examples_of_a_kind = 8;
constexpr std::size_t most_capped_segments = 5;

std::string settings_text(std::span<const Override> overrides) {
    std::string text;
    for (const Override& change : overrides) text += (text.empty() ? "" : ", ") + change.path + "=" + change.value;
    return text;
}

}  // namespace

bool Remarks::counts(std::string_view warning) {
    return std::ranges::any_of(start_warnings, [&](std::string_view end) { return warning.ends_with(end); });
}

void Remarks::add(const Scenario& scenario, const Mishaps& mishaps, std::span<const Override> overrides,
                  std::uint64_t id) {
    if (!mishaps.has_died && mishaps.caps.empty() && std::ranges::none_of(scenario.warnings, counts)) return;
    const std::scoped_lock lock(mutex_);
    for (const std::string& warning : scenario.warnings) {
        if (counts(warning)) ++counts_[warning];
    }
    if (mishaps.has_died) ++deaths_;
    for (const CapMet& cap : mishaps.caps) {
        constexpr std::uint64_t scatter = 0x9E3779B97F4A7C15;
        const std::string place = scenario.input->place_of(cap.entry);
        const auto varies_cap = [&](const Override& change) {
            return change.path == place + ".seconds" || change.path == place + ".frames";
        };
        if (std::ranges::any_of(overrides, varies_cap)) continue;
        CappedSegment& segment = capped_[place];
        ++segment.runs;
        auto& examples = segment.examples[cap.motion];
        examples.emplace(id * scatter, Example{{overrides.begin(), overrides.end()}, cap});
        if (examples.size() > examples_of_a_kind) examples.erase(std::prev(examples.end()));
    }
}

std::vector<std::string> Remarks::warnings(const std::string& total, bool tells_of_deaths) const {
    std::vector<std::string> lines;
    if (deaths_ > 0 && tells_of_deaths)
        lines.push_back(fmt::format("{}: the player dies (in {} of {})", display_name(source_.file()), deaths_, total));
    for (const auto& [text, count] : counts_) lines.push_back(fmt::format("{} (in {} of {})", text, count, total));
    const std::size_t most_lines = lines.size() + most_capped_segments;
    for (const auto& [place, segment] : capped_) {
        if (lines.size() == most_lines) break;
        const Example* example = cut_short(place, segment);
        if (example == nullptr) continue;
        lines.push_back(fmt::format(
            "{}: {}: its until meets its cap in {} of {}, which may decide the answer: at {} it needs a longer one",
            display_name(source_.file()), place, segment.runs, total, settings_text(example->overrides)));
    }
    return lines;
}

const Remarks::Example* Remarks::cut_short(const std::string& place, const CappedSegment& segment) const {
    for (const auto& [motion, examples] : segment.examples) {
        for (const auto& [id, example] : examples) {
            if (is_cut_short(source_, example.overrides, place, example.cap)) return &example;
        }
    }
    return nullptr;
}

}  // namespace pmsim
