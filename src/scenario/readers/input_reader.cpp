#include "input/segment_plan.hpp"
#include "scenario/readers/readers.hpp"

namespace pmsim {

const Settings& input_keys() {
    static const Settings keys = merged({
        {
            {.name = "usercmds",
             .kind = Setting::Kind::list,
             .help = "Segments of input, played in order",
             .members = segment_keys},
            {"hltas", Setting::Kind::file, "In place of `usercmds`: a script to play"},
            {.name = "line",
             .kind = Setting::Kind::dictionary,
             .help = "Changes to the script's frame bulks, each under the number of its line in the file",
             .members = line_keys},
        },
        key_event_keys(),
    });
    return keys;
}

void note_replaced_start(const ReplacedStart& replaced, const std::string& place, InputPart& part) {
    for (const auto& [is_replaced, key] : {std::pair{replaced.pitch, "player.pitch"},
                                           {replaced.yaw, "player.yaw"},
                                           {replaced.origin, "player.origin"},
                                           {replaced.origin, "player.feet"},
                                           {replaced.origin, "player.start"},
                                           {replaced.velocity, "player.velocity"}}) {
        if (is_replaced) part.replaced_keys.emplace_back(key, place);
    }
}

InputPart read_input(const Node& root) {
    const std::optional<Node> usercmds = root.find("usercmds");
    const std::optional<Node> hltas = root.find("hltas");
    const int sources = (usercmds ? 1 : 0) + (hltas ? 1 : 0) + (root.has("inputs") ? 1 : 0);
    if (sources > 1) root.fail("expected only one of usercmds, hltas and inputs; --set KEY=null removes one");
    if (!hltas && root.has("line"))
        root.at("line").fail("expected a script beside it; a segment's path is usercmds.N, from 0");
    for (const Setting& key : key_event_keys()) {
        if (!root.has("inputs") && root.has(key.name))
            root.warn(std::string(key.name) + " has no effect without inputs");
    }

    Columns columns(common_columns().begin(), common_columns().end());
    columns.insert(columns.end(), root.engine().columns.begin(), root.engine().columns.end());
    InputPart part;
    if (usercmds) part = read_segments(*usercmds, columns);
    if (hltas) part = read_script(*hltas, root.find("line"));
    if (root.has("inputs")) part = read_key_events(root);
    if (sources == 0) part.plan = std::make_shared<SegmentPlan>(std::vector<SegmentStep>{});
    part.is_given = sources > 0;
    part.columns.insert(part.columns.begin(), columns.begin(), columns.end());
    return part;
}

}  // namespace pmsim
