#include "formats/table/window.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"
#include "pmsim/core/limits.hpp"

#include "formats/text/files.hpp"

namespace pmsim::table {
namespace {

constexpr std::size_t block_size = 1 << 16;
constexpr std::size_t longest_row = 16 << 20;

}  // namespace

Window::Window(ByteSource source, std::string name) : source_(std::move(source)), name_(std::move(name)) {
    reaches(block_size - 1);
    skip(byte_order_mark_size(rest(), name_));
    // Spreadsheets on a Mac may end lines with CR alone.
    if (rest().find('\n') == std::string_view::npos && rest().find('\r') != std::string_view::npos) line_end_ = '\r';
}

bool Window::extend() {
    if (exhausted_) return false;
    if (const std::size_t most = holds_whole_file_ ? limits::file_bytes : longest_row; end_ - begin_ > most) {
        const std::string_view what = holds_whole_file_ ? "a table laid out by columns" : "the row";
        fail(line_, fmt::format("{} is past the limit of {} MiB", what, most >> 20));
    }
    if (begin_ > 0) std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
    end_ -= std::exchange(begin_, 0);
    buffer_.resize(std::max(buffer_.size(), end_ + block_size));
    const std::size_t count = source_({buffer_.data() + end_, block_size});
    end_ += count;
    exhausted_ = count == 0;
    return !exhausted_;
}

std::size_t Window::find(char byte, std::size_t from) {
    for (; reaches(from); from = rest().size()) {
        if (const std::size_t found = rest().find(byte, from); found != std::string_view::npos) return found;
    }
    return rest().size();
}

void Window::skip(std::size_t size, std::uint64_t lines) {
    begin_ += size;
    line_ += lines;
}

std::uint64_t Window::line_at(std::size_t index) const {
    return line_ + std::ranges::count(rest().substr(0, index), line_end_);
}

void Window::fail(std::uint64_t line, std::string_view message) const {
    throw Error(fmt::format("{}: line {}: {}", name_, line, message));
}

}  // namespace pmsim::table
