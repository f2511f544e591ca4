#include "formats/scenario/readers.hpp"

namespace pmsim {

const Settings& map_keys() {
    static const Settings keys;
    return keys;
}

std::optional<Vec3> read_map(const Node& /*root*/, WorldParts& /*parts*/) { return std::nullopt; }

}  // namespace pmsim
