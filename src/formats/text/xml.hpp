#pragma once

#include <string>
#include <string_view>

namespace pmsim {

/// XML has no way to write most control characters, U+FFFE, U+FFFF or bytes that are not UTF-8, even escaped.
std::string fit_for_xml(std::string_view text);

}  // namespace pmsim
