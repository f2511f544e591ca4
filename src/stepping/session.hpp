#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "pmsim/sim/run.hpp"

#include "core/interrupt_check.hpp"
#include "scenario/given_segment.hpp"
#include "stepping/history.hpp"

namespace pmsim {

/// One player, whom a caller drives a segment at a time. Whatever throws leaves it as it was. A copy goes on by itself.
class Session {
public:
    /// Plays the scenario's own input.
    explicit Session(Scenario scenario, const InterruptCheck& check = {});

    /// Its events are those of all the last segment's frames.
    [[nodiscard]] Frame row() const;
    [[nodiscard]] bool has_stopped() const { return run_.has_stopped(); }

    /// Plays one item of `usercmds`, which messages call `name`, and returns its warnings.
    std::vector<std::string> play(const Json& segment, const std::string& name, const InterruptCheck& check = {});
    /// The same for its text.
    std::vector<std::string> play_text(std::string_view segment, const std::string& name, const InterruptCheck& check);

    /// Replaces whatever was saved under that name.
    void save(const std::string& name);
    void restore(const std::string& name);
    /// Goes back to where the scenario's own input ended. What was saved stays.
    void reset() { go_to(*start_); }

private:
    struct Saved {
        Snapshot snapshot;
        Events events;
        History history;
    };

    [[nodiscard]] std::shared_ptr<const Saved> saved() const;
    void go_to(const Saved& saved);
    [[nodiscard]] bool lacks_past_for(const GivenSegment& segment);
    [[nodiscard]] Run replayed_for(const GivenSegment& segment, const InterruptCheck& check);
    [[nodiscard]] std::uint32_t line_after(std::size_t segments) const;

    std::shared_ptr<const Scenario> scenario_;
    std::uint32_t last_own_line_;
    Run run_;
    Events events_;
    History history_;
    Snapshot before_segment_;
    std::shared_ptr<const Saved> start_;
    std::map<std::string, std::shared_ptr<const Saved>, std::less<>> saves_;
};

}  // namespace pmsim
