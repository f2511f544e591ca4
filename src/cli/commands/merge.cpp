#include "sweep/merge/merge.hpp"

#include <memory>

#include "cli/common_options.hpp"
#include "cli/messages.hpp"
#include "formats/output/output.hpp"
#include "formats/text/files.hpp"

namespace pmsim::cli {
namespace {

struct MergeArguments {
    std::vector<std::string> files;
    OutputOptions output;
};

Status merge_files(const MergeArguments& arguments) {
    const std::optional<Format> format = arguments.output.chosen_format();
    Output output(arguments.output.path, arguments.files);
    const std::vector<std::string> warnings = merge_shards(arguments.files, format, output.sink());
    output.commit();
    warn(warnings);
    return Status::success;
}

}  // namespace

Subcommand merge_command() {
    const auto arguments = std::make_shared<MergeArguments>();
    Option format = arguments->output.format_option();
    format.help = "Default: the extension of -o, else that of the shards";
    return {
        "merge",
        "Join a sweep's shards into the file that one sweep would have written",
        "pmsim merge shard-*.csv -o sweep.csv",
        {
            {"FILE", "", "The shards, in any order", &arguments->files, true},
            arguments->output.path_option(),
            format,
        },
        [arguments] { return merge_files(*arguments); },
    };
}

}  // namespace pmsim::cli
