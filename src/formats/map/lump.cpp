#include "formats/map/lump.hpp"

#include <fmt/format.h>

namespace pmsim::maps {

Lump::Lump(Bytes bytes, std::int64_t record_size, std::string_view noun)
    : bytes_(bytes), record_size_(record_size), noun_(noun) {
    if (static_cast<std::int64_t>(bytes.size()) % record_size != 0) {
        throw Error(fmt::format("the {} lump has {} bytes, which is not a whole number of records of {}", noun,
                                bytes.size(), record_size));
    }
}

void Lump::check(std::int64_t index) const {
    if (index < 0 || index >= count())
        throw Error(fmt::format("{} index {} is out of range: the map has {}", noun_, index, count()));
}

void Lump::check(std::int64_t first, std::int64_t count) const {
    if (count < 0) throw Error(fmt::format("expected a number of {} records, found {}", noun_, count));
    if (count == 0) return;
    check(first);
    check(first + count - 1);
}

Bytes Lump::operator[](std::int64_t index) const {
    check(index);
    return bytes_.part(index * record_size_, record_size_);
}

Bytes lump_bytes(const Bytes& file, std::int64_t offset, std::int64_t length, std::string_view noun) {
    if (length == 0) return {};
    if (!file.holds(offset, length)) {
        throw Error(fmt::format("the file is cut short or damaged: the {} lump, {} bytes at {}, leaves its {} bytes",
                                noun, length, offset, file.size()));
    }
    return file.part(offset, length);
}

}  // namespace pmsim::maps
