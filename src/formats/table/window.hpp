#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/table/table_reader.hpp"

namespace pmsim::table {

/// The part of a stream that has been read and not yet used.
class Window {
public:
    Window(ByteSource source, std::string name);

    [[nodiscard]] std::string_view rest() const { return {buffer_.data() + begin_, end_ - begin_}; }
    /// Makes `rest` longer, and moves it. False at the end of the stream.
    bool extend();
    /// Whether `rest` has, or can be extended to have, a byte at `index`.
    bool reaches(std::size_t index) {
        while (index >= end_ - begin_) {
            if (!extend()) return false;
        }
        return true;
    }
    /// Where `byte` next comes in `rest`, which is extended to find it; else the end of the stream.
    std::size_t find(char byte, std::size_t from = 0);

    /// For a layout that cannot stream: `rest` may then grow to the limit of a whole file, and not just of a row.
    void hold_whole_file() { holds_whole_file_ = true; }

    /// Drops the start of `rest`, which stays readable until the next `extend`.
    void skip(std::size_t size, std::uint64_t lines);
    void skip(std::size_t size) { skip(size, line_at(size) - line_); }

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] std::uint64_t line() const { return line_; }
    [[nodiscard]] std::uint64_t line_at(std::size_t index) const;
    [[nodiscard]] char line_end() const { return line_end_; }
    [[noreturn]] void fail(std::uint64_t line, std::string_view message) const;

private:
    ByteSource source_;
    std::string name_;
    std::vector<char> buffer_;
    std::size_t begin_ = 0;
    std::size_t end_ = 0;
    bool exhausted_ = false;
    bool holds_whole_file_ = false;
    std::uint64_t line_ = 1;
    char line_end_ = '\n';
};

}  // namespace pmsim::table
