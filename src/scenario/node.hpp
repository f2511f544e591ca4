#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "pmsim/core/error.hpp"
#include "pmsim/core/settings.hpp"

#include "scenario/reading.hpp"

namespace pmsim {

/// A value in a scenario, with the setting that says what it should be. Every getter checks it, and throws an `Error`
/// with the file, the path and what was expected.
class Node {
public:
    /// Refuses an object's unknown and repeated keys.
    Node(const Json& value, const Setting& setting, Reading& reading);

    [[nodiscard]] bool is_object() const;
    [[nodiscard]] bool is_list() const;
    [[nodiscard]] bool is_text() const;

    /// Letter case does not matter.
    [[nodiscard]] std::optional<Node> find(std::string_view key) const;
    [[nodiscard]] bool has(std::string_view key) const { return find(key).has_value(); }
    [[nodiscard]] Node at(std::string_view key) const;
    [[nodiscard]] std::vector<std::pair<std::string_view, Node>> members() const;
    /// Each has this node's setting.
    [[nodiscard]] std::vector<Node> items() const;
    /// The same, one at a time, for a list whose items may be packed. Each node lasts only for its call.
    void for_each_item(const std::function<void(const Node&)>& visit) const;
    /// How many items or members it has.
    [[nodiscard]] std::size_t size() const;
    /// The same value, held to another setting.
    [[nodiscard]] Node as(const Setting& setting) const { return {*value_, setting, *reading_}; }

    /// A string is an expression over the params.
    [[nodiscard]] double number() const;
    [[nodiscard]] float single() const { return static_cast<float>(number()); }
    [[nodiscard]] std::uint64_t count() const { return static_cast<std::uint64_t>(number()); }
    [[nodiscard]] bool flag() const;
    [[nodiscard]] Vec3d vector() const;
    [[nodiscard]] const std::string& text() const;
    /// An index into the setting's `choices`.
    [[nodiscard]] std::size_t choice() const;
    /// Also notes the file as one of the scenario's inputs.
    [[nodiscard]] std::filesystem::path file() const;
    /// An expression that may use `columns`, and that gives a number unless `may_be_text`.
    [[nodiscard]] Expression expression(std::span<const Column> columns, bool may_be_text = false) const;
    /// Adds a number, flag, vector, choice, or object of those to `values`, and warns of the setting's caveat. `Values`
    /// holds no text, so that is left to the caller.
    void store(Values& values, const std::string& name) const;

    /// True if the engine has the feature that this key asks for. Otherwise `reject`s the key.
    [[nodiscard]] bool is_honoured(Feature feature, std::string_view key) const;
    /// Warns that `key` has no effect in this engine, or refuses it if the engine says so.
    void reject(std::string_view key) const;

    void warn(const std::string& message) const;
    [[noreturn]] void fail(const std::string& message) const;
    /// Fails with "expected <wanted>, found <this value>".
    [[noreturn]] void expected(const std::string& wanted) const;

    /// Runs `work`, and gives any `Error` that it throws this node's place.
    template <class Work>
    auto blame(Work work) const {
        try {
            return work();
        } catch (const PlacedError&) {
            throw;
        } catch (const Error& error) {
            fail(error.what());
        }
    }

    [[nodiscard]] const Setting& setting() const { return *setting_; }
    [[nodiscard]] Reading& reading() const { return *reading_; }
    [[nodiscard]] const EngineInfo& engine() const { return *reading_->engine; }

private:
    class PlacedError : public Error {
    public:
        using Error::Error;
    };

    [[nodiscard]] Node member(const std::string& key, const Json& value) const;
    void check_keys() const;
    [[nodiscard]] std::string path() const;

    const Json* value_;
    const Setting* setting_;
    Reading* reading_;
};

/// What a message calls a key of `parent`.
inline std::string_view key_noun(const Setting& parent) { return parent.name == "cvars" ? "cvar" : "key"; }

}  // namespace pmsim
