#pragma once

#include "search/optimize/trial.hpp"

namespace pmsim::search {

/// A search also keeps edits that make no difference. This puts back as much of the input's end, its start and its
/// length as leaves the score as it is. With `keeps_length` the length of `best` must stay.
Candidate with_input_restored(const Trials& trials, Candidate best, bool keeps_length);

}  // namespace pmsim::search
