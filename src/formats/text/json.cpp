#include "formats/text/json.hpp"

#include <algorithm>
#include <set>
#include <sstream>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "pmsim/core/error.hpp"
#include "pmsim/core/limits.hpp"

#include "core/text.hpp"

namespace pmsim {
namespace {

/// Where an object is in the text.
struct ItemText {
    std::size_t start = 0;
    std::size_t end = 0;
};

/// A first pass that builds nothing. It finds what the library would let through, and knows the line.
class JsonChecker final : public nlohmann::json_sax<Json> {
public:
    JsonChecker(const std::string& text, std::string_view file, const ItemCheck& check_item, std::string_view long_list)
        : text_(text), file_(file), check_item_(check_item), long_list_(long_list), stream_(text) {}

    /// Returns the items to leave packed.
    std::vector<ItemText> check() && {
        Json::sax_parse(stream_, this, Json::input_format_t::json, true, true);
        return std::move(packed_);
    }

    bool null() override { return true; }
    bool boolean(bool /*value*/) override { return true; }
    bool number_integer(number_integer_t /*value*/) override { return true; }
    bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
    bool string(string_t& /*value*/) override { return true; }
    bool binary(binary_t& /*value*/) override { return true; }
    bool start_array(std::size_t /*size*/) override { return open(); }
    bool end_array() override { return close(); }

    bool start_object(std::size_t /*size*/) override {
        if (is_at_item() && check_item_) check_item_(outer_key_);
        // A sweep may read its segments again for each value, so a list of a usual length is parsed whole.
        constexpr std::size_t usual_length = 4096;
        if (is_at_item() && is_in_long_list_ && ++objects_in_list_ > usual_length)
            packed_.push_back({.start = here() - 1});
        return open();
    }

    bool end_object() override {
        close();
        if (is_at_item() && is_in_long_list_ && !packed_.empty()) packed_.back().end = here();
        return true;
    }

    bool key(string_t& name) override {
        if (keys_.size() == 1) {
            outer_key_ = name;
            is_in_long_list_ = !long_list_.empty() && name == long_list_;
        }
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
    [[nodiscard]] bool is_at_item() const { return keys_.size() == 2 && keys_.back().empty(); }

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
    std::string_view long_list_;
    std::istringstream stream_;
    std::string outer_key_;
    bool is_in_long_list_ = false;
    std::size_t objects_in_list_ = 0;
    std::vector<ItemText> packed_;
    std::vector<std::set<std::string>> keys_;
};

}  // namespace

Json parse_json(const std::string& text, std::string_view file, const ItemCheck& check_item,
                std::string_view long_list) {
    const std::vector<ItemText> packed = JsonChecker(text, file, check_item, long_list).check();
    if (packed.empty()) return Json::parse(text, nullptr, true, true);

    std::string hollowed;
    std::size_t copied = 0;
    for (const ItemText& item : packed) {
        hollowed.append(text, copied, item.start - copied).append("{}");
        copied = item.end;
    }
    Json document = Json::parse(hollowed.append(text, copied), nullptr, true, true);
    // The packed ones are the list's last objects.
    Json& list = document.at(std::string(long_list));
    auto next = packed.rbegin();
    for (auto item = list.rbegin(); next != packed.rend(); ++item) {
        if (!item->is_object()) continue;
        *item = Json::binary(std::vector<std::uint8_t>(text.data() + next->start, text.data() + next->end));
        ++next;
    }
    return document;
}

bool is_packed(const Json& value) { return value.is_binary(); }

Json unpacked(const Json& packed) {
    return Json::parse(packed.get_binary().begin(), packed.get_binary().end(), nullptr, true, true);
}

std::string document_text(const Json& document) {
    std::string text = "{";
    for (const auto& [key, value] : document.get_ref<const Json::object_t&>()) {
        text.append(text.size() > 1 ? "," : "").append(json_string(key)).append(":");
        if (!value.is_array()) {
            text += json_text(value);
            continue;
        }
        text += '[';
        for (const Json& item : value)
            text.append(&item == &value.front() ? "" : ",")
                .append(is_packed(item) ? json_text(unpacked(item)) : json_text(item));
        text += ']';
    }
    return text += '}';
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
