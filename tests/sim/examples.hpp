#pragma once

#include <algorithm>
#include <bit>
#include <filesystem>
#include <string>
#include <vector>

#include "pmsim/sim/run.hpp"

#include "support/files.hpp"
#include "support/scenarios.hpp"

namespace pmsim::test {

/// The scenarios under some folders of the repository, in order.
inline std::vector<std::filesystem::path> scenarios_under(std::initializer_list<std::string_view> folders) {
    std::vector<std::filesystem::path> files;
    for (const std::string_view folder : folders) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path(folder))) {
            if (entry.path().extension() == ".json" && entry.path().stem() != "tolerance")
                files.push_back(entry.path());
        }
    }
    std::ranges::sort(files);
    return files;
}

/// All that a row holds, down to the sign of a zero.
struct RowBits {
    RowBits(const Columns& columns, const Frame& row) : own(std::bit_cast<decltype(own)>(row.own)) {
        for (const Column& column : columns) {
            if (column.number != nullptr) numbers.push_back(std::bit_cast<std::uint64_t>(column.number(row)));
            if (column.text != nullptr) texts.emplace_back(column.text(row));
        }
        numbers.insert(numbers.end(), {row.buttons.bits(), row.events.bits(), row.timeouts.count});
        for (std::uint32_t position = 0; position < row.entities.size(); ++position)
            entities.push_back(row.entities[position]);
    }

    bool operator==(const RowBits&) const = default;

    std::array<std::uint32_t, std::tuple_size_v<decltype(Frame::own)>> own;
    std::vector<std::uint64_t> numbers;
    std::vector<std::string> texts;
    std::vector<EntityPose> entities;
};

}  // namespace pmsim::test
