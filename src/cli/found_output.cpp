#include "cli/found_output.hpp"

#include <algorithm>

#include "formats/text/json.hpp"
#include "search/explore/given_input.hpp"

namespace pmsim::cli {
namespace {

std::shared_ptr<const InputPlan> with_comment(const Script& plain, std::string text) {
    std::ranges::replace_if(text, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
    Script script{plain.header};
    script.lines.push_back(CommentLine{" " + text});
    for (std::size_t i = 0; i < plain.lines.size(); ++i) script.lines.push_back(plain.lines[i]);
    return std::make_shared<const ScriptPlan>(std::move(script));
}

std::string expectations_of(const Finding& finding, const ExploreOptions& options) {
    if (finding.claim.empty()) return "null";
    const std::string never = options.avoid ? R"(, {"never": )" + json_string(options.avoid->text()) + "}" : "";
    // `never` fails for a run that has no frames.
    return "[" + json_string(finding.claim) + (finding.last_frame > 0 ? never : "") + "]";
}

}  // namespace

void write_finding(PlanOutput& output, const Subject& subject, const Finding& finding) {
    Scenario found = subject.scenario;
    found.input = finding.plan;
    found = search::ended_at(found, finding.last_frame);
    const std::vector<Override> changes{{"description", json_string(finding.description)},
                                        {"expect", expectations_of(finding, subject.options)},
                                        {"stop", found.stop ? json_string(found.stop->text()) : "null"}};
    if (const auto* script = dynamic_cast<const ScriptPlan*>(found.input.get()))
        found.input = with_comment(script->script(), finding.description);
    output.commit(*found.input, changes);
}

}  // namespace pmsim::cli
