#include "formats/text/xml.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "formats/text/json.hpp"

namespace pmsim {

std::string fit_for_xml(std::string_view text) {
    auto fit = Json::parse(json_string(text)).get<std::string>();
    std::ranges::replace_if(
        fit, [](unsigned char letter) { return letter < ' ' && letter != '\n' && letter != '\t'; }, '?');
    for (const std::string_view banned : {"\uFFFE", "\uFFFF"}) {
        for (std::size_t at = 0; (at = fit.find(banned, at)) != std::string::npos;)
            fit.replace(at, banned.size(), "\uFFFD");
    }
    return fit;
}

}  // namespace pmsim
