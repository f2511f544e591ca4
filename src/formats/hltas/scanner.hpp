#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace pmsim::hltas {

/// Reads along one line. Each `take` moves on only if it succeeds; the others throw an `Error` that says what was
/// expected and what stands there.
class Scanner {
public:
    explicit Scanner(std::string_view line) : rest_(line) {}

    [[nodiscard]] std::string_view rest() const { return rest_; }
    [[nodiscard]] bool is_blank() const;
    [[nodiscard]] bool is_at_number() const { return number_length() > 0; }

    bool take(std::string_view text);
    bool take(char letter) { return take(std::string_view(&letter, 1)); }
    /// One or more spaces or tabs.
    bool take_gap();
    /// Letters, digits and underscores.
    std::string_view take_name();
    /// Up to `end`, or the end of the line.
    std::string_view take_until(char end);
    /// None unless a digit from 1 to 9 comes next.
    std::optional<std::uint32_t> take_count();

    void expect(std::string_view text, std::string_view what);
    void expect_gap(std::string_view before_what);
    void expect_end() const;
    float number(std::string_view what);
    std::uint32_t count(std::string_view what);
    int digit(int highest, std::string_view what);

    template <class Integer>
    Integer integer(std::string_view what) {
        Integer value{};
        const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
        if (error != std::errc{}) fail(what);
        rest_.remove_prefix(end - rest_.data());
        return value;
    }

    float gap_and_number(std::string_view what) {
        expect_gap(what);
        return number(what);
    }

    [[noreturn]] void fail(std::string_view expected) const;

private:
    [[nodiscard]] std::size_t number_length() const;
    std::string_view take_first(std::size_t length);

    std::string_view rest_;
};

}  // namespace pmsim::hltas
