#include "view/observed_tracks.hpp"

#include <algorithm>
#include <utility>

#include "math/arithmetic.hpp"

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
    return find_field(fields, "method") && find_field(fields, "true_x") && find_field(fields, "time");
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
    teleports_.emplace(true_fields_, engine, [this](Sample row) { keep_truth(std::move(row)); });
}

void ObservedTracks::add(const Sample& row) {
    const std::string method = fields_[method_column_].text_of(row.cells[method_column_]);
    if (!methods_.contains(method)) methods_[method].track = collector_.open(prefix_ + method, drawn_fields_, engine_);
    Drawn& drawn = methods_[method];
    // Each method's row repeats the truth.
    if (drawn.track == truth_ + 1) teleports_->add(picked(row, true_columns_));
    pass_on(drawn);
    drawn.held = picked(row, drawn_columns_);
}

void ObservedTracks::keep_truth(Sample row) {
    constexpr std::size_t most_awaited = 16;
    const Vec3d place = Locator(true_fields_, engine_)(row);
    for (auto& [name, drawn] : methods_) {
        if (row.events.has(Event::teleport)) drawn.awaited.push_back({last_true_place_, place});
        if (drawn.awaited.size() > most_awaited) drawn.awaited.pop_front();
    }
    last_true_place_ = place;
    collector_.add(truth_, std::move(row));
}

/// A method draws a teleport late, and may jump at any packet. So it is the jump from near one end to near the other.
void ObservedTracks::pass_on(Drawn& drawn) {
    if (!drawn.held) return;
    const Vec3d to = Locator(drawn_fields_, engine_)(*drawn.held);
    const Vec3d from = std::exchange(drawn.last_place, to).value_or(to);
    const auto made = std::ranges::find_if(drawn.awaited, [&](const Leap& leap) {
        const auto is_past = [&](const Vec3d& place) { return length(place - leap.to) < length(place - leap.from); };
        return !is_past(from) && is_past(to) && 4 * length(to - from) > length(leap.to - leap.from);
    });
    if (made != drawn.awaited.end()) {
        drawn.held->events.add(Event::teleport);
        drawn.awaited.erase(drawn.awaited.begin(), made + 1);
    }
    collector_.add(drawn.track, *std::exchange(drawn.held, std::nullopt));
}

void ObservedTracks::finish() {
    teleports_->finish();
    for (auto& [name, drawn] : methods_) pass_on(drawn);
    for (std::size_t i = 0; i < drawn_columns_.size(); ++i) drawn_fields_[i] = fields_[drawn_columns_[i]];
}

}  // namespace pmsim::view
