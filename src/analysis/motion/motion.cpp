#include "analysis/motion/motion.hpp"

#include <algorithm>
#include <bit>
#include <memory>
#include <utility>

#include <fmt/format.h>

#include "pmsim/core/error.hpp"
#include "pmsim/sim/run.hpp"

#include "analysis/diff/convention.hpp"
#include "analysis/diff/trace_facts.hpp"
#include "analysis/diff/trace_source.hpp"
#include "analysis/motion/stage.hpp"
#include "analysis/motion/table_rows.hpp"
#include "core/text.hpp"
#include "math/arithmetic.hpp"
#include "world/world.hpp"

namespace pmsim {
namespace {

bool sets_key(const std::vector<Override>& settings, std::string_view path) {
    return std::ranges::any_of(settings,
                               [&](const Override& change) { return equal_ignoring_case(change.path, path); });
}

void require_rate(const std::string& file, const std::vector<Override>& settings) {
    if (sets_key(settings, "frametime") || sets_key(settings, "fps_max") || sets_key(settings, "tickrate")) return;
    throw Error(file + ": it has no times; expected the length of its frames, such as --set frametime=0.01");
}

double gravity_in(const Scenario& stage) { return length(widen(stage.engine->start(stage.setup)->gravity())); }

/// Of the engines that a trace's columns leave open, the first.
const EngineInfo& likely_engine(const TableReader& table) {
    for (const EngineInfo& engine : engines()) {
        if (const EngineInfo* found = engine_of(table, &engine)) return *found;
    }
    return engines().front();
}

}  // namespace

Motion::Motion(TableReader table, const std::vector<Override>& settings, const Convention& convention,
               Velocities velocities)
    : name_(table.name()),
      stage_(stage_for(likely_engine(table), table.name(), settings)),
      gravity_(gravity_in(stage_)),
      velocities_(velocities) {
    const TraceSource trace = trace_from(std::move(table));
    const motion::TableRows rows(in_our_terms(trace, convention), stage_, convention.is_at_feet);
    given_ = rows.given();
    given_.engine = trace.engine != nullptr || sets_key(settings, "engine");
    if (!rows.has_clock()) require_rate(trace.name, settings);
    read_ = rows;
}

Motion::Motion(Recording recording, const std::string& file, const std::vector<Override>& settings)
    : name_(display_name(file)), stage_(stage_for(recording, file, settings)), gravity_(gravity_in(stage_)) {
    const bool has_state = recording.kind != Recording::Kind::ground_truth;
    const bool has_commands = !recording.steps.empty();
    given_ = {.engine = has_state || sets_key(settings, "engine"),
              .velocity = true,
              .ground = has_state,
              .ducking = has_state,
              .yaw = has_commands,
              .moves = has_commands,
              .buttons = has_commands};
    if (!has_state) require_rate(display_name(file), settings);
    const double frame_seconds = stage_.setup.timing.length_ms / 1000;
    const auto kept = std::make_shared<const Recording>(std::move(recording));
    read_ = [kept, rows = RecordedRows(*kept), has_state, frame_seconds](Frame& frame) mutable {
        if (!rows(frame)) return false;
        if (!has_state) frame.time = static_cast<double>(frame.number) * frame_seconds;
        return true;
    };
}

bool Motion::has_world() const { return !stage_.setup.world->solids.empty() || stage_.setup.world->terrain; }

std::vector<std::string> Motion::guesses() const {
    std::vector<std::string> list;
    if (!given_.engine)
        list.push_back(fmt::format("the engine is taken for {}, which --set engine changes", stage_.engine->name));
    if (!given_.velocity || !given_.ground) {
        const std::string_view what =
            given_.ground ? "the velocity is" : (given_.velocity ? "the ground is" : "the velocity and the ground are");
        list.push_back(fmt::format("{} worked out from the positions", what));
    }
    return list;
}

void Motion::read_ahead() {
    constexpr std::size_t rows_ahead = 3;
    while (read_ && rows_.size() <= present_ + rows_ahead) {
        if (!read_(rows_.emplace_back())) {
            rows_.pop_back();
            read_ = nullptr;
        }
        // A row's teleport is known once the row after it is.
        const std::size_t known = rows_.size() - (read_ ? 1 : 0);
        if (given_.events || known < 2) continue;
        if (motion::is_teleport(known > 2 ? &rows_[known - 3] : nullptr, rows_[known - 2], rows_[known - 1],
                                read_ ? &rows_.back() : nullptr))
            rows_[known - 1].events.add(Event::teleport);
    }
}

const Frame* Motion::next() {
    if (std::exchange(has_begun_, true)) ++present_;
    for (; present_ > 1; --present_) rows_.pop_front();
    read_ahead();
    if (present_ >= rows_.size()) return nullptr;
    Frame& row = rows_[present_];
    const motion::Neighbours rows{neighbour(-1), &row, neighbour(1), neighbour(2)};
    if (!given_.ground) {
        if (rows.before != nullptr && rows.before->on_ground)
            flight_gravity_ = std::min(gravity_, motion::gravity_after_leap(rows).value_or(gravity_));
        row.on_ground = motion::is_on_ground(rows, flight_gravity_);
    }
    if (velocities_ == Velocities::of_step) refuse_if_misread(rows);
    if (!given_.velocity)
        row.velocity = velocities_ == Velocities::of_step ? motion::velocity_of_step(rows, flight_gravity_)
                                                          : motion::velocity_at_row(rows);
    if (!given_.events && rows.before != nullptr)
        row.events.add(motion::take_off_in(*rows.before, row, given_.buttons));
    return &row;
}

void Motion::refuse_if_misread(const motion::Neighbours& rows) {
    const auto refuse = [&](std::string_view fault) {
        throw Error(fmt::format("{}: at time {}: {}", name_, to_text(rows.row->time), fault));
    };
    if (!given_.ground) {
        constexpr int most_jitters = 7;
        recent_jitters_ = recent_jitters_ << 1U | (motion::jitters(rows, gravity_) ? 1U : 0U);
        if (std::popcount(recent_jitters_) > most_jitters)
            refuse(
                "the heights are too uneven to tell the ground from the air; expected a column onground, or a row for "
                "each frame with all the digits of z and time");
    }
    if (!given_.engine && given_.velocity && given_.ground && rows.before != nullptr &&
        motion::shows_origin_at_feet(*rows.before, *rows.row))
        refuse(
            "ducking in the air moves the origin, which it does not in GoldSrc; name the engine, as with --set "
            "engine=css");
}

const Frame* Motion::neighbour(int offset) const {
    const std::size_t place = present_ + static_cast<std::size_t>(offset);
    return place < rows_.size() ? &rows_[place] : nullptr;
}

}  // namespace pmsim
