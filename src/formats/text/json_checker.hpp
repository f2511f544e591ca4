#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "formats/text/json.hpp"

namespace pmsim {

/// Follows the library's parser, to refuse what that would let through and to word what it refuses. A reader that
/// overrides an event passes it on.
class JsonChecker : public nlohmann::json_sax<Json> {
public:
    bool null() override { return note_value(); }
    bool boolean(bool /*value*/) override { return note_value(); }
    bool number_integer(number_integer_t /*value*/) override { return note_value(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return note_value(); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return note_value(); }
    bool string(string_t& /*value*/) override { return note_value(); }
    bool binary(binary_t& /*value*/) override { return note_value(); }
    bool start_object(std::size_t /*size*/) override { return open('}'); }
    bool start_array(std::size_t /*size*/) override { return open(']'); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }
    bool key(string_t& name) override;
    bool parse_error(std::size_t position, const std::string& token, const Json::exception& error) override;

protected:
    /// Which objects may have no key twice, and no more keys than the limit.
    enum class CheckedKeys : std::uint8_t { all, outermost };

    explicit JsonChecker(CheckedKeys checked) : checked_(checked) {}

    /// As much as is at hand. Every index is into this.
    [[nodiscard]] virtual std::string_view text() const = 0;
    /// The index of the next byte that the parser will take.
    virtual std::size_t here() = 0;
    /// Throws an `Error` with the file and the line.
    virtual void fail(std::size_t index, std::string_view message) const = 0;

    bool note_value() {
        last_ = Event::value;
        return true;
    }

    /// How many objects and lists are open.
    [[nodiscard]] std::size_t depth() const { return levels_.size(); }
    /// Those so far of the object that is open at a depth, from 1. A list has none.
    [[nodiscard]] const std::set<std::string>& keys_at(std::size_t depth) const { return levels_[depth - 1].keys; }

private:
    enum class Event : std::uint8_t { opening, key, value };

    struct Level {
        char closer = '}';
        std::set<std::string> keys;
        const std::string* last_key = nullptr;  ///< Among `keys`.
    };

    bool open(char closer);
    bool close();
    [[nodiscard]] bool closes_after_comma(std::size_t fault) const;
    [[nodiscard]] std::string place() const;
    [[nodiscard]] std::string_view expected() const;

    CheckedKeys checked_;
    std::vector<Level> levels_;
    Event last_ = Event::opening;
};

}  // namespace pmsim
