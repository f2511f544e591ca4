#include "sweep/grid/decimal.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/text.hpp"

namespace pmsim {

std::optional<Decimal> exact_decimal(std::string_view number) {
    const std::size_t mark = std::min(number.find_first_of("eE"), number.size());
    const std::size_t point = std::min(number.find('.'), mark);
    std::string digits(number.substr(0, mark));
    std::erase_if(digits, [](char letter) { return letter < '0' || letter > '9'; });
    digits.erase(0, digits.find_first_not_of('0'));
    if (digits.empty()) return Decimal{};

    const std::size_t significant = digits.find_last_not_of('0') + 1;
    if (significant > Decimal::most_digits) return std::nullopt;
    const double power = mark < number.size() ? parse_number(number.substr(mark + 1)).value_or(0) : 0;
    const std::size_t places = point < mark ? mark - point - 1 : 0;
    const std::int64_t units = std::stoll(digits.substr(0, significant));
    return Decimal{number.starts_with('-') ? -units : units,
                   static_cast<int>(power) - static_cast<int>(places) + static_cast<int>(digits.size() - significant)};
}

std::optional<std::int64_t> in_units_of(const Decimal& value, int exponent) {
    constexpr std::int64_t full = 100'000'000'000'000'000;  // The least number of `most_digits` digits.
    std::int64_t units = value.units;
    for (int place = exponent; place < value.exponent && units != 0; ++place) {
        if (std::abs(units) >= full) return std::nullopt;
        units *= 10;
    }
    return units;
}

std::string decimal_text(Decimal value) {
    if (value.units == 0) return "0";
    for (; value.units % 10 == 0; value.units /= 10) ++value.exponent;
    std::string text = std::to_string(std::abs(value.units));
    const auto shift = static_cast<std::size_t>(std::abs(value.exponent));
    if (value.exponent >= 0) {
        text.append(shift, '0');
    } else {
        if (text.size() <= shift) text.insert(0, shift + 1 - text.size(), '0');
        text.insert(text.size() - shift, 1, '.');
    }
    return value.units < 0 ? '-' + text : text;
}

}  // namespace pmsim
