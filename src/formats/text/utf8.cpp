#include "formats/text/utf8.hpp"

#include <nlohmann/json.hpp>

#include "formats/text/json.hpp"

namespace pmsim {

// Of the libraries that pmsim needs, only the JSON writer offers this.
std::string mended_utf8(std::string_view text) { return Json::parse(json_string(text)).get<std::string>(); }

}  // namespace pmsim
