#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

namespace pmsim {

/// The threads that a command works on, the caller's among them. They are all started at once, and not by oneTBB, which
/// aborts the program if the system refuses it one.
class Workers {
public:
    /// Starts `jobs` threads, but no more than there are `tasks`, and throws an `Error` if it cannot. With 0 it starts
    /// one for each core, or as many of those as the system allows.
    Workers(std::uint64_t jobs, std::uint64_t tasks);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    [[nodiscard]] std::size_t count() const;

    /// Calls `work`, whose oneTBB algorithms then run on these threads.
    void run(const std::function<void()>& work);

private:
    class Helper;
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace pmsim
