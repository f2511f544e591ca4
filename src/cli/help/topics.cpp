#include <algorithm>
#include <array>

#include "cli/help/help.hpp"
#include "core/text.hpp"

namespace pmsim::cli {
namespace {

struct Listing {
    std::string_view title;
    std::string_view names;
};

constexpr std::array listings{
    Listing{"Simulate", "example run step view jumps observe"},
    Listing{"Search", "sweep merge solve optimize route reach"},
    Listing{"Check", "validate entities test diff"},
};

}  // namespace

std::vector<Topic> by_topic(std::span<const Subcommand> commands) {
    std::vector<const Subcommand*> rest;
    for (const Subcommand& command : commands) rest.push_back(&command);
    std::vector<Topic> topics;
    for (const Listing& listing : listings) {
        Topic& topic = topics.emplace_back(Topic{std::string(listing.title), {}});
        for (const std::string_view name : split(listing.names, ' ')) {
            const auto found = std::ranges::find(rest, name, &Subcommand::name);
            if (found == rest.end()) continue;
            topic.commands.push_back(*found);
            rest.erase(found);
        }
    }
    topics.push_back({"Other commands", rest});
    return topics;
}

}  // namespace pmsim::cli
