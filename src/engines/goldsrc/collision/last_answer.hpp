#pragma once

#include <limits>

#include "math/lanes.hpp"

namespace pmsim::goldsrc {

/// Remembers the answer to one question about a place. A step begins by asking what the step before it ended by asking.
template <class Answer>
class LastAnswer {
public:
    /// Null unless that was the last question.
    [[nodiscard]] const Answer* known(Lanes place, float detail) const {
        return has_same_bits(place, place_) && detail == detail_ ? &answer_ : nullptr;
    }

    /// `place` and `detail` are all that `ask` depends on.
    template <class Ask>
    const Answer& answer(Lanes place, float detail, Ask ask) {
        if (known(place, detail) == nullptr) {
            answer_ = by_parts(ask());
            place_ = place;
            detail_ = detail;
        }
        return answer_;
    }

private:
    Lanes place_{};
    float detail_ = std::numeric_limits<float>::quiet_NaN();
    Answer answer_;
};

}  // namespace pmsim::goldsrc
