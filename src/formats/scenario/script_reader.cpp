#include "formats/scenario/readers.hpp"

namespace pmsim {

InputPart read_script(const Node& hltas) { hltas.fail("scripts are not supported"); }

std::string scenario_for_script(const std::filesystem::path& script, bool /*has_map*/) {
    throw Error(script.string() + ": scripts are not supported");
}

}  // namespace pmsim
