#include "sweep/threads/pipeline.hpp"

#include <atomic>
#include <exception>

#include <oneapi/tbb/parallel_pipeline.h>

namespace pmsim {

void run_pipeline(Workers& workers, std::size_t in_flight, const std::function<PipelineJob()>& next_job) {
    // oneTBB leaks the items in flight when a stage throws, so a failure is kept until they have drained.
    std::exception_ptr failure;
    std::atomic<bool> has_failed = false;
    const auto take = [&](tbb::flow_control& control) {
        PipelineJob job = has_failed ? nullptr : next_job();
        if (!job) control.stop();
        return job;
    };
    const auto run = [&](const PipelineJob& job) -> Delivery {
        if (has_failed) return {};
        try {
            return job();
        } catch (...) {
            return [thrown = std::current_exception()] { std::rethrow_exception(thrown); };
        }
    };
    const auto deliver = [&](const Delivery& delivery) {
        try {
            if (!has_failed) delivery();
        } catch (...) {
            failure = std::current_exception();
            has_failed = true;
        }
    };

    workers.run([&] {
        using enum tbb::filter_mode;
        tbb::parallel_pipeline(in_flight, tbb::make_filter<void, PipelineJob>(serial_in_order, take) &
                                              tbb::make_filter<PipelineJob, Delivery>(parallel, run) &
                                              tbb::make_filter<Delivery, void>(serial_in_order, deliver));
    });
    if (failure) std::rethrow_exception(failure);
}

}  // namespace pmsim
