#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace pmsim {

/// What messages call a file. The path "-" is standard input.
std::string display_name(const std::filesystem::path& path);

/// Compared in any letter case; `extension` has its dot.
bool has_extension(const std::filesystem::path& path, std::string_view extension);

/// Fills some of the buffer and says how much. 0 is the end.
using ByteSource = std::function<std::size_t(std::span<char>)>;

/// A file of any size, a piece at a time. Throws an `Error`, now or later, if it cannot be read.
ByteSource open_bytes(const std::filesystem::path& path);

ByteSource bytes_of(std::string text);

void for_each_block(const ByteSource& source, const std::function<void(std::string_view)>& visit);

/// Fewer if the source ends first.
std::string start_of(const ByteSource& source, std::size_t size);

/// A whole file. Throws an `Error` if it cannot be read or is past the limit on size.
std::string read_bytes(const std::filesystem::path& path);

/// `read_bytes`, less any byte-order mark.
std::string read_text(const std::filesystem::path& path);

/// The length of the byte-order mark that `start` begins with, or 0. Throws an `Error` if the text is UTF-16, or
/// is packed.
std::size_t byte_order_mark_size(std::string_view start, std::string_view file);

}  // namespace pmsim
