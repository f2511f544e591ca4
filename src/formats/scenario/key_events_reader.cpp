#include "formats/scenario/readers.hpp"

namespace pmsim {

const Settings& key_event_keys() {
    static const Settings keys;
    return keys;
}

const Settings& input_cvars() {
    static const Settings keys;
    return keys;
}

InputPart read_key_events(const Node& root) { root.fail("key events are not supported"); }

}  // namespace pmsim
