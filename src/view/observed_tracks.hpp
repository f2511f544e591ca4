#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "view/collector.hpp"

namespace pmsim::view {

/// Splits the output of `observe` into the true path and one for each method.
class ObservedTracks {
public:
    static bool suits(const Fields& fields);

    /// `prefix` starts each track's label.
    ObservedTracks(const Fields& fields, const EngineInfo* engine, std::string prefix, Collector& collector);

    void add(const Sample& row);
    /// Takes up what the rows have shown of the fields: which are text, and their texts.
    void finish();

private:
    const Fields& fields_;
    const EngineInfo* engine_;
    std::string prefix_;
    Collector& collector_;
    std::size_t method_column_;
    Fields true_fields_;
    Fields drawn_fields_;
    std::vector<std::size_t> true_columns_;
    std::vector<std::size_t> drawn_columns_;
    std::size_t truth_ = 0;
    std::map<std::string, std::size_t> methods_;
    std::optional<std::size_t> first_method_;
};

}  // namespace pmsim::view
