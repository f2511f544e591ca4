#pragma once

#include <cstdint>
#include <functional>

namespace pmsim {

/// Long work calls it often. It ends that work by throwing, and what it throws is no `Error`. It may be empty.
using InterruptCheck = std::function<void()>;

/// Asks in every 64th round of a loop, which even the slowest frames get through in a moment.
inline void check_now_and_then(const InterruptCheck& check, std::uint64_t round) {
    if (round % 64 == 0 && check) check();
}

}  // namespace pmsim
