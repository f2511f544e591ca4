#include <limits>

#include "scenario/field_names.hpp"
#include "scenario/readers/readers.hpp"

namespace pmsim {
namespace {

const Settings& expectation_keys() {
    using enum Setting::Kind;
    constexpr double huge = std::numeric_limits<double>::max();
    static const Settings keys{
        {"value", text, "An expression that must come out near `near`"},
        {.name = "near", .help = "What `value` should be", .range = {-huge, huge}},
        {"tolerance", number, "How far from `near` it may be", 0, Range::from(0)},
        {"always", text, "An expression that must hold in every row from row 1"},
        {"never", text, "An expression that must hold in no row from row 1"},
    };
    return keys;
}

Expectation read_expectation(const Node& node, std::span<const Column> columns) {
    if (!node.is_object()) return {Expectation::Kind::holds, node.expression(columns)};
    const std::optional<Node> always = node.find("always");
    const std::optional<Node> never = node.find("never");
    if (always || never) {
        if (node.members().size() > 1) node.fail("expected always or never by itself");
        return {always ? Expectation::Kind::always : Expectation::Kind::never,
                (always ? always : never)->expression(columns)};
    }
    const std::optional<Node> tolerance = node.find("tolerance");
    return {Expectation::Kind::near, node.at("value").expression(columns), node.at("near").number(),
            tolerance ? tolerance->number() : 0};
}

}  // namespace

const Settings& question_keys() {
    using enum Setting::Kind;
    static const Settings keys{
        {"stop", text, "Ends the run after the first frame in which this expression holds"},
        {"measure", dictionary, "Named expressions, added to the summary and to a sweep's columns"},
        {.name = "expect",
         .kind = other,
         .help = "A list of what `pmsim test` checks: expressions that must hold, or objects",
         .members = expectation_keys},
    };
    return keys;
}

QuestionsPart read_questions(const Node& root, std::span<const Column> columns) {
    QuestionsPart part;
    if (const auto stop = root.find("stop")) part.stop = stop->expression(columns);
    if (const auto measures = root.find("measure")) {
        for (const auto& [name, node] : measures->members()) {
            if (is_reserved_field(name)) node.fail("the summary already has a field of this name; choose another");
            part.measures.push_back({std::string(name), node.expression(columns, true)});
        }
    }
    if (const auto list = root.find("expect")) {
        for (const Node& node : list->items()) part.expectations.push_back(read_expectation(node, columns));
    }
    return part;
}

}  // namespace pmsim
