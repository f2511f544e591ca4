#pragma once

#include <cstdint>
#include <functional>

namespace pmsim::test {

/// How often `work` calls `operator new` on this thread.
std::uint64_t allocations_in(const std::function<void()>& work);

}  // namespace pmsim::test
