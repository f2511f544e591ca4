#pragma once

#include <string>
#include <string_view>

#include "pmsim/core/error.hpp"

namespace pmsim {

/// Runs `work`, and puts `place` before the message of any `Error` that it throws.
template <class Work>
auto in_place(std::string_view place, Work work) {
    try {
        return work();
    } catch (const Error& error) {
        throw Error(std::string(place) + ": " + error.what());
    }
}

}  // namespace pmsim
