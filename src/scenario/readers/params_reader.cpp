#include <limits>

#include "scenario/readers/readers.hpp"

namespace pmsim {

const Settings& params_keys() {
    static const Settings keys{
        {"params", Setting::Kind::dictionary,
         "Named numbers. Any number in the scenario may be a string, an expression over them"},
    };
    return keys;
}

std::vector<Param> read_params(const Node& root) {
    const std::optional<Node> object = root.find("params");
    if (!object) return {};
    constexpr Setting any_number{.range = {std::numeric_limits<double>::lowest(), std::numeric_limits<double>::max()}};
    const auto members = object->members();
    std::vector<std::optional<double>> values(members.size());
    std::size_t depth = 0;

    // A param may use others, in any order, so each is worked out when it is first asked for.
    Reading& reading = root.reading();
    for (const auto& [name, node] : members) reading.param_names.push_back(name);
    reading.param_value = [&](std::size_t index) {
        if (!values[index]) {
            const Node& node = members[index].second;
            if (++depth > limits::nesting)
                node.fail("the param depends on itself, or on a chain of others past the limit of " +
                          std::to_string(limits::nesting));
            values[index] = node.as(any_number).number();
            --depth;
        }
        return *values[index];
    };

    std::vector<Param> params;
    params.reserve(members.size());
    for (const auto& [name, node] : members) params.push_back({std::string(name), reading.param_value(params.size())});
    return params;
}

}  // namespace pmsim
