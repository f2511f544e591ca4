#pragma once

#include <memory>
#include <string>

#include "pmsim/core/frame.hpp"

namespace pmsim {

/// The `hash` of a summary. Its definition is part of the trace format: XXH64, seed 0, over 44 bytes a row. These are
/// origin, velocity, base velocity and health as little-endian 32-bit floats, with zero's sign dropped, and then one
/// byte each for `onground`, `onladder`, `duckstate` and `waterlevel`.
class StateHash {
public:
    StateHash();
    StateHash(StateHash&&) noexcept;
    StateHash& operator=(StateHash&&) noexcept;
    ~StateHash();

    void add(const Frame& frame);

    /// 16 hexadecimal digits.
    [[nodiscard]] std::string digest() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace pmsim
