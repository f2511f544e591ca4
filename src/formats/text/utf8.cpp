#include "formats/text/utf8.hpp"

#include <iterator>

#include <utf8.h>

namespace pmsim {

std::string mended_utf8(std::string_view text) {
    std::string mended;
    utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(mended));
    return mended;
}

}  // namespace pmsim
