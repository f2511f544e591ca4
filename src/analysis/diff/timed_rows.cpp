#include "analysis/diff/timed_rows.hpp"

#include "pmsim/core/error.hpp"

namespace pmsim::diff {

TimedRows::TimedRows(const TraceSource& source) : source_(source) {
    const std::optional<std::size_t> index = index_of(source, "time");
    if (!index) throw Error(source.name + ": --align time needs a time column");
    index_ = *index;
    const TextRow* first = source.next();
    if (first == nullptr) return;
    first_ = *first;
    row_ = &first_;
    time_ = time_of(first_);
    second_ = source.next();
    if (second_ != nullptr) frame_length_ = time_of(*second_) - time_;
}

void TimedRows::advance() {
    row_ = row_ == &first_ ? second_ : source_.next();
    if (row_ == nullptr) return;
    const double time = time_of(*row_);
    if (time > time_) frame_length_ = time - time_;
    time_ = time;
}

double TimedRows::time_of(const TextRow& row) const {
    const auto time = number_in<double>(source_, row, index_);
    if (time < time_) throw Error(source_.name + ": line " + std::to_string(row.line) + ": the time goes back");
    return time;
}

}  // namespace pmsim::diff
