#include <array>
#include <memory>
#include <string>

#include "analysis/site_columns.hpp"
#include "cli/common_options.hpp"
#include "formats/output/output.hpp"
#include "formats/table/result_writer.hpp"
#include "scenario/map/map.hpp"

namespace pmsim::cli {
namespace {

struct EntitiesArguments {
    std::string map;
    OutputOptions output;
};

Status list_entities(const EntitiesArguments& arguments) {
    const Format format = arguments.output.format();
    const std::vector<Site> sites = load_sites(arguments.map);
    Output output(arguments.output.path, std::array{arguments.map});
    ResultWriter table(output.sink(), format, "entities", site_columns());
    for (const Site& site : sites) table.write(site);
    table.finish();
    output.commit();
    return Status::success;
}

}  // namespace

Subcommand entities_command() {
    const auto arguments = std::make_shared<EntitiesArguments>();
    return {
        "entities",
        "List a map's entities, with their names, positions and roles in the simulation",
        "pmsim entities scenarios/maps/course.map -o entities.csv",
        {
            {"MAP", "", "A .bsp or a .map", &arguments->map, true},
            arguments->output.path_option(),
            arguments->output.format_option(),
        },
        [arguments] { return list_entities(*arguments); },
    };
}

}  // namespace pmsim::cli
