#include "search/optimize/tail.hpp"

#include <algorithm>
#include <utility>

#include "pmsim/sim/run.hpp"

#include "core/entity_fields.hpp"
#include "core/text.hpp"
#include "expr/operations.hpp"
#include "input/list_input.hpp"
#include "search/goal/tokens.hpp"

namespace pmsim::search {
namespace {

/// Adds each `first` and `nth` of an expression to `firsts`. False if anything else in it can change from row to row.
bool collect_firsts(const Expression& expression, const Scenario& scenario, std::vector<Evaluator>& firsts) {
    const std::vector<expr::Token> all = tokens_of(expression);
    for (Tokens tokens = all; !tokens.empty(); tokens = tokens.subspan(1)) {
        if (tokens[0].kind != expr::Token::Kind::name) continue;
        const std::string name = lower_case(tokens[0].spelling);
        if (name == "and" || name == "or" || name == "not") continue;
        if (tokens.size() == 1 || tokens[1].spelling != "(") {
            if (std::ranges::count(scenario.params, tokens[0].spelling, &Param::name) == 0) return false;
        } else if (name == "first" || name == "nth" || name == "start") {
            const std::size_t last = 2 + position_of(tokens.subspan(2), {")"});
            if (name != "start") firsts.emplace_back(compile_for(scenario, text_of(tokens.first(last + 1))));
            tokens = tokens.subspan(last);
        } else if (name == "count" || name == "mean" || name == "sum" || name == "prev" ||
                   name == expr::place_function || name.starts_with(entity_function_prefix)) {
            // Even of a constant, these depend on the run.
            return false;
        }
    }
    return true;
}

/// `frames` of the entry at `index` have been played, the last with this view.
Division divide_after(Sketch sketch, std::size_t index, std::uint64_t frames, const View& view) {
    while (sketch[index].is_repeated) ++index;
    if (sketch[index].is_leg() && !sketch[index].is_frozen() && frames < sketch[index].count) {
        const Steering whole = sketch[index].steering;
        split_leg(sketch, index, frames);
        // The rest must not lean on a view that the search may change.
        Steering& rest = sketch[index + 1].steering;
        if (!whole.strafe) rest.yaw = whole.yaw && whole.yaw_step == 0 ? *whole.yaw : view.yaw;
    }
    const auto end = sketch.begin() + static_cast<std::ptrdiff_t>(index) + 1;
    return {{sketch.begin(), end}, {end, sketch.end()}};
}

}  // namespace

std::optional<Division> divide_where_settled(const Scenario& scenario, const Goal& goal, const Candidate& played) {
    std::vector<Evaluator> firsts;
    if (!collect_firsts(goal.objective, scenario, firsts)) return std::nullopt;
    std::vector<Evaluator> with_where = firsts;
    const bool bears_on_where = goal.where && !collect_firsts(*goal.where, scenario, with_where);
    if (bears_on_where && !played.ending.score.is_feasible()) return std::nullopt;
    if (!bears_on_where) firsts = std::move(with_where);

    Run run(scenario);
    const auto has_value = [&](Evaluator& first) {
        first.observe(run.frame());
        return first.cell(run.frame()) != Cell();
    };
    std::erase_if(firsts, has_value);
    while (run.advance()) {
        std::erase_if(firsts, has_value);
        if (!firsts.empty()) continue;
        const auto& input = dynamic_cast<const ListInput&>(run.input());
        Division parts =
            divide_after(played.sketch, input.entries_read() - 1, input.frames_into_entry(), run.command().view);
        parts.bears_on_where = bears_on_where;
        return parts;
    }
    return std::nullopt;
}

}  // namespace pmsim::search
