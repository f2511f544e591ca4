#include "formats/text/files.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"
#include "pmsim/core/limits.hpp"

#include "core/lexical.hpp"
#include "core/text.hpp"

namespace pmsim {
namespace {

[[noreturn]] void fail_to_read(const std::filesystem::path& path) {
    const std::string reason = std::generic_category().message(errno);
    throw Error(fmt::format("{}: cannot read it: {}", display_name(path), reason));
}

void check_file_size(const std::filesystem::path& path, std::uintmax_t size) {
    if (size <= limits::file_bytes) return;
    throw Error(fmt::format("{}: the file is past the limit of {} MiB", display_name(path), limits::file_bytes >> 20));
}

/// A clone that was made without Git LFS has these in place of its large files.
void refuse_pointer(const std::filesystem::path& path, std::string_view start) {
    if (!start.starts_with("version https://git-lfs")) return;
    throw Error(display_name(path) + ": this is a Git LFS pointer, not the file itself; fetch it with git lfs pull");
}

}  // namespace

std::string display_name(const std::filesystem::path& path) {
    return path == "-" ? "<stdin>" : on_one_line(path.string());
}

bool has_extension(const std::filesystem::path& path, std::string_view extension) {
    return equal_ignoring_case(path.extension().string(), extension);
}

ByteSource open_bytes(const std::filesystem::path& path) {
    std::FILE* const opened = path == "-" ? stdin : std::fopen(path.string().c_str(), "rb");
    if (opened == nullptr) fail_to_read(path);
    const std::shared_ptr<std::FILE> file(opened,
                                          [](std::FILE* held) { return held == stdin ? 0 : std::fclose(held); });
    return [file, path, is_first = true](std::span<char> buffer) mutable {
        const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file.get());
        if (std::ferror(file.get()) != 0) fail_to_read(path);
        if (std::exchange(is_first, false)) refuse_pointer(path, {buffer.data(), count});
        return count;
    };
}

ByteSource bytes_of(std::string text) {
    return [text = std::move(text), used = std::size_t{0}](std::span<char> buffer) mutable {
        const std::size_t count = text.copy(buffer.data(), buffer.size(), used);
        used += count;
        return count;
    };
}

void for_each_block(const ByteSource& source, const std::function<void(std::string_view)>& visit) {
    std::array<char, 1 << 16> block;
    while (const std::size_t count = source(block)) visit({block.data(), count});
}

std::string start_of(const ByteSource& source, std::size_t size) {
    std::string start(size, 0);
    std::span<char> rest(start);
    while (const std::size_t count = rest.empty() ? 0 : source(rest)) rest = rest.subspan(count);
    start.resize(size - rest.size());
    return start;
}

std::string read_bytes(const std::filesystem::path& path) {
    const ByteSource source = open_bytes(path);
    std::string bytes;
    std::error_code no_size;
    if (const std::uintmax_t size = std::filesystem::file_size(path, no_size); !no_size) {
        check_file_size(path, size);
        bytes.reserve(size);
    }
    for_each_block(source, [&](std::string_view block) {
        check_file_size(path, bytes.size() + block.size());
        bytes.append(block);
    });
    return bytes;
}

std::string read_text(const std::filesystem::path& path) {
    std::string text = read_bytes(path);
    text.erase(0, byte_order_mark_size(text, display_name(path)));
    return text;
}

std::size_t byte_order_mark_size(std::string_view start, std::string_view file) {
    if (start.starts_with("\x1F\x8B")) throw Error(fmt::format("{}: it is packed with gzip; unpack it first", file));
    const bool unmarked_utf16 = start.size() >= 2 && (start[0] == 0) != (start[1] == 0);
    if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF") || unmarked_utf16) {
        throw Error(fmt::format("{}: line 1: the text is UTF-16; save it as UTF-8", file));
    }
    return start.starts_with("\xEF\xBB\xBF") ? 3 : 0;
}

}  // namespace pmsim
