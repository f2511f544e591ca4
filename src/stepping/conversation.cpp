#include "stepping/conversation.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "pmsim/core/error.hpp"

#include "core/text.hpp"

namespace pmsim {
namespace {

constexpr const char* request_name = "request";

/// The value of a key that must stand alone. Null if the request lacks it.
const Json* sole_value(const Json& request, std::string_view key) {
    for (const auto& [name, value] : request.get_ref<const Json::object_t&>()) {
        if (!equal_ignoring_case(name, key)) continue;
        if (request.size() > 1) throw Error(fmt::format("{}: expected no other key beside {}", request_name, key));
        return &value;
    }
    return nullptr;
}

[[noreturn]] void refuse_value(std::string_view key, std::string_view wanted, const Json& value) {
    throw Error(fmt::format("{}: {}: expected {}, found {}", request_name, key, wanted, in_quotes(json_text(value))));
}

const std::string& name_in(std::string_view key, const Json& value) {
    if (!value.is_string()) refuse_value(key, "a name in quotes", value);
    return value.get_ref<const std::string&>();
}

}  // namespace

Conversation::Conversation(const Scenario& scenario, const Columns& columns, const ByteSink& sink)
    : session_(scenario), sink_(sink), rows_(sink, Format::jsonl, scenario.engine->name, columns) {
    write_row();
}

std::vector<std::string> Conversation::answer(std::string_view request, const InterruptCheck& check) {
    std::vector<std::string> warnings;
    try {
        if (request.size() > longest_request)
            throw Error(fmt::format("{}: the line is past the limit of {} MiB", request_name, longest_request >> 20));
        warnings = carry_out(parse_json_line(request, request_name), check);
    } catch (const Error& error) {
        sink_(json_line({{"error", error.what()}}));
        return {};
    }
    write_row();
    return warnings;
}

std::vector<std::string> Conversation::carry_out(const Json& request, const InterruptCheck& check) {
    if (!request.is_object()) {
        throw Error(fmt::format("{}: expected an object, found {}", request_name, in_quotes(json_text(request))));
    }
    if (const Json* saved = sole_value(request, "save")) {
        session_.save(name_in("save", *saved));
    } else if (const Json* restored = sole_value(request, "restore")) {
        session_.restore(name_in("restore", *restored));
    } else if (const Json* reset = sole_value(request, "reset")) {
        if (*reset != true && *reset != 1) refuse_value("reset", "true", *reset);
        session_.reset();
    } else {
        return session_.play(request, request_name, check);
    }
    return {};
}

void Conversation::write_row() {
    rows_.write(session_.row());
    rows_.finish();
}

}  // namespace pmsim
