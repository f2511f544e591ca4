#pragma once

#include "search/optimize/edits.hpp"
#include "search/optimize/trial.hpp"

namespace pmsim::search {

using CandidatePointer = std::shared_ptr<const Candidate>;

/// What one evaluation starts from.
struct Assignment {
    CandidatePointer parent;
    std::size_t walker = 0;
    Freedom freedom = Freedom::any_length;
};

/// Decides which sketches are edited next and which are kept. Evaluations are numbered from 0, and reported in order.
class Strategy {
public:
    virtual ~Strategy() = default;

    /// How many evaluations are assigned before the first is reported, and so how many can run at once.
    [[nodiscard]] virtual std::size_t lead() const = 0;
    [[nodiscard]] virtual Assignment assign(std::uint64_t evaluation) = 0;
    /// True if the same edit is worth making again.
    virtual bool report(const Assignment& assignment, const CandidatePointer& result) = 0;
    [[nodiscard]] virtual const Candidate& best() const = 0;
};

std::unique_ptr<Strategy> make_greedy(CandidatePointer first);
std::unique_ptr<Strategy> make_population(CandidatePointer first, std::uint64_t evaluations);

}  // namespace pmsim::search
