#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "pmsim/math/vector.hpp"

namespace pmsim {

/// Objects keep the order of their keys.
using Json = nlohmann::ordered_json;

/// Is given a key of the outermost object for each object in the list under that key. It is called before anything is
/// built, so that a list that is too long can be refused cheaply, by throwing.
using ItemCheck = std::function<void(std::string_view key)>;

/// Allows comments. Throws an `Error` with the file and line for a fault, a key given twice, or nesting past the limit.
Json parse_json(const std::string& text, std::string_view file, const ItemCheck& check_item = {},
                std::string_view long_list = {});

/// The same for a text of one line, so that a message has no line's number.
Json parse_json_line(std::string_view line, std::string_view name);

/// Parsed, an object takes seven times the room of its text. So those far down the list under the outermost key
/// `long_list` are left packed, as their text in a binary value, until they are needed.
bool is_packed(const Json& value);
Json unpacked(const Json& packed);
/// `json_text` for an outermost object whose lists may hold packed items.
std::string document_text(const Json& document);

/// On one line. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const Json& value);
/// `[x, y, z]`, each as short as it can be.
std::string json_vector(const Vec3& vector);
/// A JSON string, with its quotes.
std::string json_string(std::string_view text);

/// The reverse. Nothing unless `text` is one JSON string.
std::optional<std::string> unquoted_json_string(std::string_view text);

}  // namespace pmsim
