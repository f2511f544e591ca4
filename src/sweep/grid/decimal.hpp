#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace pmsim {

/// Exactly `units` x 10^`exponent`.
struct Decimal {
    static constexpr int most_digits = 18;

    std::int64_t units = 0;
    int exponent = 0;
};

/// `number` is text that `parse_number` takes. Nothing if it has too many digits.
std::optional<Decimal> exact_decimal(std::string_view number);

/// The value in units of 10^`exponent`, which must be no coarser than its own. Nothing if that takes too many digits.
std::optional<std::int64_t> in_units_of(const Decimal& value, int exponent);

/// With no exponent and no spare zero.
std::string decimal_text(Decimal value);

}  // namespace pmsim
