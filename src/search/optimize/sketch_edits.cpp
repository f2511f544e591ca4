#include <array>
#include <span>

#include "search/optimize/by_hand.hpp"
#include "search/optimize/edits.hpp"

namespace pmsim::search {
namespace {

std::size_t twitches_in(const Sketch& sketch) {
    std::size_t count = 0;
    for (std::size_t index = 0; index < sketch.size(); ++index) count += is_twitch(sketch, index) ? 1 : 0;
    return count;
}

/// Each edit acts at one leg, `at_`, and does nothing where it does not apply.
class SketchEditor {
public:
    SketchEditor(Sketch& sketch, const Palette& palette, Dice& dice)
        : sketch_(sketch), palette_(palette), dice_(dice) {}

    void edit(std::size_t entries_played, Freedom freedom) {
        struct Row {
            std::uint64_t weight;
            void (SketchEditor::*edit)();
        };
        const std::uint64_t free = freedom == Freedom::any_length ? 1 : 0;
        const std::uint64_t human = palette_.is_human ? 1 : 0;
        const auto table = std::to_array<Row>({
            {30, &SketchEditor::change_leg},
            {14, &SketchEditor::change_part},
            {4, &SketchEditor::change_moment},
            {4, &SketchEditor::change_several},
            {3, &SketchEditor::turn_several},
            {12, &SketchEditor::move_boundary},
            {5, &SketchEditor::join},
            {12 * free, &SketchEditor::change_length},
            {3 * free, &SketchEditor::remove},
            {2 * free, &SketchEditor::insert},
            {4 * free, &SketchEditor::change_laps},
            {2, &SketchEditor::peel_lap},
            {20 * human, &SketchEditor::weave_leg},
            {20 * human, &SketchEditor::bend},
            {6 * human, &SketchEditor::scale_turns},
        });
        if (!choose_leg(std::span(sketch_).first(std::min(entries_played, sketch_.size())))) return;
        if (leg().is_frozen()) {
            if (freedom == Freedom::any_length) insert_after_frozen();
            return;
        }
        (this->*(freedom == Freedom::only_simplify ? &SketchEditor::simplify : dice_.pick_weighted(table).edit))();
    }

private:
    /// Half of the time, a long leg is as much more likely as it is longer.
    bool choose_leg(std::span<const Entry> played) {
        const std::uint64_t most = dice_.one_in(2) ? 1 : limits::frames;
        const auto weight = [&](const Entry& entry) {
            return entry.is_leg() && !entry.is_kept ? std::min(entry.count, entry.is_frozen() ? 1 : most) : 0;
        };
        std::uint64_t total = 0;
        for (const Entry& entry : played) total += weight(entry);
        if (total == 0) return false;
        at_ = 0;
        for (std::uint64_t left = dice_.below(total); left >= weight(played[at_]); ++at_) left -= weight(played[at_]);
        return true;
    }

    Entry& leg() { return sketch_[at_]; }
    Sketch::iterator place(std::size_t index) { return sketch_.begin() + static_cast<std::ptrdiff_t>(index); }

    Sketch::iterator next_but_text() {
        return std::find_if(place(at_ + 1), sketch_.end(),
                            [](const Entry& entry) { return entry.kind != Entry::Kind::text; });
    }

    /// Comments and special lines may stand between, but no bracket of a repeat.
    Entry* next_leg() {
        const auto next = next_but_text();
        return next != sketch_.end() && next->is_leg() ? &*next : nullptr;
    }

    /// The leg and some of those after it.
    std::span<Entry> stretch() {
        const std::size_t left = sketch_.size() - at_;
        return std::span(sketch_).subspan(at_, dice_.one_in(2) ? left : 1 + dice_.below(left));
    }

    void split(std::uint64_t frames) { split_leg(sketch_, at_, frames); }

    void change_leg() { edit_controls(leg(), palette_, dice_); }

    void change_part() {
        if (leg().count > 1) {
            const std::uint64_t seam = dice_.pick(leg().passage.seams);
            split(seam > 0 && seam < leg().count && !dice_.one_in(3) ? seam : 1 + dice_.below(leg().count - 1));
            at_ += dice_.below(2);
        }
        change_leg();
    }

    /// Changes a few frames in the middle, after which the leg goes on as before.
    void change_moment() {
        if (leg().count < 3) return;
        const Steering before = leg().steering;
        split(1 + dice_.below(leg().count - 2));
        ++at_;
        split(dice_.size_up_to(leg().count - 1));
        if (before.yaw_step == 0) sketch_[at_ + 1].steering.yaw = before.yaw;
        change_leg();
    }

    /// The same edit on each leg: hopping, say, may pay only if it is kept up.
    void change_several() {
        if (dice_.one_in(4)) at_ = 0;
        const std::span<Entry> entries = stretch();
        const Dice same = dice_;
        for (Entry& entry : entries) {
            if (entry.is_leg() && !entry.is_frozen() && entry.count > 0) edit_controls(entry, palette_, dice_ = same);
        }
    }

    void turn_several() {
        const double degrees = dice_.nudge(45);
        for (Entry& entry : stretch()) {
            if (!entry.is_frozen()) turn(entry.steering, degrees);
        }
    }

    /// It mostly takes the place of some legs that follow too, and ends with their buttons, such as a duck to land.
    void weave_leg() {
        const std::size_t entries = sketch_.size();
        Steering last = leg().steering;
        std::size_t absorbed = 0;
        for (const std::uint64_t most = dice_.below(16); absorbed < most && can_absorb_next(); ++absorbed) {
            const Entry& next = *next_leg();
            last = next.steering;
            leg().move_end(leg().count + next.count);
            leg().passage.to = next.passage.to;
            sketch_.erase(place(static_cast<std::size_t>(&next - sketch_.data())));
        }
        weave(sketch_, at_, palette_, dice_);
        Steering& end = sketch_[at_ + sketch_.size() + absorbed - entries].steering;
        end.buttons.set(Button::duck, last.buttons.has(Button::duck));
        end.actions = last.actions;
        end.actions[AutoAction::lgagst].reset();
    }

    bool can_absorb_next() {
        const Entry* next = next_leg();
        return next != nullptr && !next->is_anchor && !next->is_frozen() && leg().is_resizable();
    }

    /// Turns this leg more and another one less, which leaves the view of those after both as it was.
    void bend() {
        Entry* other = dice_.one_in(2) ? next_leg() : &sketch_[dice_.below(at_ + 1)];
        if (other == nullptr || !other->is_leg() || other->is_frozen() || other->count == 0) return;
        if (other->steering.strafe || leg().steering.strafe) return;
        const double degrees = dice_.nudge(most_turn(leg())) * static_cast<double>(std::min(leg().count, other->count));
        add_turn(leg(), degrees / static_cast<double>(leg().count));
        add_turn(*other, -degrees / static_cast<double>(other->count));
    }

    void scale_turns() {
        const double share = dice_.nudge(1);
        for (Entry& entry : stretch()) {
            if (entry.is_leg() && !entry.is_frozen() && !entry.steering.strafe)
                add_turn(entry, share * entry.steering.yaw_step);
        }
    }

    static void add_turn(Entry& leg, double degrees) {
        leg.steering.yaw_step =
            short_decimal(std::clamp(leg.steering.yaw_step + degrees, -most_turn(leg), most_turn(leg)));
    }

    void move_boundary() {
        Entry* next = next_leg();
        if (next == nullptr || next->count == 0 || !next->is_resizable() || !leg().is_resizable()) return;
        const bool is_sooner = dice_.one_in(2);
        const std::uint64_t room = (is_sooner ? leg().count : next->count) - 1;
        if (room == 0) return;
        const std::uint64_t shift = dice_.size_up_to(room);
        leg().move_end(is_sooner ? leg().count - shift : leg().count + shift);
        next->move_start(is_sooner ? next->count + shift : next->count - shift);
    }

    void join() {
        Entry* next = next_leg();
        if (next == nullptr) return;
        const std::uint64_t frames = leg().count + next->count;
        if (dice_.one_in(2) && !leg().is_anchor && next->is_resizable()) {
            next->move_start(frames);
            sketch_.erase(place(at_));
        } else if (!next->is_anchor && !next->is_frozen() && leg().is_resizable()) {
            leg().move_end(frames);
            leg().passage.to = next->passage.to;
            leg().passage.exit = next->passage.exit;
            sketch_.erase(place(static_cast<std::size_t>(next - sketch_.data())));
        }
    }

    void change_length() {
        if (!leg().is_resizable()) return;
        const std::uint64_t frames = leg().count;
        const bool shortens = frames > 1 && dice_.below(5) < 3;
        leg().move_end(shortens ? frames - dice_.size_up_to(frames / 2) : frames + dice_.size_up_to(frames / 2 + 8));
    }

    void remove() {
        // With a leg after it, neither the sketch nor a repeat is left empty.
        if (!leg().is_anchor && next_leg() != nullptr) sketch_.erase(place(at_));
    }

    void insert() {
        Entry added = sequel_to(leg());
        added.move_end(dice_.size_up_to(64));
        sketch_.insert(place(++at_), added);
        change_leg();
    }

    /// Nothing may come between a press or a load and its wait.
    void insert_after_frozen() {
        const auto next = next_but_text();
        if (next == sketch_.end() || next->hold < Hold::path) insert();
    }

    /// The innermost repeat round the leg, with its brackets. Empty if there is none, or if it holds an anchor.
    std::span<Entry> repeat_around() {
        if (!leg().is_repeated) return {};
        const auto depth_change = [&](std::size_t index) {
            const Entry::Kind kind = sketch_[index].kind;
            return (kind == Entry::Kind::repeat ? 1 : 0) - (kind == Entry::Kind::repeat_end ? 1 : 0);
        };
        std::size_t first = at_;
        std::size_t last = at_;
        for (int depth = 0; depth < 1;) depth += depth_change(--first);
        for (int depth = 0; depth > -1;) depth += depth_change(++last);
        const std::span<Entry> repeat = std::span(sketch_).subspan(first, last - first + 1);
        return std::ranges::any_of(repeat, &Entry::is_anchor) ? std::span<Entry>() : repeat;
    }

    void change_laps() {
        const std::span<Entry> repeat = repeat_around();
        if (repeat.empty()) return;
        std::uint64_t& laps = repeat.front().count;
        laps = laps > 1 && dice_.one_in(2) ? laps - dice_.size_up_to(laps - 1) : laps + dice_.size_up_to(laps);
    }

    /// Writes out the first or the last lap, so that it can differ from the others.
    void peel_lap() {
        const std::span<Entry> repeat = repeat_around();
        if (repeat.empty()) return;
        Sketch lap(repeat.begin() + 1, repeat.end() - 1);
        const auto first = static_cast<std::size_t>(repeat.data() - sketch_.data());
        const std::size_t end = first + repeat.size();
        const bool is_only_lap = --repeat.front().count == 0;
        if (is_only_lap) sketch_.erase(place(first), place(end));
        at_ = is_only_lap || dice_.one_in(2) ? first : end;
        sketch_.insert(place(at_), lap.begin(), lap.end());
        mark_repeats(sketch_);
        at_ += dice_.below(lap.size());
        if (leg().is_leg() && leg().count > 0) change_leg();
    }

    void simplify() {
        Steering& steering = leg().steering;
        switch (dice_.below(10)) {
            case 0: steering.actions.uses[dice_.below(steering.actions.uses.size())].reset(); break;
            case 1: steering.buttons.remove(dice_.pick(palette_.buttons)); break;
            case 2: steering.pitch.reset(); break;
            case 3: steering.upmove = 0; break;
            case 4: hold_keys(steering, 0, 0, palette_); break;
            default: join(); return;
        }
        if (!fault_in(steering.actions).empty()) steering.actions[AutoAction::lgagst].reset();
    }

    Sketch& sketch_;
    const Palette& palette_;
    Dice& dice_;
    std::size_t at_ = 0;
};

}  // namespace

void edit_sketch(Sketch& sketch, std::size_t entries_played, Freedom freedom, const Palette& palette, Dice& dice) {
    SketchEditor editor(sketch, palette, dice);
    const Sketch unedited = palette.is_human ? sketch : Sketch();
    do {
        editor.edit(entries_played, freedom);
    } while (freedom != Freedom::only_simplify && dice.one_in(3));
    if (palette.is_human && twitches_in(sketch) > twitches_in(unedited)) sketch = unedited;
}

}  // namespace pmsim::search
