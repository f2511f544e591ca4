#include "pmsim/formats/table_writer.hpp"

#include "core/text.hpp"
#include "math/arithmetic.hpp"
#include "scenario/readers/readers.hpp"

namespace pmsim {
namespace {

const Settings& player_keys() {
    using enum Setting::Kind;
    static const Settings keys = merged({
        {
            {"origin", vector, "The engine's own origin: the box's centre in GoldSrc, the feet in the others"},
            {"feet", vector, "In place of `origin`: the point that the player stands on, in any engine"},
            {"start", other,
             "In place of `origin`: a map's start position or destination, by its name or by the number that "
             "`validate` "
             "gives it"},
            {"velocity", vector, "The starting velocity"},
            {"pitch", number, "The pitch held until a segment sets one; positive looks down", 0},
            {"yaw", number, "The yaw held until a segment sets one; at a map's start, the default is that start's", 0},
            {"ducked", flag, "Starts ducked", 0},
            {"health", number, "0 or less is dead; default 100, or in `tf2` the class's"},
        },
        of_every_engine(&EngineInfo::player_keys),
    });
    return keys;
}

void read_timing(const Node& root, SetupPart& part) {
    FrameRate rate;
    std::optional<Node> given;
    for (const auto& [key, member] : {std::pair{"frametime", &FrameRate::frametime},
                                      {"fps_max", &FrameRate::fps_max},
                                      {"tickrate", &FrameRate::tickrate}}) {
        const std::optional<Node> node = root.find(key);
        if (!node) continue;
        const double value = node->number();
        if (member == &FrameRate::fps_max && !node->is_honoured(Feature::fps_max, key)) continue;
        if (given) node->fail("expected at most one of frametime, fps_max and tickrate");
        rate.*member = value;
        given = node;
        part.rate_key = key;
        // Where each command carries its own length, the server's ticks do not cut the movement up.
        if (member == &FrameRate::tickrate && root.engine().has(Feature::timed_commands)) {
            node->warn(
                "in GoldSrc it is the player's frame rate that counts, not the server's, and tickrate sets "
                "that; write fps_max or frametime");
        }
    }
    part.setup.timing = given.value_or(root).blame([&] { return root.engine().timing(rate, part.setup.own); });
}

StartChoice start_choice(const Node& start) {
    static constexpr Setting number{.kind = Setting::Kind::whole, .range = Range::from(1)};
    if (start.is_text()) return {start.text()};
    return {std::to_string(start.as(number).count()), true};
}

void read_player(const Node& node, SetupPart& part) {
    PlayerStart& player = part.setup.player;
    player.own = read_engine_keys(node, &EngineInfo::player_keys, "player.");
    if (const auto origin = node.find("origin")) player.origin = narrow(origin->vector());
    if (const auto feet = node.find("feet")) part.feet = feet->vector();
    part.has_origin = node.has("origin");
    part.has_yaw = node.has("yaw");
    if (part.has_origin && part.feet) node.fail("expected origin or feet, not both");
    if (const auto start = node.find("start")) {
        if (part.has_origin || part.feet) node.fail("expected only one of origin, feet and start");
        part.start = start_choice(*start);
    }
    if (const auto velocity = node.find("velocity")) player.velocity = narrow(velocity->vector());
    if (const auto pitch = node.find("pitch")) player.view.pitch = pitch->single();
    if (const auto yaw = node.find("yaw")) player.view.yaw = yaw->single();
    if (const auto ducked = node.find("ducked")) player.ducked = ducked->flag();
    if (const auto name = node.find("targetname")) player.name = name->text();
}

}  // namespace

const Settings& header_keys() {
    using enum Setting::Kind;
    static const std::vector<std::string_view> engine_names = names_of(engines());
    static const Settings keys{
        {"$schema", text, "Where an editor finds the JSON Schema; pmsim ignores it"},
        {"version", whole, "The version of the scenario format", format_version, Range::from(1, format_version)},
        {.name = "engine",
         .kind = choice,
         .help = "Whose movement rules to use",
         .initial = 0,
         .choices = engine_names},
    };
    return keys;
}

void check_version(const Node& version) {
    if (version.number() != format_version)
        version.expected(std::to_string(format_version) + ", the format that this release reads");
}

const EngineInfo* read_header(const Node& root) {
    if (const auto version = root.find("version")) check_version(*version);
    const std::optional<Node> engine = root.find("engine");
    return &engines()[engine ? engine->choice() : 0];
}

const Settings& setup_keys() {
    using enum Setting::Kind;
    static const Settings keys = merged({
        {
            {"description", text, "What the scenario shows"},
            {.name = "frametime", .help = "The length of a frame in seconds", .range = Range::above(0)},
            {.name = "fps_max", .help = "Frames a second", .range = Range::above(0)},
            {.name = "tickrate", .help = "Ticks a second", .range = Range::above(0)},
            {.name = "cvars",
             .kind = object,
             .help = "The engine's variables, by the game's names",
             .members = cvar_keys},
            {.name = "player", .kind = object, .help = "The player at the start", .members = player_keys},
        },
        of_every_engine(&EngineInfo::scenario_keys),
    });
    return keys;
}

SetupPart read_setup(const Node& root) {
    SetupPart part;
    if (const auto description = root.find("description")) part.description = description->text();
    part.setup.own = read_engine_keys(root, &EngineInfo::scenario_keys, "");
    read_timing(root, part);
    if (const auto cvars = root.find("cvars")) part.setup.cvars = read_cvars(*cvars);
    const std::optional<Node> player = root.find("player");
    if (player) read_player(*player, part);
    const std::optional<Node> health = player ? player->find("health") : std::nullopt;
    part.setup.player.health = health ? health->single() : root.engine().full_health(part.setup.player.own);
    return part;
}

}  // namespace pmsim
