#include <algorithm>
#include <iterator>
#include <span>
#include <type_traits>
#include <utility>

#include "input/script/script.hpp"

namespace pmsim {
namespace {

using PackedBytes = std::deque<char>;

/// Hands each member of a line to `use`. A text or a list comes last, so that it needs no length.
template <class Line, class Use>
void for_each_member(Line& line, Use use) {
    using Kind = std::remove_const_t<Line>;
    const auto each = [&](auto&... members) { (use(members), ...); };
    if constexpr (std::is_same_v<Kind, Bulk>) {
        each(line.strafe);
        for (auto& action : line.actions.uses) each(action);
        each(line.buttons, line.up, line.down, line.attack2, line.reload, line.frametime, line.yaw, line.pitch,
             line.frames, line.commands);
    } else if constexpr (std::is_same_v<Kind, CommentLine>) {
        each(line.text);
    } else if constexpr (std::is_same_v<Kind, SaveLine>) {
        each(line.name);
    } else if constexpr (std::is_same_v<Kind, OverrideLine>) {
        each(line.what, line.angles);
    } else {
        each(line);
    }
}

class LinePacker {
public:
    explicit LinePacker(PackedBytes& bytes) : bytes_(bytes) {}

    template <class Value>
    void put(const Value& value) {
        put_all(std::span(&value, 1));
    }

    template <class Value>
    void put(const std::optional<Value>& value) {
        put(value.has_value());
        if (value) put(*value);
    }

    void put(const std::string& text) { put_all(std::span(text)); }
    void put(const std::vector<float>& list) { put_all(std::span(list)); }

private:
    template <class Value>
    void put_all(std::span<const Value> values) {
        static_assert(std::is_trivially_copyable_v<Value>);
        std::copy_n(reinterpret_cast<const char*>(values.data()), values.size_bytes(), std::back_inserter(bytes_));
    }

    PackedBytes& bytes_;
};

class LineUnpacker {
public:
    LineUnpacker(const PackedBytes::const_iterator& first, std::size_t size) : next_(first), left_(size) {}

    template <class Value>
    void get(Value& value) {
        get_all(std::span(&value, 1));
    }

    template <class Value>
    void get(std::optional<Value>& value) {
        bool has_value = false;
        get(has_value);
        if (has_value) get(value.emplace());
    }

    void get(std::string& text) {
        text.resize(left_);
        get_all(std::span(text));
    }

    void get(std::vector<float>& list) {
        list.resize(left_ / sizeof(float));
        get_all(std::span(list));
    }

private:
    template <class Value>
    void get_all(std::span<Value> values) {
        std::generate_n(reinterpret_cast<char*>(values.data()), values.size_bytes(), [&] { return *next_++; });
        left_ -= values.size_bytes();
    }

    PackedBytes::const_iterator next_;
    std::size_t left_;
};

template <std::size_t Kind = 0>
ScriptLine empty_line_of(std::size_t kind) {
    if constexpr (Kind + 1 < std::variant_size_v<ScriptLine>) {
        if (kind != Kind) return empty_line_of<Kind + 1>(kind);
    }
    return ScriptLine(std::in_place_index<Kind>);
}

}  // namespace

void ScriptLines::push_back(const ScriptLine& line) {
    LinePacker packer(bytes_);
    packer.put(static_cast<std::uint8_t>(line.index()));
    std::visit([&](const auto& kind) { for_each_member(kind, [&](const auto& member) { packer.put(member); }); }, line);
    ends_.push_back(static_cast<std::uint32_t>(bytes_.size()));
}

ScriptLine ScriptLines::operator[](std::size_t position) const {
    const std::uint32_t start = position > 0 ? ends_[position - 1] : 0;
    LineUnpacker unpacker(bytes_.begin() + start, ends_[position] - start);
    std::uint8_t index = 0;
    unpacker.get(index);
    ScriptLine line = empty_line_of(index);
    std::visit([&](auto& kind) { for_each_member(kind, [&](auto& member) { unpacker.get(member); }); }, line);
    return line;
}

bool ScriptLines::operator==(const ScriptLines& other) const {
    if (size() != other.size()) return false;
    for (std::size_t position = 0; position < size(); ++position) {
        if ((*this)[position] != other[position]) return false;
    }
    return true;
}

}  // namespace pmsim
