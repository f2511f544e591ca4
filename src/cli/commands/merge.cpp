#include <memory>

#include <fmt/core.h>
#include <sys/resource.h>

#include "pmsim/formats/files.hpp"
#include "pmsim/formats/sweep_merge.hpp"

#include "cli/common_options.hpp"
#include "cli/messages.hpp"
#include "cli/output.hpp"

namespace pmsim::cli {
namespace {

struct MergeArguments {
    std::vector<std::string> files;
    OutputOptions output;
};

/// A job array may leave more shards than the usual allowance of 1,024 open files.
void allow_many_open_files() {
    rlimit limit{};
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

Status merge_files(const MergeArguments& arguments) {
    const std::optional<Format> format = arguments.output.chosen_format();
    allow_many_open_files();
    Output output(arguments.output.path, arguments.files);
    const std::uint64_t bad = merge_shards(arguments.files, format, output.sink());
    output.commit();
    if (bad > 0) warn(std::array{fmt::format("bad input in {} of the combinations; see the error column", bad)});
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
