#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pmsim/core/cell.hpp"
#include "pmsim/core/columns.hpp"
#include "pmsim/core/frame.hpp"

namespace pmsim {

class Transfer;

namespace expr {
struct Program;

/// NaN stands for "no value".
struct Operand {
    double number = 0;
    std::string_view text;
};
}  // namespace expr

/// An entity of a live map that an expression asks about.
struct AskedEntity {
    std::uint32_t position = 0;            ///< In `Frame::entities`.
    std::vector<std::string_view> states;  ///< All that its class has.
};

/// Says whether the player is at some place in a row that has its details.
using PlaceTest = std::function<bool(const Frame&)>;

/// The names that an expression may use.
struct Scope {
    /// With none, there are no rows: events and the functions over a run are out of scope too.
    std::span<const Column> columns;
    std::span<const std::string_view> params;
    /// The value of `params[index]`, asked for while compiling.
    std::function<double(std::size_t index)> param_value;
    /// The sorted names that `ground` may be compared with. Null allows any.
    const std::vector<std::string>* shapes = nullptr;
    /// Finds an entity by its name, or throws an `Error` that says why it cannot.
    std::function<AskedEntity(std::string_view name)> find_entity;
    /// Likewise for `inside`.
    std::function<PlaceTest(std::string_view name)> find_place;
    /// What a message calls one of `params` where there are no columns.
    std::string_view noun = "param";
};

/// A compiled expression. It is immutable and cheap to copy.
class Expression {
public:
    /// Throws an `Error` that shows the text with a caret under the fault.
    Expression(std::string_view text, const Scope& scope);

    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] bool is_text() const;
    /// Whether it uses `max`, `first` or the like, and so must see every row.
    [[nodiscard]] bool needs_every_row() const;
    /// Whether it uses an optional column or `inside`. These have no value unless `Scenario::wants_details` is set.
    [[nodiscard]] bool needs_details() const;
    /// Those that it compares `ground` with.
    [[nodiscard]] std::span<const std::string> shapes() const;

private:
    friend class Evaluator;
    friend class Lookback;
    std::shared_ptr<const expr::Program> program_;
};

/// Follows one expression through one run. A copy goes on as the original would.
class Evaluator {
public:
    explicit Evaluator(Expression expression);

    /// Adds a row to the functions over the run. Call it for each row, before asking about that row.
    void observe(const Frame& row) {
        events_seen_.add(row.events);
        if (!tallies_.empty()) tally(row);
    }

    /// These give the value with `row` as the current row. `holds` is false when there is no value.
    [[nodiscard]] std::optional<double> number(const Frame& row);
    [[nodiscard]] bool holds(const Frame& row);
    [[nodiscard]] Cell cell(const Frame& row);

    /// For a comparison, the value on its left; else the expression's own. It is what a failure reports as found.
    [[nodiscard]] Cell found(const Frame& row);
    /// The row that the value came from: that of the first `max`, `first` or the like in it, else `row`.
    [[nodiscard]] std::uint64_t deciding_frame(const Frame& row) const;

    /// How far the value is from `target`: as a 32-bit float where it is one, and the short way round for an angle.
    [[nodiscard]] std::optional<double> distance_from(double target, const Frame& row);
    /// For an expression that is judged once, at the end: a warning if it names an event by itself that the last row
    /// lacks and an earlier one had.
    [[nodiscard]] std::optional<std::string> last_row_warning(const Frame& last_row) const;

    void transfer(Transfer& state);

    [[nodiscard]] const Expression& expression() const { return expression_; }

private:
    friend class Lookback;

    struct Tally {
        double number = 0;
        std::string text;
        std::uint64_t rows = 0;
        std::optional<std::uint64_t> frame;
        double next_number = 0;  ///< What `prev` will give in the next row.
        std::string next_text;
    };

    void tally(const Frame& row);
    void tally(std::size_t index, const Frame& row);
    /// For `nth` and `prev`.
    void tally_in_turn(std::size_t index, const expr::Operand& value, const Frame& row);
    /// Of the subject that one of its counts compares with a limit.
    double subject(std::size_t index, const Frame& row);
    template <class Code>
    expr::Operand execute(const Code& code, const Frame& row);
    template <class Code>
    bool is_met(const Code& condition, const Frame& row);

    Expression expression_;
    std::vector<Tally> tallies_;
    std::vector<expr::Operand> stack_;
    Events events_seen_;
};

}  // namespace pmsim
