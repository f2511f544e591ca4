#pragma once

#include <string>
#include <string_view>

namespace pmsim::hltas {

bool is_utf8(std::string_view text);

/// With a question mark for each byte that is not UTF-8.
std::string as_utf8(std::string_view text);

}  // namespace pmsim::hltas
