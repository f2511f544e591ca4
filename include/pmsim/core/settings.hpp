#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "pmsim/core/limits.hpp"
#include "pmsim/math/vector.hpp"

namespace pmsim {

struct Range {
    double low = -limits::magnitude;
    double high = limits::magnitude;
    bool excludes_low = false;

    static constexpr Range from(double low, double high = limits::magnitude) { return {low, high, false}; }
    static constexpr Range above(double low, double high = limits::magnitude) { return {low, high, true}; }
};

constexpr bool is_within(double value, const Range& range) {
    return (range.excludes_low ? value > range.low : value >= range.low) && value <= range.high;
}

/// "from 0 to 255", or "above 0 and at most 1".
std::string describe(const Range& range);

struct Setting;
using Settings = std::vector<Setting>;

/// A cvar or a key of a scenario, declared once. The parser, `--set`, the JSON Schema and the reference all read it.
struct Setting {
    enum class Kind : std::uint8_t {
        number,
        whole,
        flag,
        vector,   ///< Three numbers.
        choice,   ///< One of `choices`, kept as its index.
        choices,  ///< A list of `choices`.
        text,
        file,        ///< A path, relative to the scenario.
        object,      ///< Its keys are `members`.
        list,        ///< Of objects whose keys are `members`.
        dictionary,  ///< An object whose keys the user names. Any `members` are the keys of each value.
        other,       ///< It has several forms, which its reader tells apart. As an object, its keys are `members`.
    };

    std::string_view name;
    Kind kind = Kind::number;
    std::string_view help;
    std::optional<double> initial;  ///< The default of a number, a flag or a choice.
    Range range;
    std::span<const std::string_view> choices;
    const Settings& (*members)() = nullptr;
    std::string_view caveat;   ///< Completes the warning "NAME ..." for a scenario that moves it from its default.
    bool every_frame = false;  ///< For a segment's key: it acts before each of its frames, not just the first.
};

/// Letter case does not matter. Null when there is no such setting.
const Setting* find_setting(std::span<const Setting> settings, std::string_view name);

/// The values given for some settings. A number, flag or choice is the x of its vector. A member of an object is
/// named "object.member".
class Values {
public:
    using Entry = std::pair<std::string, Vec3d>;

    void set(std::string_view name, const Vec3d& value);
    void set(std::string_view name, double value) { set(name, Vec3d{value}); }

    [[nodiscard]] std::optional<Vec3d> vector(std::string_view name) const;
    [[nodiscard]] std::optional<double> number(std::string_view name) const;
    /// The value given, else the default that `settings` declares, else 0.
    [[nodiscard]] double number_or_default(std::span<const Setting> settings, std::string_view name) const;
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

private:
    std::vector<Entry> entries_;
};

}  // namespace pmsim
