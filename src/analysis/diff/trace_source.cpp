#include "analysis/diff/trace_source.hpp"

#include <memory>
#include <utility>

#include "pmsim/formats/trace_writer.hpp"
#include "pmsim/sim/run.hpp"

#include "analysis/diff/trace_facts.hpp"

namespace pmsim {
namespace {

class RunningTrace {
public:
    explicit RunningTrace(const Scenario& scenario)
        : run_(scenario),
          writer_([this](std::string_view bytes) { unread_ += bytes; }, Format::csv, scenario.engine->name,
                  *scenario.columns) {}

    std::size_t read(std::span<char> buffer) {
        while (unread_.empty() && !ended_) {
            writer_.write(run_.frame());
            ended_ = !run_.advance();
            if (ended_) writer_.finish();
        }
        const std::size_t count = unread_.copy(buffer.data(), buffer.size());
        unread_.erase(0, count);
        return count;
    }

private:
    std::string unread_;
    Run run_;
    TraceWriter writer_;
    bool ended_ = false;
};

}  // namespace

TraceSource trace_from(TableReader reader) {
    const auto table = std::make_shared<TableReader>(std::move(reader));
    return {table->name(), table->columns(), [table] { return table->next() ? &table->row() : nullptr; },
            engine_of(*table, nullptr)};
}

ByteSource trace_bytes(const Scenario& scenario) {
    return [trace = std::make_shared<RunningTrace>(scenario)](std::span<char> buffer) { return trace->read(buffer); };
}

}  // namespace pmsim
