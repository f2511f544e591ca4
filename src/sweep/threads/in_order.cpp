#include "sweep/threads/in_order.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>

namespace pmsim {
namespace {

struct Items {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
};

/// Cuts batches that are long enough to hide the cost of handing them out, and short enough to share out evenly.
class BatchCutter {
public:
    BatchCutter(std::uint64_t count, std::uint64_t threads, std::uint64_t grain)
        : count_(count), threads_(threads), grain_(std::min(grain, (count - 1) / threads + 1)) {}

    /// Empty at the end.
    Items next() {
        const std::uint64_t left = count_ - next_;
        const std::uint64_t share = std::max<std::uint64_t>(1, left / (4 * threads_));
        const std::uint64_t begin = next_;
        next_ += std::min(left, (std::min(size_.load(), share) + grain_ - 1) / grain_ * grain_);
        return {begin, next_};
    }

    void learn(const Items& batch, std::chrono::duration<double> taken) {
        constexpr double aim_seconds = 0.01;
        constexpr double largest = 256;
        const double growth = aim_seconds / std::max(taken.count(), aim_seconds / 2);
        const double size = static_cast<double>(batch.end - batch.begin) * growth;
        size_ = static_cast<std::uint64_t>(std::clamp(size, 1.0, largest));
    }

private:
    std::uint64_t count_;
    std::uint64_t threads_;
    std::uint64_t grain_;
    std::uint64_t next_ = 0;
    std::atomic<std::uint64_t> size_ = 1;
};

}  // namespace

void work_in_order(std::uint64_t count, Workers& workers, const BatchWork& work, std::uint64_t grain) {
    if (count == 0) return;
    BatchCutter cutter(count, workers.count(), grain);
    // Enough that one slow batch does not leave the other threads idle.
    const std::size_t in_flight = 16 * workers.count();
    run_pipeline(workers, in_flight, [&]() -> PipelineJob {
        const Items batch = cutter.next();
        if (batch.begin == batch.end) return {};
        return [&, batch] {
            const auto start = std::chrono::steady_clock::now();
            Delivery delivery = work(batch.begin, batch.end);
            cutter.learn(batch, std::chrono::steady_clock::now() - start);
            return delivery;
        };
    });
}

void work_in_order(std::uint64_t count, std::uint64_t jobs, const BatchWork& work) {
    Workers workers(jobs, count);
    work_in_order(count, workers, work);
}

}  // namespace pmsim
