#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "pmsim/sim/scenario.hpp"

#include "formats/table/table_reader.hpp"
#include "view/sheet.hpp"

namespace pmsim::view {

/// A stream of rows, from a run or a file.
class Feed {
public:
    virtual ~Feed() = default;

    /// Nothing at the end.
    virtual std::optional<Sample> next() = 0;
    /// Throws an `Error` about the last row given.
    [[noreturn]] virtual void fail(const std::string& message) const = 0;

    Fields fields;  ///< Their texts grow as rows go by.
    const EngineInfo* engine = nullptr;
};

std::unique_ptr<Feed> scenario_feed(const Scenario& scenario);

/// `likely` is the engine to assume if the file does not tell. It may be null. The table must outlive the feed.
std::unique_ptr<Feed> trace_feed(TableReader& table, const EngineInfo* likely);

Field field_for(const Column& column);

/// Reads a column of a table into a field. If pmsim does not know the column, its first value says whether it is
/// text, and anything else that stands among numbers counts as empty.
class CellReader {
public:
    CellReader(std::size_t column, bool is_known) : column_(column), is_known_(is_known), is_settled_(is_known) {}

    double read(const TableReader& table, Field& field);

private:
    std::size_t column_;
    bool is_known_;
    bool is_settled_;
};

}  // namespace pmsim::view
