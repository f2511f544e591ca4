#include "formats/text/xml.hpp"

#include <algorithm>

#include "formats/text/utf8.hpp"

namespace pmsim {

std::string fit_for_xml(std::string_view text) {
    std::string fit = mended_utf8(text);
    std::ranges::replace_if(
        fit, [](unsigned char letter) { return letter < ' ' && letter != '\n' && letter != '\t'; }, '?');
    for (const std::string_view banned : {"\uFFFE", "\uFFFF"}) {
        for (std::size_t at = 0; (at = fit.find(banned, at)) != std::string::npos;)
            fit.replace(at, banned.size(), "\uFFFD");
    }
    return fit;
}

}  // namespace pmsim
