#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "pmsim/math/vector.hpp"

namespace pmsim {

/// One impact of a slide. `Struck` names a solid in the engine's own way.
template <class Struck>
struct Contact {
    Struck struck;
    Vec3 normal;
    Vec3 velocity;       ///< Before the impact turned it.
    float fraction = 0;  ///< Of the sweep that it ended.
};

/// What a move ran into, in order. The move only lists them; whoever started it acts on them afterwards.
template <class Struck>
class ContactList {
public:
    void clear() { count_ = 0; }
    void add(const Contact<Struck>& contact) { contacts_.at(count_++) = contact; }
    [[nodiscard]] std::span<const Contact<Struck>> all() const { return {contacts_.data(), count_}; }

private:
    /// A move on the ground slides twice, and a slide has at most four sweeps.
    std::array<Contact<Struck>, 8> contacts_;
    std::size_t count_ = 0;
};

}  // namespace pmsim
