#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>

namespace pmsim::cli {

/// Standard input, each line as soon as it has arrived.
class InputLines {
public:
    /// Of a line that is longer, it gives one byte more than this and drops the rest.
    explicit InputLines(std::size_t longest);

    /// Without its line feed, and valid until the next call. Nothing at the end.
    std::optional<std::string_view> next();

private:
    std::size_t capacity_;
    std::unique_ptr<char[]> buffer_;
};

}  // namespace pmsim::cli
