#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

namespace pmsim {

/// Threads for something that outlasts one command, and so may be copied, or find itself in a process that has forked.
/// Either way it starts threads of its own. They are not `Workers`, which sleep inside oneTBB: a forked child would
/// crash on its list of sleepers.
class LastingWorkers {
public:
    /// `jobs` threads, the caller's among them, or one for each core if that is 0; but no more than there are `tasks`.
    LastingWorkers(std::uint64_t jobs, std::uint64_t tasks);
    LastingWorkers(const LastingWorkers& other);
    LastingWorkers& operator=(const LastingWorkers&) = delete;
    ~LastingWorkers();

    [[nodiscard]] std::size_t count() const { return count_; }

    /// Calls `work` with each number below `tasks`, in any order. It throws on one of the exceptions, once all is done.
    void for_each(std::size_t tasks, const std::function<void(std::size_t)>& work);

private:
    class Crew;

    void abandon_if_forked();

    std::size_t count_;
    std::unique_ptr<Crew> crew_;
    Crew* abandoned_ = nullptr;
};

}  // namespace pmsim
