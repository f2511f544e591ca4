#include "cli/checking/scenario_files.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include <fmt/core.h>

#include "pmsim/core/error.hpp"
#include "pmsim/formats/files.hpp"

namespace pmsim::cli {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> scenarios_at(const std::string& path) {
    if (path == "-") return {path};
    const fs::file_status status = fs::status(path);
    if (!fs::exists(status)) throw Error(path + ": there is no such file or folder");
    if (!fs::is_directory(status)) return {path};

    std::vector<std::string> files;
    for (fs::recursive_directory_iterator entry(path); entry != fs::end(entry); ++entry) {
        // Editors and version control keep their own JSON in hidden files and folders.
        if (entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (has_extension(entry->path(), ".json") && !entry->is_directory()) {
            files.push_back(entry->path().string());
        }
    }
    if (files.empty()) throw Error(path + ": found no scenario (*.json) in this folder");
    std::ranges::sort(files);
    return files;
}

}  // namespace

std::vector<std::string> find_scenarios(std::span<const std::string> paths) try {
    std::vector<std::string> files;
    std::set<fs::path> seen;
    for (const std::string& path : paths) {
        for (std::string& file : scenarios_at(path)) {
            if (seen.insert(fs::absolute(file).lexically_normal()).second) files.push_back(std::move(file));
        }
    }
    return files;
} catch (const fs::filesystem_error& error) {
    throw Error(fmt::format("cannot search for scenarios: {}", error.what()));
}

std::string stored_trace_of(const std::string& scenario) {
    const auto with = [&](const char* extension) { return fs::path(scenario).replace_extension(extension).string(); };
    for (const char* extension : {".trace.csv", ".trace.CSV", ".TRACE.CSV"}) {
        if (std::error_code unknown; fs::exists(with(extension), unknown)) return with(extension);
    }
    return with(".trace.csv");
}

}  // namespace pmsim::cli
