#pragma once

#include <stdexcept>

namespace pmsim {

/// Something that the user can mend: bad input, or a file that cannot be read or written. The message is one line;
/// a fault in an expression adds its text and a caret below that line.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace pmsim
