#include "formats/text/paths.hpp"

#include <algorithm>

namespace pmsim {

std::filesystem::path path_named_by(const std::filesystem::path& scenario, std::string name) {
    std::ranges::replace(name, '\\', '/');
    const std::filesystem::path file = scenario.parent_path() / name;
    return file == "-" ? "./-" : file;
}

std::string path_as_named_in(const std::filesystem::path& scenario, const std::filesystem::path& file) {
    namespace fs = std::filesystem;
    // The file's own name is kept, since a link's target may have another extension.
    const fs::path folder = fs::weakly_canonical(fs::absolute(file).parent_path());
    const bool has_no_folder = scenario == "-" || scenario.string().starts_with("/dev/");
    const fs::path start = has_no_folder ? folder : fs::proximate(folder, fs::absolute(scenario).parent_path());
    return (start / file.filename()).lexically_normal().generic_string();
}

}  // namespace pmsim
