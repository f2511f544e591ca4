#include "world/wiring.hpp"

#include "core/text.hpp"

namespace pmsim {

bool matches_name(std::string_view pattern, std::string_view name) {
    const std::size_t star = pattern.find('*');
    return equal_ignoring_case(pattern.substr(0, star), name.substr(0, star));
}

}  // namespace pmsim
