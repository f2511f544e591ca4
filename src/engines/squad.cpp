#include "engines/squad.hpp"

namespace pmsim {

std::unique_ptr<Squad> Engine::make_squad() const { return nullptr; }

}  // namespace pmsim
