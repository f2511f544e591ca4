#pragma once

#include <cstdint>
#include <functional>

#include "sweep/threads/pipeline.hpp"

namespace pmsim {

/// Works on the items from `begin` up to `end`, on any thread.
using BatchWork = std::function<Delivery(std::uint64_t begin, std::uint64_t end)>;

/// Works through the items 0 to `count` - 1. Deliveries run one at a time and in order, and few wait at once, so memory
/// does not grow with `count`. Batches are cut by the clock, so no result may depend on where they begin and end. An
/// exception stops the work and is thrown on. A batch is a multiple of `grain` items, as long as that leaves no thread
/// idle.
void work_in_order(std::uint64_t count, Workers& workers, const BatchWork& work, std::uint64_t grain = 1);

/// The same on `jobs` threads of its own, or on every core if that is 0.
void work_in_order(std::uint64_t count, std::uint64_t jobs, const BatchWork& work);

}  // namespace pmsim
