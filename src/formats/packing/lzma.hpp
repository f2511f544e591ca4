#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace pmsim {

/// The first `size` bytes of a raw LZMA1 stream, which has these five bytes of properties and may lack an end marker.
/// Nothing if it is damaged or holds fewer.
std::optional<std::string> unpack_lzma(std::string_view properties, std::string_view stream, std::size_t size);

}  // namespace pmsim
