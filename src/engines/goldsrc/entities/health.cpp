#include "engines/goldsrc/entities/health.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/text.hpp"

namespace pmsim::goldsrc {
namespace {

constexpr float full_health = 100;
constexpr int first_ticking_kind = 15;

std::uint8_t& ticks_of(Vitals& vitals, std::uint32_t kind) {
    return vitals.ticks[std::countr_zero(kind) - first_ticking_kind];
}

void linger(Vitals& vitals, std::uint32_t kinds) {
    vitals.lingering |= kinds;
    for (std::size_t i = 0; i < vitals.ticks.size(); ++i) {
        if ((kinds >> (first_ticking_kind + i) & 1) != 0) vitals.ticks[i] = 0;
    }
}

void knock_back(Scene& scene, const Box& source, float points) {
    Player& player = scene.player;
    const Vec3 toward = unit_or_up(unit_or_up(centre_of(source) - Vec3{0, 0, 10} - centre_of(scene.player_box())));
    player.velocity -= toward * std::min(points * (player.ducked ? 10.0F : 5.0F), 1000.0F);
}

void tell_health(const Scene& scene, float before) {
    scene.tell([&] { return "health goes from " + to_text(before) + " to " + to_text(scene.player.health); });
}

void drown(Scene& scene) {
    Vitals& vitals = scene.server.vitals;
    vitals.lingering &= ~damage_kind::recovery;
    ticks_of(vitals, damage_kind::recovery) = 0;
    if (vitals.air >= scene.now) {
        vitals.lingering &= ~damage_kind::drowning;
    } else if (vitals.next_bite < scene.now) {
        vitals.bite = std::min(vitals.bite + 1, 5.0F);
        damage(scene, vitals.bite, damage_kind::drowning);
        vitals.owed += vitals.bite;
        vitals.next_bite = scene.now + 1;
        scene.note("drowning");
    }
}

void draw_breath(Scene& scene) {
    Vitals& vitals = scene.server.vitals;
    vitals.air = scene.now + 12;
    vitals.bite = 2;
    if (vitals.owed <= 0) return;
    linger(vitals, damage_kind::recovery);
    vitals.lingering &= ~damage_kind::drowning;
}

void burn(Scene& scene) {
    Vitals& vitals = scene.server.vitals;
    const auto level = static_cast<float>(scene.player.water_level);
    if (scene.player.liquid == Contents::lava && vitals.respite < scene.now) {
        damage(scene, 10 * level);
        scene.note("lava");
    } else if (scene.player.liquid == Contents::slime) {
        vitals.respite = scene.now + 1;
        damage(scene, 4 * level, damage_kind::acid);
        scene.note("slime");
    }
    if (!vitals.was_wet) vitals.respite = 0;
}

/// Returns for how many more ticks the kind lingers after its first.
std::uint8_t take_effect(Scene& scene, std::uint32_t kind) {
    if (kind == damage_kind::poison) {
        // The player is its source, so the knock-back is straight up.
        const Box self = scene.player_box();
        damage(scene, 2, 0, &self);
        scene.note("poison");
        return 5;
    }
    if (kind != damage_kind::recovery) return 2;
    float& owed = scene.server.vitals.owed;
    const float given = std::min(owed, 10.0F);
    heal(scene, given);
    owed -= given;
    return 4;
}

}  // namespace

void damage(Scene& scene, float amount, std::uint32_t kinds, const Box* source) {
    Player& player = scene.player;
    if (is_dead(player)) return;
    const float points = std::trunc(amount);
    if (source != nullptr && player.mode == Mode::walk) knock_back(scene, *source, points);
    // A negative amount heals without limit.
    player.health -= points;
    if (points != 0) {
        scene.events.add(points > 0 ? Event::hurt : Event::heal);
        tell_health(scene, player.health + points);
    }
    if (player.health <= 0) {
        player.mode = Mode::dead;
        player.grounded = false;
        player.gibbed =
            (kinds & damage_kind::always_gibs) != 0 || (player.health < -40 && (kinds & damage_kind::never_gibs) == 0);
        scene.events.add(Event::death);
    }
    player.punch.x = -2;
    linger(scene.server.vitals, kinds);
}

void heal(Scene& scene, float amount) {
    Player& player = scene.player;
    const float before = player.health;
    if (is_dead(player) || before >= full_health || amount <= 0) return;
    player.health = std::min(before + amount, full_health);
    scene.events.add(Event::heal);
    tell_health(scene, before);
}

void fling(Scene& scene, const Entity& mover, float amount) {
    damage(scene, amount, 0, &mover.box);
    scene.player.velocity = unit_or_up(scene.player.origin - mover.aim_point()) * amount;
}

void breathe(Scene& scene) {
    const Player& player = scene.player;
    if (player.health < 0) return;
    if (player.water_level < 3) {
        draw_breath(scene);
    } else {
        drown(scene);
    }
    if (player.water_level > 0) burn(scene);
    scene.server.vitals.was_wet = player.water_level > 0;
}

void run_slow_tick(Scene& scene) {
    Vitals& vitals = scene.server.vitals;
    if (vitals.lingering < damage_kind::drowning || std::abs(scene.now - vitals.last_tick) < 2) return;
    vitals.last_tick = scene.now;
    for (std::size_t i = 0; i < vitals.ticks.size(); ++i) {
        const std::uint32_t kind = 1U << (first_ticking_kind + i);
        if ((vitals.lingering & kind) == 0) continue;
        const std::uint8_t duration = take_effect(scene, kind);
        if (vitals.ticks[i] == 0) {
            vitals.ticks[i] = duration;
        } else if (--vitals.ticks[i] == 0) {
            vitals.lingering &= ~kind;
        }
    }
}

}  // namespace pmsim::goldsrc
