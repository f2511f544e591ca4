#include "formats/table/json_object.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "pmsim/core/limits.hpp"

#include "core/text.hpp"
#include "formats/text/json.hpp"

namespace pmsim::table {
namespace {

/// Feeds the library from a window, after some made-up text, and keeps count of what it takes.
struct Feed {
    Window& window;
    std::string_view made_up;
    std::size_t taken = 0;

    struct Iterator : std::iterator_traits<std::istreambuf_iterator<char>> {
        Feed* feed = nullptr;

        char operator*() const { return feed->made_up.empty() ? feed->window.rest()[feed->taken] : feed->made_up[0]; }
        Iterator& operator++() {
            feed->made_up.empty() ? void(++feed->taken) : feed->made_up.remove_prefix(1);
            return *this;
        }
        bool operator==(const Iterator& /*end*/) const {
            return feed->made_up.empty() && !feed->window.reaches(feed->taken);
        }
    };
};

/// Gathers an object's members as text. The values of a list are joined by `|`.
class ObjectReader final : public nlohmann::json_sax<Json> {
public:
    ObjectReader(Feed feed, bool until_list) : feed_(feed), until_list_(until_list) {}

    JsonObject read() && {
        const Feed::Iterator iterator{{}, &feed_};
        Json::sax_parse(iterator, iterator, this, Json::input_format_t::json, false, true);
        object_.size = object_.list ? list_start_ : feed_.taken;
        return std::move(object_);
    }

    bool null() override { return add(""); }
    bool boolean(bool value) override { return add(value ? "true" : "false"); }
    bool number_integer(number_integer_t value) override { return add(std::to_string(value)); }
    bool number_unsigned(number_unsigned_t value) override { return add(std::to_string(value)); }
    bool number_float(number_float_t /*value*/, const string_t& text) override { return add(text); }
    bool binary(binary_t& /*value*/) override { return true; }
    bool string(string_t& value) override {
        JsonField& field = object_.fields.back();
        (field.members.empty() ? field.is_string : field.members.back().is_string) = true;
        return add(value);
    }

    bool start_object(std::size_t /*size*/) override {
        if (until_list_ && opens_list_ && is_named_as_list()) return stop_at_list();
        return open();
    }
    bool start_array(std::size_t /*size*/) override {
        open();
        opens_list_ = depth_ == 2;
        list_start_ = feed_.taken;
        return true;
    }
    bool end_object() override { return close(); }
    bool end_array() override { return until_list_ && opens_list_ && is_usual_list() ? stop_at_list() : close(); }

    bool key(string_t& name) override {
        if (depth_ == 2) object_.fields.back().members.push_back({text_size()});
        if (depth_ > 1) return true;
        if (!keys_.insert(name).second) fail(feed_.taken, fmt::format("the key {} is given twice", in_quotes(name)));
        if (keys_.size() > limits::keys_in_object) {
            fail(feed_.taken, fmt::format("the object is past the limit of {} keys", limits::keys_in_object));
        }
        object_.fields.push_back({name});
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& token, const Json::exception& error) override {
        const std::string_view taken = feed_.window.rest().substr(0, feed_.taken);
        const std::size_t last = std::max<std::size_t>(taken.size(), 1) - 1;
        const std::string_view before = trimmed(taken.substr(0, last));
        if ((taken.ends_with('}') || taken.ends_with(']')) && before.ends_with(',')) {
            fail(taken.rfind(','), "a trailing comma, which JSON does not allow");
        }
        const std::string_view what = error.what();
        const std::size_t dash = what.find(" - ");
        if (dash == std::string_view::npos) fail(last, fmt::format("the number {} is not finite", in_quotes(token)));
        const std::string_view reason = what.substr(dash + 3, what.find("; last read") - dash - 3);
        const std::string place =
            object_.fields.empty() ? "" : " after the key " + in_quotes(object_.fields.back().key);
        fail(last, fmt::format("not valid JSON{}: {}", place, reason));
    }

private:
    bool add(std::string_view text) {
        JsonField& field = object_.fields.back();
        const std::uint32_t start = field.members.empty() ? 0 : field.members.back().start;
        field.text.append(text_size() == start ? "" : "|").append(text);
        if (!field.members.empty()) field.members.back().size = text_size() - start;
        opens_list_ = false;
        return true;
    }

    [[nodiscard]] std::uint32_t text_size() const {
        return static_cast<std::uint32_t>(object_.fields.back().text.size());
    }

    bool open() {
        opens_list_ = false;
        if (++depth_ > limits::nesting) {
            fail(feed_.taken, fmt::format("the JSON is nested past the limit of {}", limits::nesting));
        }
        return true;
    }

    bool close() {
        opens_list_ = false;
        --depth_;
        return true;
    }

    [[nodiscard]] bool is_usual_list() const {
        const std::string key = lower_case(object_.fields.back().key);
        return key == "frames" || key == "rows";
    }

    /// A row of JSON Lines may hold a list of objects as well, but it has no `version`.
    [[nodiscard]] bool is_named_as_list() const { return is_usual_list() || keys_.contains("version"); }

    bool stop_at_list() {
        object_.list = object_.fields.back().key;
        object_.fields.pop_back();
        return false;
    }

    [[noreturn]] void fail(std::size_t index, std::string_view message) const {
        feed_.window.fail(feed_.window.line_at(index), message);
    }

    Feed feed_;
    bool until_list_;
    JsonObject object_;
    std::set<std::string> keys_;
    std::size_t depth_ = 0;
    bool opens_list_ = false;  ///< The last thing read was the `[` of a member.
    std::size_t list_start_ = 0;
};

}  // namespace

JsonObject read_json_object(Window& window, bool until_list) { return ObjectReader({window}, until_list).read(); }

std::size_t read_json_ending(Window& window) { return ObjectReader({window, R"({"rows": [])"}, false).read().size; }

}  // namespace pmsim::table
