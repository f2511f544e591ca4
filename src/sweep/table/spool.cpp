#include "sweep/table/spool.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

namespace pmsim {
namespace {

using SharedFile = std::shared_ptr<std::FILE>;

constexpr std::string_view spool_name = "a temporary file";

[[noreturn]] void fail_on_file(std::string_view name, std::string_view verb) {
    throw Error(fmt::format("{}: cannot {} it: {}", name, verb, std::generic_category().message(errno)));
}

SharedFile shared_file(std::FILE* opened, std::string_view name, std::string_view verb) {
    if (opened == nullptr) fail_on_file(name, verb);
    return {opened, [](std::FILE* file) { std::fclose(file); }};
}

ByteSource bytes_between(std::function<SharedFile()> open, std::string name, std::uint64_t at, std::uint64_t end) {
    return [open = std::move(open), name = std::move(name), at, end](std::span<char> buffer) mutable -> std::size_t {
        if (at == end) return 0;
        const SharedFile file = open();
        if (std::fseek(file.get(), static_cast<long>(at), SEEK_SET) != 0) fail_on_file(name, "read");
        const std::size_t count =
            std::fread(buffer.data(), 1, std::min<std::uint64_t>(buffer.size(), end - at), file.get());
        if (std::ferror(file.get()) != 0) fail_on_file(name, "read");
        at += count;
        return count;
    };
}

}  // namespace

void Spool::append(std::string_view bytes) {
    if (!file_) file_ = shared_file(std::tmpfile(), spool_name, "write");
    const bool is_written = std::fseek(file_.get(), 0, SEEK_END) == 0 &&
                            std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size() &&
                            std::fflush(file_.get()) == 0;
    if (!is_written) fail_on_file(spool_name, "write");
    size_ += bytes.size();
}

ByteSource Spool::bytes(std::uint64_t begin, std::uint64_t end) const {
    return bytes_between([file = file_] { return file; }, std::string(spool_name), begin, end);
}

ByteSource first_bytes(const std::filesystem::path& file, std::uint64_t size) {
    const auto open = [path = file.string(), name = display_name(file)] {
        return shared_file(std::fopen(path.c_str(), "rb"), name, "read");
    };
    return bytes_between(open, display_name(file), 0, size);
}

Rereadable rereadable(const std::filesystem::path& file, Spool& spool) {
    std::error_code no_size;
    if (const std::uint64_t size = std::filesystem::file_size(file, no_size); !no_size && file != "-")
        return [file, size] { return first_bytes(file, size); };
    const std::uint64_t begin = spool.size();
    for_each_block(open_bytes(file), [&](std::string_view block) { spool.append(block); });
    return [spool, begin] { return spool.bytes(begin, spool.size()); };
}

}  // namespace pmsim
