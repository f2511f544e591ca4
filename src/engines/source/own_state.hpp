#pragma once

#include <array>
#include <cstddef>
#include <new>
#include <type_traits>

namespace pmsim::source {

/// Room for a struct that only one game knows. It is copied and saved as bytes, with the rest of the player.
class OwnState {
public:
    template <class State>
    void start_as(const State& state) {
        static_assert(std::is_trivially_copyable_v<State> && sizeof(State) <= size && alignof(State) <= alignof(float));
        new (bytes_.data()) State(state);
    }

    /// `State` is the type that it was started as.
    template <class State>
    State& as() {
        return *std::launder(reinterpret_cast<State*>(bytes_.data()));
    }

    template <class State>
    [[nodiscard]] const State& as() const {
        return *std::launder(reinterpret_cast<const State*>(bytes_.data()));
    }

private:
    static constexpr std::size_t size = 32;

    alignas(float) std::array<std::byte, size> bytes_{};
};

}  // namespace pmsim::source
