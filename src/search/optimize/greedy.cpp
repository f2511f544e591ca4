#include <utility>

#include "search/optimize/strategy.hpp"

namespace pmsim::search {
namespace {

class Greedy final : public Strategy {
public:
    explicit Greedy(CandidatePointer first) : best_(std::move(first)) {}

    [[nodiscard]] std::size_t lead() const override { return 1; }
    [[nodiscard]] Assignment assign(std::uint64_t /*evaluation*/) override { return {best_, 0, Freedom::same_length}; }
    [[nodiscard]] const Candidate& best() const override { return *best_; }

    bool report(const Assignment& /*assignment*/, const CandidatePointer& result) override {
        if (result->ending.score < best_->ending.score) best_ = result;
        return false;
    }

private:
    CandidatePointer best_;
};

}  // namespace

std::unique_ptr<Strategy> make_greedy(CandidatePointer first) { return std::make_unique<Greedy>(std::move(first)); }

}  // namespace pmsim::search
