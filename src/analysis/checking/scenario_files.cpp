#include "analysis/checking/scenario_files.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"

#include "core/text.hpp"
#include "formats/text/files.hpp"

namespace pmsim {
namespace {

namespace fs = std::filesystem;

/// Walks folders and the folders that they link to, each once.
class FolderSearch {
public:
    void add(const fs::path& folder) {
        if (!visited_.insert(fs::canonical(folder)).second) return;
        std::set<fs::path> entries;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
            // Editors and version control keep their own JSON in hidden files and folders.
            if (!entry.path().filename().string().starts_with('.')) entries.insert(entry.path());
        }
        std::vector<std::string> files;
        for (const fs::path& path : entries) {
            if (std::error_code unknown; fs::is_directory(path, unknown)) {
                add(path);
            } else {
                files.push_back(path.string());
            }
        }
        add_files(files);
    }

    [[nodiscard]] std::vector<std::string> found() const { return {found_.begin(), found_.end()}; }

private:
    void add_files(std::span<const std::string> files) {
        std::set<std::string> unclaimed;
        std::ranges::copy_if(files, std::inserter(unclaimed, unclaimed.end()), is_stored_trace);
        for (const std::string& file : files) {
            if (!has_extension(file, ".json")) continue;
            found_.insert(file);
            unclaimed.erase(stored_trace_of(file));
        }
        // Any other script is there for a scenario to play.
        for (const std::string& file : files) {
            if (has_extension(file, ".hltas") && unclaimed.erase(stored_trace_of(file)) > 0) found_.insert(file);
        }
        found_.merge(unclaimed);
    }

    std::set<fs::path> visited_;
    std::set<std::string> found_;
};

std::vector<std::string> scenarios_at(const std::string& path) {
    if (path == "-") return {path};
    const fs::file_status status = fs::status(path);
    if (!fs::exists(status)) throw Error(path + ": there is no such file or folder");
    if (!fs::is_directory(status)) {
        if (is_stored_trace(path)) throw Error(path + ": expected a scenario, not its stored trace");
        return {path};
    }
    FolderSearch search;
    search.add(path);
    std::vector<std::string> files = search.found();
    if (files.empty()) throw Error(path + ": found no scenario (*.json) in this folder");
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
        if (is_listed(with(extension))) return with(extension);
    }
    return with(".trace.csv");
}

bool is_stored_trace(const std::string& file) { return lower_case(file).ends_with(".trace.csv"); }

bool is_listed(const std::string& file) {
    std::error_code unknown;
    return fs::exists(fs::symlink_status(file, unknown));
}

}  // namespace pmsim
