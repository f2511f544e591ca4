#include "formats/packing/lzma.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <tuple>

#include <lzma.h>

namespace pmsim {

std::optional<std::string> unpack_lzma(std::string_view properties, std::string_view stream, std::size_t size) {
    const auto bytes_of = [](std::string_view text) { return reinterpret_cast<const std::uint8_t*>(text.data()); };
    std::array<lzma_filter, 2> filters{{{LZMA_FILTER_LZMA1, nullptr}, {LZMA_VLI_UNKNOWN, nullptr}}};
    if (lzma_properties_decode(filters.data(), nullptr, bytes_of(properties), properties.size()) != LZMA_OK)
        return std::nullopt;
    const std::unique_ptr<lzma_options_lzma, void (*)(void*)> options(
        static_cast<lzma_options_lzma*>(filters[0].options), std::free);
    // The properties may ask for gigabytes, but no stream can reach back further than its own start.
    options->dict_size = static_cast<std::uint32_t>(std::min<std::size_t>(options->dict_size, size));

    lzma_stream decoder{};
    const std::unique_ptr<lzma_stream, void (*)(lzma_stream*)> closer(&decoder, lzma_end);
    if (lzma_raw_decoder(&decoder, filters.data()) != LZMA_OK) return std::nullopt;
    std::string unpacked(size, '\0');
    decoder.next_in = bytes_of(stream);
    decoder.avail_in = stream.size();
    decoder.next_out = reinterpret_cast<std::uint8_t*>(unpacked.data());
    decoder.avail_out = size;
    // What follows the last byte does not matter, so neither does the verdict on it.
    std::ignore = lzma_code(&decoder, LZMA_FINISH);
    return decoder.avail_out == 0 ? std::optional(std::move(unpacked)) : std::nullopt;
}

}  // namespace pmsim
