#pragma once

#include <string>
#include <string_view>

namespace pmsim {

/// Bytes that are not UTF-8 become U+FFFD.
std::string mended_utf8(std::string_view text);

}  // namespace pmsim
