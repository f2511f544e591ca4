#include "view/observed_tracks.hpp"

#include <utility>

namespace pmsim::view {
namespace {

constexpr std::string_view true_prefix = "true_";

Sample picked(const Sample& row, const std::vector<std::size_t>& columns) {
    Sample part;
    for (const std::size_t column : columns) part.cells.push_back(row.cells[column]);
    return part;
}

}  // namespace

bool ObservedTracks::suits(const Fields& fields) {
    return find_field(fields, "method") && find_field(fields, "true_x");
}

ObservedTracks::ObservedTracks(const Fields& fields, const EngineInfo* engine, std::string prefix, Collector& collector)
    : fields_(fields),
      engine_(engine),
      prefix_(std::move(prefix)),
      collector_(collector),
      method_column_(find_field(fields, "method").value()) {
    for (std::size_t column = 0; column < fields.size(); ++column) {
        const Field& field = fields[column];
        const bool is_true = field.name.starts_with(true_prefix);
        if (is_true || field.name == "frame" || field.name == "time") {
            true_fields_.emplace_back(field.name.substr(is_true ? true_prefix.size() : 0), field.type, field.help);
            true_columns_.push_back(column);
        }
        if (!is_true && column != method_column_) {
            drawn_fields_.push_back(field);
            drawn_columns_.push_back(column);
        }
    }
    truth_ = collector.open(prefix_ + "truth", true_fields_, engine);
}

void ObservedTracks::add(const Sample& row) {
    const std::string method = fields_[method_column_].text_of(row.cells[method_column_]);
    if (!methods_.contains(method)) methods_[method] = collector_.open(prefix_ + method, drawn_fields_, engine_);
    const std::size_t track = methods_[method];
    collector_.add(track, picked(row, drawn_columns_));
    // Each method's row repeats the truth.
    if (!first_method_) first_method_ = track;
    if (track == first_method_) collector_.add(truth_, picked(row, true_columns_));
}

void ObservedTracks::finish() {
    for (std::size_t i = 0; i < drawn_columns_.size(); ++i) drawn_fields_[i] = fields_[drawn_columns_[i]];
}

}  // namespace pmsim::view
