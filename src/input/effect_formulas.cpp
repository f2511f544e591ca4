#include "input/effect_formulas.hpp"

#include <utility>

#include "pmsim/core/error.hpp"

#include "core/text.hpp"
#include "math/arithmetic.hpp"

namespace pmsim {

Effects worked_out(Effects effects, const Lookback& lookback, const Frame& last) {
    const std::shared_ptr<const EffectFormulas> formulas = std::exchange(effects.formulas, nullptr);
    for (const EffectFormulas::Part& part : formulas->parts) {
        const std::optional<double> value = lookback.caught_up(part.expression).number(last);
        if (!value || !is_within(*value, Range{})) {
            throw Error("frame " + std::to_string(last.number + 1) + ": " + part.place + ": expected a number " +
                        describe(Range{}) + ", but " + in_quotes(part.expression.text()) + " gives " +
                        (value ? to_text(*value) : "no value"));
        }
        (*(effects.*part.vector))[part.axis] = narrow(*value);
    }
    return effects;
}

}  // namespace pmsim
