#include "sweep/runner/resume.hpp"

#include <gmock/gmock.h>

#include "support/files.hpp"
#include "sweep/table/sweep_table.hpp"

namespace pmsim {
namespace {

/// Two rows a combination, as the observer gives, with text that needs quoting.
class CutSweep : public testing::TestWithParam<Format> {
protected:
    [[nodiscard]] std::string lines_of(std::uint64_t combination) const {
        LineEncoder encoder(layout_);
        for (const char* method : {"two\nlines", "a \"quote\""})
            encoder.add(grid_, combination, Record{{"method", std::string(method)}}, {"", fingerprint});
        return encoder.take();
    }

    [[nodiscard]] ResumePoint resume(std::string_view bytes) const {
        const auto lines = [this](std::uint64_t combination) { return lines_of(combination); };
        Workers workers(1, 1);
        return find_resume_point(scratch_.write("cut", bytes), {grid_, {2, 2}, layout_, fingerprint, lines, workers});
    }

    [[nodiscard]] std::string header() const { return header_text(layout_); }

private:
    static constexpr std::string_view fingerprint = "s0123456789abcdef";

    test::Scratch scratch_;
    Grid grid_{{{"x", "0.10,1e2,-5"}, {"description", R"(=1,"a,\nb")"}}};
    TableLayout layout_ = sweep_layout(grid_, std::array{std::string("method")}, GetParam());
};

TEST_P(CutSweep, KeepsTheWholeCombinationsBeforeAnyByte) {
    std::string whole = header();
    std::vector<std::uint64_t> ends;
    for (const std::uint64_t combination : {2, 4, 6}) ends.push_back((whole += lines_of(combination)).size());

    for (std::uint64_t cut = 0; cut <= whole.size(); ++cut) {
        const ResumePoint point = resume(whole.substr(0, cut));
        const auto done = static_cast<std::uint64_t>(std::ranges::upper_bound(ends, cut) - ends.begin());
        ASSERT_EQ(point.tally.done, done) << cut;
        // With no whole combination, the header may be kept or written again.
        ASSERT_TRUE(done > 0 ? point.size == ends[done - 1] : point.size == 0 || point.size == header().size()) << cut;
    }
}

INSTANTIATE_TEST_SUITE_P(Formats, CutSweep, testing::Values(Format::csv, Format::jsonl));

}  // namespace
}  // namespace pmsim
