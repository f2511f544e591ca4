#include "formats/scenario/readers.hpp"

namespace pmsim {

const Settings& network_keys() {
    static const Settings keys;
    return keys;
}

std::shared_ptr<const Network> read_network(const Node& /*root*/) { return nullptr; }

}  // namespace pmsim
