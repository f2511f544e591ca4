#include <fmt/format.h>

#include "core/bound_settings.hpp"
#include "formats/network/delta_list.hpp"
#include "scenario/network/network.hpp"
#include "scenario/readers/readers.hpp"

namespace pmsim {
namespace {

enum class Quantisation : std::uint8_t { none, shorts, delta };
constexpr std::array<std::string_view, 3> quantisation_names{"none", "shorts", "delta"};
constexpr std::array<std::string_view, 2> acceleration_names{"gravity", "measured"};

/// The numbers whose default is a number.
const BoundSettings<Network, double>& network_numbers() {
    static const BoundSettings<Network, double> fields = [] {
        const Network defaults;
        const auto field = [&](double Network::* member, std::string_view name, std::string_view help,
                               Range range = Range::from(0)) {
            return BoundSetting<Network, double>{member, {name, Setting::Kind::number, help, defaults.*member, range}};
        };
        return BoundSettings<Network, double>{
            field(&Network::snapshot_rate, "snapshot_rate", "Snapshots a second; an interval is 1 over this",
                  Range::above(0)),
            field(&Network::render_rate, "render_rate", "Frames that the client draws in a second", Range::above(0)),
            field(&Network::mass, "mass", "The player's, for the method `force`", Range::above(0)),
            field(&Network::header_bytes, "header_bytes", "Added to each snapshot's size"),
            field(&Network::latency, "latency", "The least delay one way, in seconds"),
            field(&Network::jitter, "jitter", "The most that is added to the delay"),
            field(&Network::loss, "loss", "The chance that a packet is lost", Range::from(0, 1)),
            field(&Network::reorder, "reorder", "The chance that a packet is held back", Range::from(0, 1)),
            field(&Network::max_extrapolation, "max_extrapolation", "Seconds after which dead reckoning freezes"),
            field(&Network::warmup, "warmup", "The summary leaves out render frames before this time"),
        };
    }();
    return fields;
}

/// The numbers whose default follows the snapshot rate or the engine.
const BoundSettings<Network, std::optional<double>>& network_options() {
    const auto setting = [](std::string_view name, std::string_view help, Range range = Range::from(0)) {
        return Setting{.name = name, .help = help, .range = range};
    };
    static const BoundSettings<Network, std::optional<double>> fields{
        {&Network::reorder_delay,
         setting("reorder_delay", "Added to a packet that is held back; default 1.5 intervals")},
        {&Network::interp_delay,
         setting("interp_delay", "How far `buffered` and `hermite` draw behind; default 2 intervals")},
        {&Network::blend_time, setting("blend_time", "How long `+blend` takes; default 1 interval", Range::above(0))},
        {&Network::turtle_after, setting("turtle_after", "Silence that shows as lag; default 2 intervals")},
        {&Network::snap_threshold,
         setting("snap_threshold", "The size that a snap must exceed to count; default 1, or 1/32 in metres")},
    };
    return fields;
}

const Settings& outage_keys() {
    static const Settings keys{
        {.name = "start", .help = "When the link goes down", .range = Range::from(0)},
        {.name = "seconds", .help = "For how long", .range = Range::from(0)},
    };
    return keys;
}

const Settings& network_members() {
    using enum Setting::Kind;
    static const std::string methods_help = fmt::format("A list of ways to draw; default `{}`", default_methods);
    static const Settings keys = merged({
        settings_of(network_numbers()),
        settings_of(network_options()),
        {
            {"quantisation", choice, "How a snapshot's numbers are cut down", 0, {}, quantisation_names},
            {"delta_file", file, "A `delta.lst` for the quantisation `delta`; default Half-Life's figures"},
            {"delta_struct", text, "Which of its structures to use; default `entity_state_player_t`"},
            {"acceleration", choice, "What a snapshot gives as the acceleration", 0, {}, acceleration_names},
            {.name = "outages", .kind = list, .help = "Times when every packet is lost", .members = outage_keys},
            {"seed", whole, "Decides the jitter, loss and reordering", 1, Range::from(0, 0x1p53)},
            {"methods", other, methods_help},
        },
    });
    return keys;
}

SnapshotLayout read_snapshot_layout(const Node& network) {
    const std::optional<Node> choice = network.find("quantisation");
    const auto quantisation = choice ? static_cast<Quantisation>(choice->choice()) : Quantisation::none;
    const std::optional<Node> structure = network.find("delta_struct");
    const std::string_view name = structure ? structure->text() : player_structure;

    const std::optional<Node> file = network.find("delta_file");
    const std::string path = file ? file->file().string() : "";
    const auto load = [&] { return load_delta_list(path); };
    const auto loaded =
        file ? file->blame([&] { return network.reading().files.get("delta " + path, load); }) : nullptr;

    if (quantisation != Quantisation::delta) {
        if (file || structure)
            network.warn(fmt::format("network.{} has no effect unless the quantisation is delta",
                                     file ? "delta_file" : "delta_struct"));
        return quantisation == Quantisation::shorts ? shorts_layout() : SnapshotLayout{};
    }
    try {
        return delta_layout(loaded ? *loaded : half_life_structures(), name);
    } catch (const Error& error) {
        if (file) file->fail(fmt::format("{}: {}", display_name(path), error.what()));
        structure.value_or(network).fail(error.what());
    }
}

/// One text may hold several, as on the command line.
std::vector<Method> read_methods(const Node& list) {
    std::vector<Method> methods;
    for (const Node& item : list.is_text() ? std::vector{list} : list.items())
        std::ranges::move(item.blame([&] { return parse_methods(item.text()); }), std::back_inserter(methods));
    if (methods.empty()) list.expected("at least one method");
    return methods;
}

}  // namespace

const Settings& network_keys() {
    static const Settings keys{{.name = "network",
                                .kind = Setting::Kind::object,
                                .help = "The snapshots, link and client that `pmsim observe` simulates",
                                .members = network_members}};
    return keys;
}

std::shared_ptr<const Network> read_network(const Node& root) {
    auto network = std::make_shared<Network>();
    const std::optional<Node> node = root.find("network");
    if (!node) return network;
    const auto read_numbers = [&](const auto& fields) {
        for (const auto& field : fields) {
            if (const auto given = node->find(field.setting.name)) (*network).*field.member = given->number();
        }
    };
    read_numbers(network_numbers());
    read_numbers(network_options());
    network->layout = read_snapshot_layout(*node);
    if (const auto kind = node->find("acceleration"))
        network->acceleration = static_cast<Network::Acceleration>(kind->choice());
    if (const auto outages = node->find("outages")) {
        for (const Node& outage : outages->items())
            network->outages.push_back({outage.at("start").number(), outage.at("seconds").number()});
    }
    if (const auto seed = node->find("seed")) network->seed = seed->count();
    if (const auto methods = node->find("methods")) network->methods = read_methods(*methods);
    return network;
}

}  // namespace pmsim
