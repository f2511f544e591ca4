#include <memory>

#include "cli/common_options.hpp"
#include "cli/help/reference_page.hpp"
#include "formats/output/output.hpp"
#include "scenario/schema/json_schema.hpp"

namespace pmsim::cli {

Subcommand schema_command() {
    struct Arguments {
        OutputOptions output;
        bool markdown = false;
    };
    const auto arguments = std::make_shared<Arguments>();
    return {
        "schema",
        "Print the JSON Schema of a scenario, for an editor's completion and help",
        "pmsim schema -o pmsim.schema.json",
        {
            arguments->output.path_option(),
            {"--markdown", "", "Print every key, cvar, column and event as a page to read", &arguments->markdown},
        },
        [arguments] {
            Output output(arguments->output.path);
            output.write(arguments->markdown ? reference_page() : scenario_schema());
            output.commit();
            return Status::success;
        },
    };
}

}  // namespace pmsim::cli
