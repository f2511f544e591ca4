#pragma once

#include <optional>

#include "analysis/observer/observer.hpp"

namespace pmsim::observer {

/// Follows the run row by row, and makes a snapshot when one falls due.
class Server {
public:
    Server(const Network& network, double units_per_length);

    /// Returns the row's snapshot, as the client will decode it, if the row is sent.
    std::optional<NetworkSnapshot> add(const Frame& row, const Engine& engine);

    /// The last row, with nothing rounded. Its hull, mass and forces are up to date only if it was sent.
    [[nodiscard]] const NetworkSnapshot& state() const { return state_; }

private:
    void follow(const Frame& row);
    void weigh(const Frame& row, const Engine& engine);
    void schedule_next();

    const Network& network_;
    double units_per_length_;
    NetworkSnapshot state_;
    Microseconds due_ = 0;
};

}  // namespace pmsim::observer
