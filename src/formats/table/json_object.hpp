#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/table/window.hpp"

namespace pmsim::table {

struct JsonField {
    struct Member {
        std::uint32_t start = 0;
        std::uint32_t size = 0;
        bool is_string = false;
    };

    std::string key;
    std::string text;
    bool is_string = false;
    std::vector<Member> members;  ///< Into `text`, if the value is an object.
};

struct JsonObject {
    std::vector<JsonField> fields;
    std::size_t size = 0;             ///< The bytes of the window that it took.
    std::optional<std::string> list;  ///< The key of the list of rows, if reading stopped just inside that.
};

/// Reads the object that the window begins with. With `until_list`, it stops at a list of rows.
JsonObject read_json_object(Window& window, bool until_list);

/// Reads the members that follow the list of rows, and the closing brace. Returns their size.
std::size_t read_json_ending(Window& window);

}  // namespace pmsim::table
