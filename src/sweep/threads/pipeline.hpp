#pragma once

#include <cstddef>
#include <functional>

#include "sweep/threads/workers.hpp"

namespace pmsim {

/// What is left to do with a job's results once all earlier jobs are done.
using Delivery = std::function<void()>;
/// Runs on any thread.
using PipelineJob = std::function<Delivery()>;

/// Runs the jobs that `next_job` gives, until it gives an empty one. Deliveries run one at a time and in order, and job
/// n is asked for only after delivery n - `in_flight`. An exception from a job or a delivery stops the work at its
/// place in that order, and is thrown on.
void run_pipeline(Workers& workers, std::size_t in_flight, const std::function<PipelineJob()>& next_job);

}  // namespace pmsim
