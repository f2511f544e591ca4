#pragma once

#include <string>
#include <string_view>

namespace pmsim {

/// Bytes that are not UTF-8 become U+FFFD, just as they do in the JSON that pmsim writes.
std::string mended_utf8(std::string_view text);

}  // namespace pmsim
