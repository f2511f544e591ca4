#include "analysis/diff/folders.hpp"

#include <algorithm>
#include <map>

#include "pmsim/core/error.hpp"

#include "analysis/motion/opening.hpp"
#include "formats/text/files.hpp"

namespace pmsim {
namespace {

namespace fs = std::filesystem;

bool is_trace_file(const fs::directory_entry& entry) {
    const fs::path& file = entry.path();
    if (entry.is_directory() || file.filename().string().starts_with('.')) return false;
    // Stored traces lie beside their scenarios.
    return has_extension(file, ".csv") || has_extension(file, ".jsonl") ||
           (has_extension(file, ".json") && !holds_scenario(file));
}

}  // namespace

std::vector<TracePair> pair_traces(const std::array<fs::path, 2>& folders) {
    std::map<std::string, std::array<fs::path, 2>> by_name;
    for (const std::size_t side : {0, 1}) {
        bool has_any = false;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folders[side])) {
            if (!is_trace_file(entry)) continue;
            by_name[entry.path().lexically_relative(folders[side]).generic_string()][side] = entry.path();
            has_any = true;
        }
        if (!has_any)
            throw Error(display_name(folders[side]) + ": expected traces in it, as .csv, .json or .jsonl files");
    }
    std::vector<TracePair> pairs;
    std::map<fs::path, std::size_t> unpaired_by_stem;
    for (const auto& [name, files] : by_name) {
        const std::size_t side = files[0].empty() ? 1 : 0;
        if (files[1 - side].empty()) {
            const auto [other, is_new] = unpaired_by_stem.emplace(fs::path(name).replace_extension(), pairs.size());
            if (!is_new && pairs[other->second].files[side].empty()) {
                pairs[other->second].files[side] = files[side];
                continue;
            }
        }
        pairs.push_back({name, files});
    }
    return pairs;
}

}  // namespace pmsim
