#include "formats/table/json_object.hpp"

#include <iterator>

#include "core/text.hpp"
#include "formats/text/json_checker.hpp"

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
            if (feed->made_up.empty()) {
                ++feed->taken;
            } else {
                feed->made_up.remove_prefix(1);
            }
            return *this;
        }
        bool operator==(const Iterator& /*end*/) const {
            return feed->made_up.empty() && !feed->window.reaches(feed->taken);
        }
    };
};

/// Gathers an object's members as text. The values of a list are joined by `|`.
class ObjectReader final : public JsonChecker {
public:
    /// In a table by columns, an inner object has a key for each row.
    ObjectReader(Feed feed, bool until_list)
        : JsonChecker(CheckedKeys::outermost),
          feed_(feed),
          made_up_size_(feed.made_up.size()),
          until_list_(until_list) {}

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
    bool string(string_t& value) override {
        JsonField& field = object_.fields.back();
        if (field.members.empty()) {
            field.is_string = true;
        } else {
            field.members.back().is_string = true;
        }
        return add(value);
    }

    bool start_object(std::size_t size) override {
        if (until_list_ && opens_list_ && is_named_as_list()) return stop_at_list();
        opens_list_ = false;
        return JsonChecker::start_object(size);
    }

    bool start_array(std::size_t size) override {
        opens_list_ = depth() == 1;
        list_start_ = feed_.taken;
        return JsonChecker::start_array(size);
    }

    bool end_array() override {
        if (until_list_ && opens_list_ && is_usual_list()) return stop_at_list();
        opens_list_ = false;
        return JsonChecker::end_array();
    }

    bool key(string_t& name) override {
        if (depth() == 1) object_.fields.push_back({name});
        if (depth() == 2) object_.fields.back().members.push_back({text_size()});
        return JsonChecker::key(name);
    }

    bool parse_error(std::size_t position, const std::string& token, const Json::exception& error) override {
        return JsonChecker::parse_error(position - made_up_size_, token, error);
    }

private:
    [[nodiscard]] std::string_view text() const override { return feed_.window.rest(); }
    std::size_t here() override { return feed_.taken; }

    void fail(std::size_t index, std::string_view message) const override {
        feed_.window.fail(feed_.window.line_at(index), message);
    }

    bool add(std::string_view value) {
        JsonField& field = object_.fields.back();
        const std::uint32_t start = field.members.empty() ? 0 : field.members.back().start;
        field.text.append(text_size() == start ? "" : "|").append(value);
        if (!field.members.empty()) field.members.back().size = text_size() - start;
        opens_list_ = false;
        return note_value();
    }

    [[nodiscard]] std::uint32_t text_size() const {
        return static_cast<std::uint32_t>(object_.fields.back().text.size());
    }

    [[nodiscard]] bool is_usual_list() const {
        const std::string key = lower_case(object_.fields.back().key);
        return key == "frames" || key == "rows";
    }

    /// A row of JSON Lines may hold a list of objects as well, but it has no `version`.
    [[nodiscard]] bool is_named_as_list() const { return is_usual_list() || keys_at(1).contains("version"); }

    bool stop_at_list() {
        object_.list = object_.fields.back().key;
        object_.fields.pop_back();
        return false;
    }

    Feed feed_;
    std::size_t made_up_size_;
    bool until_list_;
    JsonObject object_;
    bool opens_list_ = false;  ///< The last thing read was the `[` of a member.
    std::size_t list_start_ = 0;
};

}  // namespace

JsonObject read_json_object(Window& window, bool until_list) { return ObjectReader({window}, until_list).read(); }

std::size_t read_json_ending(Window& window) { return ObjectReader({window, R"({"rows": [])"}, false).read().size; }

}  // namespace pmsim::table
