#pragma once

#include <functional>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <utility>

namespace pmsim {

/// Takes one line for the user.
using MessageSink = std::function<void(const std::string&)>;

/// Shows each warning once, up to a limit, since one that quotes a varied value is new in every run. It leaves out
/// those that `Remarks` counts.
class WarningBudget {
public:
    explicit WarningBudget(MessageSink warn) : warn_(std::move(warn)) {}

    void show(std::span<const std::string> warnings);

    /// For runs that end in no fixed order: any thread may put warnings by, to be shown sorted.
    void put_by(std::span<const std::string> warnings);
    void show_those_put_by();

private:
    MessageSink warn_;
    std::set<std::string> shown_;
    std::mutex mutex_;
    std::set<std::string> waiting_;
};

}  // namespace pmsim
