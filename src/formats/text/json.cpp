#include "formats/text/json.hpp"

#include <algorithm>
#include <set>
#include <sstream>
#include <vector>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "pmsim/core/error.hpp"
#include "pmsim/core/limits.hpp"
#include "pmsim/core/text.hpp"

namespace pmsim {
namespace {

/// A first pass that builds nothing. It finds what the library would let through, and knows the line.
class JsonChecker final : public nlohmann::json_sax<Json> {
public:
    JsonChecker(const std::string& text, std::string_view file, const ItemCheck& check_item)
        : text_(text), file_(file), check_item_(check_item), stream_(text) {}

    void check() { Json::sax_parse(stream_, this, Json::input_format_t::json, true, true); }

    bool null() override { return true; }
    bool boolean(bool /*value*/) override { return true; }
    bool number_integer(number_integer_t /*value*/) override { return true; }
    bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
    bool string(string_t& /*value*/) override { return true; }
    bool binary(binary_t& /*value*/) override { return true; }
    bool start_array(std::size_t /*size*/) override { return open(); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool start_object(std::size_t /*size*/) override {
        if (check_item_ && keys_.size() == 2 && keys_.back().empty()) check_item_(outer_key_);
        return open();
    }

    bool key(string_t& name) override {
        if (keys_.size() == 1) outer_key_ = name;
        if (!keys_.back().insert(name).second) fail(here(), fmt::format("the key {} is given twice", in_quotes(name)));
        if (keys_.back().size() > limits::keys_in_object) {
            fail(here(), fmt::format("the object is past the limit of {} keys", limits::keys_in_object));
        }
        return true;
    }

    bool parse_error(std::size_t position, const std::string& token, const Json::exception& error) override {
        constexpr int number_overflow = 406;
        if (error.id == number_overflow)
            fail(position - 1, fmt::format("the number {} is not finite", in_quotes(token)));
        const std::string_view what = error.what();
        const auto says = [&](std::string_view words) { return what.find(words) != std::string_view::npos; };
        const std::size_t mark = text_.find_last_of(",:", position - 1);
        const bool closes_early =
            says("unexpected '}'; expected string literal") || says("unexpected ']'; expected '['");
        if (closes_early && mark != std::string::npos && text_[mark] == ',')
            fail(mark, "a trailing comma, which JSON does not allow");

        std::string reason(what.substr(what.find(" - ") + 3));
        if (const std::size_t quote = reason.find("; last read: "); quote != std::string::npos) {
            const std::size_t start = text_.find_last_of(" \t\r\n,[{", position - 1) + 1;
            const std::size_t end = text_.find_first_of(" \t\r\n,]}", position - 1);
            reason =
                reason.substr(0, quote) + (start < end ? " at " + in_quotes(text_.substr(start, end - start)) : "");
        }
        fail(position - 1, "not valid JSON: " + reason);
    }

private:
    bool open() {
        keys_.emplace_back();
        if (keys_.size() > limits::nesting)
            fail(here(), fmt::format("the JSON is nested past the limit of {}", limits::nesting));
        return true;
    }

    bool close() {
        keys_.pop_back();
        return true;
    }

    std::size_t here() { return static_cast<std::size_t>(stream_.tellg()); }

    [[noreturn]] void fail(std::size_t position, const std::string& message) const {
        const auto line = std::ranges::count(std::string_view(text_).substr(0, position), '\n') + 1;
        throw Error(fmt::format("{}: line {}: {}", file_, line, message));
    }

    const std::string& text_;
    std::string_view file_;
    const ItemCheck& check_item_;
    std::istringstream stream_;
    std::string outer_key_;
    std::vector<std::set<std::string>> keys_;
};

}  // namespace

Json parse_json(const std::string& text, std::string_view file, const ItemCheck& check_item) {
    JsonChecker(text, file, check_item).check();
    return Json::parse(text, nullptr, true, true);
}

std::string json_text(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

std::string json_string(std::string_view text) { return json_text(Json(text)); }

std::string json_vector(const Vec3& vector) {
    return fmt::format("[{}, {}, {}]", to_text(vector.x), to_text(vector.y), to_text(vector.z));
}

std::optional<std::string> unquoted_json_string(std::string_view text) {
    if (!text.starts_with('"') || !Json::accept(text)) return std::nullopt;
    return Json::parse(text).get<std::string>();
}

}  // namespace pmsim
