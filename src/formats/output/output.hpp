#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "pmsim/formats/table_writer.hpp"

#include "formats/output/descriptor.hpp"
#include "formats/output/temporary_file.hpp"

namespace pmsim {

inline bool is_standard_output(std::string_view path) { return path.empty() || path == "-"; }

/// Standard output, or a file. Every failure is an `Error` with the path and the reason.
class Output {
public:
    enum class Mode : std::uint8_t {
        replace,  ///< The file is as it was until `commit`.
        append,   ///< Writes straight to the file, and keeps any other `Output` from it meanwhile.
    };

    /// A path that names one of `inputs` is refused.
    explicit Output(const std::string& path, std::span<const std::string> inputs = {}, Mode mode = Mode::replace);
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;
    ~Output() = default;

    /// In `Mode::append`, drops all but the first `size` bytes of a file.
    void cut_to(std::uint64_t size);
    /// Not buffered.
    void write(std::string_view bytes);
    [[nodiscard]] ByteSink sink() {
        return [this](std::string_view bytes) { write(bytes); };
    }
    void commit();

private:
    void open_in_place(const std::string& path);
    void open_replacement(const std::string& path);
    [[noreturn]] void fail() const;

    std::string name_;
    std::string destination_;
    std::optional<TemporaryFile> temporary_;
    Descriptor file_;
    Descriptor replaced_;  ///< Holds a lock on the file that `commit` replaces.
    bool is_stream_ = true;
};

/// Writes to standard output.
void print(std::string_view text);

/// Whether two paths name one file, which need not exist yet.
bool is_same_file(const std::string& a, const std::string& b);

}  // namespace pmsim
