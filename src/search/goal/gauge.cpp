#include "search/goal/gauge.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

#include "core/text.hpp"
#include "expr/operations.hpp"
#include "math/arithmetic.hpp"
#include "world/world.hpp"

namespace pmsim::search {
namespace {

constexpr double holds_outright = -std::numeric_limits<double>::infinity();
constexpr double fails_narrowly = 1e-9;
/// Worse than any distance, so that losing a value is never a step toward meeting a condition on it.
constexpr double has_no_value = 1e12;

Tokens without_brackets(Tokens tokens) {
    while (tokens.front().spelling == "(" && position_of(tokens.subspan(1), {")"}) == tokens.size() - 2)
        tokens = tokens.subspan(1, tokens.size() - 2);
    return tokens;
}

std::optional<AskedGround> shape_named_in(Tokens tokens, const Scenario& scenario) {
    const auto quoted = std::ranges::find(tokens, expr::Token::Kind::text, &expr::Token::kind);
    if (quoted == tokens.end() || quoted->spelling.size() == 2) return std::nullopt;
    const std::string_view name = quoted->spelling.substr(1, quoted->spelling.size() - 2);
    const World& world = *scenario.setup.world;
    if (const EntitySlot slot = world.entities ? world.entities->find(name) : EntitySlot();
        slot && (*world.entities)[slot].model)
        return AskedGround{widen((*world.entities)[slot].model->bounds), static_cast<std::uint32_t>(slot.position())};
    const auto solid = std::ranges::find(world.solids.items(), name, &Solid::name);
    return solid != world.solids.items().end() ? std::optional(AskedGround{solid->shape.bounds}) : std::nullopt;
}

/// If the tokens are `inside('NAME')` and no more.
std::shared_ptr<const NamedPlace> place_named_in(Tokens tokens, const Scenario& scenario) {
    if (tokens.size() != 4 || !equal_ignoring_case(tokens[0].spelling, expr::place_function)) return nullptr;
    const std::string_view quoted = tokens[2].spelling;
    return std::make_shared<const NamedPlace>(scenario.setup.world, quoted.substr(1, quoted.size() - 2),
                                              1 / scenario.engine->units_per_length);
}

}  // namespace

Gauge::Gauge(Tokens condition, const Scenario& scenario, bool is_negated) {
    Tokens tokens = without_brackets(condition);
    while (tokens.front().spelling == "not" && position_of(tokens, {"or", "and"}) == tokens.size()) {
        tokens = without_brackets(tokens.subspan(1));
        is_negated = !is_negated;
    }
    for (const std::string_view joint : {"or", "and"}) {
        if (position_of(tokens, {joint}) == tokens.size()) continue;
        kind_ = (joint == "or") != is_negated ? Kind::any : Kind::all;
        for (const Tokens part : split_at(tokens, joint)) parts_.emplace_back(part, scenario, is_negated);
        return;
    }

    const std::size_t middle = position_of(tokens, {"<", "<=", ">", ">=", "==", "!="});
    const std::string_view relation = middle < tokens.size() ? tokens[middle].spelling : "";
    const bool asks_equality = relation == (is_negated ? "!=" : "==");
    const bool asks_order = relation.starts_with('<') || relation.starts_with('>');
    if (!asks_order && (!asks_equality || compile_for(scenario, text_of(tokens.first(middle))).is_text())) {
        value_.emplace(compile_for(scenario, text_of(tokens)));
        kind_ = is_negated ? Kind::unset : Kind::set;
        if (asks_equality) ground_ = shape_named_in(tokens, scenario);
        if (!is_negated) place_ = place_named_in(tokens, scenario);
        return;
    }
    std::string low = text_of(tokens.first(middle));
    std::string high = text_of(tokens.subspan(middle + 1));
    if (relation.starts_with('>') != is_negated) low.swap(high);
    value_.emplace(compile_for(scenario, low + "-(" + high + ")"));
    kind_ = relation.ends_with('=') != is_negated ? Kind::at_most : Kind::below;
    if (asks_equality) kind_ = Kind::equal;
}

void Gauge::observe(const Frame& row) {
    if (value_) value_->observe(row);
    for (Gauge& part : parts_) part.observe(row);
}

double Gauge::distance(Run& run) {
    if (!value_) return joint_distance(run);
    const std::optional<double> value = value_->number(run.frame());
    if (!value) return has_no_value;
    switch (kind_) {
        case Kind::below: return *value == 0 ? fails_narrowly : *value;
        case Kind::at_most: return *value;
        case Kind::equal: return *value == 0 ? holds_outright : std::abs(*value);
        default:
            return (*value != 0) == (kind_ == Kind::set) ? holds_outright
                                                         : 1 + distance_to_target(run, false).value_or(0);
    }
}

double Gauge::joint_distance(Run& run) {
    double least = has_no_value;
    double most = holds_outright;
    double failures = 0;
    for (Gauge& part : parts_) {
        const double distance = part.distance(run);
        least = std::min(least, distance);
        most = std::max(most, distance);
        failures += std::max(distance, 0.0);
    }
    if (kind_ == Kind::any) return least;
    return failures > 0 ? failures : most;
}

std::optional<double> Gauge::miss(Run& run) {
    if (!value_) return joint_miss(run);
    const double rough = distance(run);
    if (rough <= 0) return 0;
    if (rough == has_no_value) return std::nullopt;
    if (kind_ == Kind::set || kind_ == Kind::unset) return distance_to_target(run, true);
    return rough == fails_narrowly ? 0 : rough;
}

std::optional<double> Gauge::joint_miss(Run& run) {
    std::optional<double> whole;
    for (Gauge& part : parts_) {
        const std::optional<double> miss = part.miss(run);
        if (!miss && kind_ == Kind::all) return std::nullopt;
        if (miss) whole = kind_ == Kind::all ? whole.value_or(0) + *miss : std::min(whole.value_or(*miss), *miss);
    }
    return whole;
}

std::optional<double> Gauge::distance_to_target(Run& run, bool is_from_edge) const {
    if (place_) return std::min(place_->distance(run.frame()), has_no_value);
    if (!ground_) return std::nullopt;
    const Box64 body = widen(run.engine().body());
    Vec3d feet = widen(run.frame().origin);
    feet.z += body.mins.z;
    const Box64 solid =
        shifted(ground_->bounds, ground_->entity ? widen(run.frame().entities[*ground_->entity].origin) : Vec3d{});
    const Box64 box = is_from_edge ? grown(solid, level(body.maxs)) : solid;
    const Vec3d nearest{std::clamp(feet.x, box.mins.x, box.maxs.x), std::clamp(feet.y, box.mins.y, box.maxs.y),
                        box.maxs.z};
    return std::sqrt(dot(nearest - feet, nearest - feet));
}

std::vector<Gauge> milestones_in(const Expression& expression, const Scenario& scenario) {
    const std::vector<expr::Token> all = tokens_of(expression);
    std::vector<Gauge> milestones;
    for (Tokens tokens = all; tokens.size() > 2; tokens = tokens.subspan(1)) {
        if (tokens[1].spelling != "(") continue;
        const std::string function = lower_case(tokens[0].spelling);
        const Tokens rest = tokens.subspan(2);
        const Tokens arguments = rest.first(position_of(rest, {")"}));
        const bool must_be_high = arguments.size() + 1 < rest.size() && rest[arguments.size() + 1].spelling[0] == '>';
        if (function == "first" || function == "last" || function == "nth") {
            const Tokens later = arguments.subspan(position_of(arguments, {","}) + 1);
            milestones.emplace_back(later.first(position_of(later, {","})), scenario);
        }
        if (function == "count" && must_be_high) milestones.emplace_back(arguments, scenario);
    }
    return milestones;
}

}  // namespace pmsim::search
