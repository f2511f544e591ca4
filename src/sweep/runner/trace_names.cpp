#include "sweep/runner/trace_names.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"
#include "pmsim/formats/table_writer.hpp"

#include "core/lexical.hpp"
#include "formats/text/files.hpp"

namespace pmsim {
namespace {

/// Nothing unless the name is digits and the extension of a table.
std::optional<std::uint64_t> number_in_name(std::string_view name) {
    const std::size_t dot = name.find('.');
    if (dot == std::string_view::npos || std::ranges::count(format_names, name.substr(dot + 1)) == 0)
        return std::nullopt;
    return parse_whole(name.substr(0, dot));
}

bool holds_a_trace(const std::filesystem::path& file) {
    if (!std::filesystem::is_regular_file(std::filesystem::symlink_status(file))) return false;
    const std::string start = start_of(open_bytes(file), 96);
    // A scenario may begin as a trace in JSON does, as far as its engine.
    return start.starts_with("frame,time,x,y,z,vx,vy,vz,speed,bvx,") || start.starts_with(R"({"frame": 0, "time": )") ||
           (start.starts_with(R"({"version": 1, "engine": )") &&
            start.find("\"frames\": [\n{\"frame\": 0") != std::string::npos);
}

}  // namespace

std::string TraceNames::name(std::uint64_t combination) const {
    return fmt::format("{:0{}}.{}", combination, std::to_string(total).size(), extension);
}

bool TraceNames::includes(const std::string& name) const {
    const std::uint64_t number = number_in_name(name).value_or(0);
    return number >= 1 && number <= total && name == this->name(number);
}

std::vector<std::filesystem::path> earlier_traces(const std::filesystem::path& folder, const TraceNames& earlier,
                                                  const TraceNames& next,
                                                  const std::function<bool(const std::string&)>& is_kept) {
    std::vector<std::filesystem::path> files;
    std::set<std::string> numbered;
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder)) {
        const std::filesystem::path& file = entry.path();
        if (number_in_name(file.filename().string())) numbered.insert(file.filename().string());
        if (file.extension() == ".part" && earlier.includes(file.stem().string()) && entry.is_regular_file())
            files.push_back(file);
    }
    for (const std::string& name : numbered) {
        const std::filesystem::path file = folder / name;
        const bool is_trace = !is_kept(file.string()) && holds_a_trace(file);
        if (is_trace && (next.includes(name) || earlier.includes(name))) {
            files.push_back(file);
        } else if (next.includes(name)) {
            throw Error(file.string() + ": a trace would replace this file; keep the traces elsewhere");
        } else if (is_trace && earlier.total == 0) {
            throw Error(file.string() +
                        ": it would be taken for one of this sweep's traces; keep the traces elsewhere");
        }
    }
    return files;
}

}  // namespace pmsim
