#include "sweep/grid/grid.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "pmsim/core/error.hpp"
#include "pmsim/core/limits.hpp"

#include "core/text.hpp"
#include "sweep/grid/decimal.hpp"

namespace pmsim {
namespace {

std::vector<std::string_view> list_items(std::string_view list) {
    std::vector<std::string_view> items;
    std::size_t start = 0;
    int depth = 0;
    bool quoted = false;
    for (std::size_t at = 0; at < list.size(); ++at) {
        const char letter = list[at];
        if (letter == '"') quoted = !quoted;
        if (quoted) {
            if (letter == '\\') ++at;
        } else if (letter == '[' || letter == '{' || letter == '(') {
            ++depth;
        } else if (letter == ']' || letter == '}' || letter == ')') {
            --depth;
        } else if (letter == ',' && depth <= 0) {
            items.push_back(trimmed(list.substr(start, at - start)));
            start = at + 1;
        }
    }
    if (quoted || depth > 0) throw Error("a bracket or a quote is left open in " + in_quotes(list));
    items.push_back(trimmed(list.substr(start)));
    return items;
}

/// JSON and file names may hold colons too, but not beside a bare number.
bool is_meant_as_range(std::string_view item) {
    const std::vector<std::string_view> parts = split(item, ':');
    const auto is_number = [](std::string_view part) { return parse_number(trimmed(part)).has_value(); };
    return parts.size() > 1 && item.find_first_of("[{\"") != 0 && std::ranges::any_of(parts, is_number);
}

[[noreturn]] void fail_past_combinations() {
    throw Error("the sweep is past the limit of " + std::to_string(limits::combinations) + " combinations");
}

}  // namespace

Axis::Axis(std::string path, std::string_view list) : path_(std::move(path)) {
    for (const std::string_view item : list_items(list)) {
        if (item.empty()) throw Error("expected values such as 20,60,100 or FIRST:LAST:STEP, found " + in_quotes(list));
        if (is_meant_as_range(item)) {
            add_range(item);
        } else {
            items_.push_back({size_++, std::string(item)});
        }
        if (size_ > limits::combinations) fail_past_combinations();
    }
}

void Axis::add_range(std::string_view text) {
    const auto or_too_fine = [&](const auto& value) {
        if (value) return *value;
        throw Error("the range " + in_quotes(text) + " is past the limit of " + std::to_string(Decimal::most_digits) +
                    " digits");
    };
    const std::vector<std::string_view> parts = split(text, ':');
    std::array<Decimal, 3> numbers;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (parts.size() != numbers.size() || !parse_number(trimmed(parts[i])))
            throw Error("expected three numbers as FIRST:LAST:STEP, found " + in_quotes(text));
        numbers[i] = or_too_fine(exact_decimal(trimmed(parts[i])));
    }
    const int exponent = std::ranges::min(numbers, {}, &Decimal::exponent).exponent;
    const std::int64_t first = or_too_fine(in_units_of(numbers[0], exponent));
    const std::int64_t last = or_too_fine(in_units_of(numbers[1], exponent));
    const std::int64_t step = or_too_fine(in_units_of(numbers[2], exponent));
    if (step == 0 || (last != first && (last > first) != (step > 0)))
        throw Error("expected a STEP that leads from FIRST to LAST, found " + in_quotes(text));
    items_.push_back({size_, "", first, step, exponent});
    size_ += static_cast<std::uint64_t>((last - first) / step) + 1;
}

std::string Axis::value(std::uint64_t index) const {
    const Item& item = *std::prev(std::ranges::upper_bound(items_, index, {}, &Item::start));
    if (item.step == 0) return item.text;
    return decimal_text({item.first + static_cast<std::int64_t>(index - item.start) * item.step, item.exponent});
}

std::vector<std::string> Axis::typed_values() const {
    std::vector<std::string> values;
    for (const Item& item : items_) {
        if (item.step == 0) values.push_back(item.text);
    }
    return values;
}

std::string Axis::list() const {
    std::string text;
    for (std::size_t i = 0; i < items_.size(); ++i) {
        const Item& item = items_[i];
        const std::uint64_t end = i + 1 < items_.size() ? items_[i + 1].start : size_;
        text += (i > 0 ? "," : "") + value(item.start);
        if (item.step != 0) text += ":" + value(end - 1) + ":" + decimal_text({item.step, item.exponent});
    }
    return text;
}

Grid::Grid(std::vector<Axis> axes) : axes_(std::move(axes)) {
    for (const Axis& axis : axes_) {
        const auto is_same = [&](const Axis& other) {
            // Only the names of params keep their letter case.
            return lower_case(axis.path()).starts_with("params.") ? other.path() == axis.path()
                                                                  : equal_ignoring_case(other.path(), axis.path());
        };
        if (std::ranges::count_if(axes_, is_same) > 1) throw Error(in_quotes(axis.path()) + " is varied twice");
        size_ *= axis.size();
        if (size_ > limits::combinations) fail_past_combinations();
    }
}

std::vector<std::string> Grid::values(std::uint64_t combination) const {
    std::vector<std::string> values(axes_.size());
    std::uint64_t rest = combination - 1;
    for (std::size_t i = axes_.size(); i-- > 0; rest /= axes_[i].size())
        values[i] = axes_[i].value(rest % axes_[i].size());
    return values;
}

std::vector<Override> Grid::overrides(std::uint64_t combination) const {
    std::vector<Override> list;
    list.reserve(axes_.size());
    for (std::string& value : values(combination)) list.push_back({axes_[list.size()].path(), std::move(value)});
    return list;
}

std::string Grid::label(std::uint64_t combination) const {
    const std::vector<std::string> chosen = values(combination);
    std::string text;
    for (std::size_t i = 0; i < chosen.size(); ++i) text += (i > 0 ? ", " : "") + axes_[i].path() + "=" + chosen[i];
    return text;
}

Shard parse_shard(std::string_view text) {
    const auto whole = [](std::string_view part) -> std::uint64_t {
        const double number = parse_number(trimmed(part)).value_or(0);
        const bool fits = number >= 1 && number <= limits::combinations && number == std::floor(number);
        return fits ? static_cast<std::uint64_t>(number) : 0;
    };
    const std::vector<std::string_view> parts = split(text, '/');
    const Shard shard{whole(parts.front()), whole(parts.back())};
    if (parts.size() != 2 || shard.number == 0 || shard.number > shard.count)
        throw Error("expected I/N with I from 1 to N, such as 2/4, found " + in_quotes(text));
    return shard;
}

}  // namespace pmsim
