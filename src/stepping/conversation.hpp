#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "pmsim/formats/trace_writer.hpp"

#include "stepping/session.hpp"

namespace pmsim {

/// A session that is driven by lines of JSON, as in `pmsim step`. Each answer is one whole call of the sink.
class Conversation {
public:
    static constexpr std::size_t longest_request = std::size_t{16} << 20;

    /// Writes the first row. The scenario must be one that works out the `columns`.
    Conversation(const Scenario& scenario, const Columns& columns, const ByteSink& sink);

    /// Writes a row or an error, and returns the request's warnings. Of a line that is too long, any part that is past
    /// the limit will do.
    std::vector<std::string> answer(std::string_view request, const InterruptCheck& check = {});

private:
    std::vector<std::string> carry_out(const Json& request, const InterruptCheck& check);
    void write_row();

    Session session_;
    ByteSink sink_;
    TraceWriter rows_;
};

}  // namespace pmsim
