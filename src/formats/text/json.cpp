#include "formats/text/json.hpp"

#include <algorithm>
#include <sstream>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "pmsim/core/error.hpp"

#include "core/in_place.hpp"
#include "core/text.hpp"
#include "formats/text/json_checker.hpp"

namespace pmsim {
namespace {

/// Where an object is in the text.
struct ItemText {
    std::size_t start = 0;
    std::size_t end = 0;
};

/// A first pass that builds nothing.
class DocumentSurvey final : public JsonChecker {
public:
    DocumentSurvey(const std::string& text, std::string_view file, const ItemCheck& check_item,
                   std::string_view long_list)
        : JsonChecker(CheckedKeys::all),
          text_(text),
          file_(file),
          check_item_(check_item),
          long_list_(long_list),
          stream_(text) {}

    /// Returns the items to leave packed.
    std::vector<ItemText> check() && {
        Json::sax_parse(stream_, this, Json::input_format_t::json, true, true);
        return std::move(packed_);
    }

    bool start_object(std::size_t size) override {
        if (is_at_item() && check_item_) check_item_(outer_key_);
        // A sweep may read its segments again for each value, so a list of a usual length is parsed whole.
        constexpr std::size_t usual_length = 4096;
        if (is_at_item() && is_in_long_list_ && ++objects_in_list_ > usual_length)
            packed_.push_back({.start = here() - 1});
        return JsonChecker::start_object(size);
    }

    bool end_object() override {
        JsonChecker::end_object();
        if (is_at_item() && is_in_long_list_ && !packed_.empty()) packed_.back().end = here();
        return true;
    }

    bool key(string_t& name) override {
        if (depth() == 1) {
            outer_key_ = name;
            is_in_long_list_ = !long_list_.empty() && name == long_list_;
        }
        return JsonChecker::key(name);
    }

private:
    [[nodiscard]] bool is_at_item() const { return depth() == 2 && keys_at(2).empty(); }

    [[nodiscard]] std::string_view text() const override { return text_; }
    std::size_t here() override { return static_cast<std::size_t>(stream_.tellg()); }

    void fail(std::size_t index, std::string_view message) const override {
        if (file_.empty()) throw Error(std::string(message));
        const auto line = std::ranges::count(text().substr(0, index), '\n') + 1;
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
};

}  // namespace

Json parse_json(const std::string& text, std::string_view file, const ItemCheck& check_item,
                std::string_view long_list) {
    const std::vector<ItemText> packed = DocumentSurvey(text, file, check_item, long_list).check();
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

Json parse_json_line(std::string_view line, std::string_view name) {
    // The parser would take it for the end, and drop the rest.
    if (line.find('\0') != std::string_view::npos)
        throw Error(std::string(name) + ": expected JSON, found a zero byte");
    return in_place(name, [&] { return parse_json(std::string(line), ""); });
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
