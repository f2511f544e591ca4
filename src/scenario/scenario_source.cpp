#include "pmsim/formats/scenario_source.hpp"

#include <ranges>
#include <tuple>

#include <fmt/format.h>

#include "core/in_place.hpp"
#include "core/lexical.hpp"
#include "formats/text/paths.hpp"
#include "input/script/script.hpp"
#include "scenario/fitting.hpp"
#include "scenario/map/map.hpp"
#include "scenario/readers/readers.hpp"
#include "scenario/section.hpp"

namespace pmsim {
namespace {

std::string scenario_text(const std::filesystem::path& file, const std::vector<Override>& overrides) {
    if (is_map_file(file)) return json_text({{"version", 1}, {"map", file.filename().string()}});
    if (has_extension(file, ".dem") || has_extension(file, ".log"))
        throw Error(display_name(file) + ": expected a scenario, not a recording; pmsim import makes one of it");
    if (!has_extension(file, ".hltas")) return read_text(file);
    const auto sets_map = [](const Override& change) { return equal_ignoring_case(change.path, "map"); };
    return scenario_for_script(file, std::ranges::any_of(overrides, sets_map));
}

bool mentions_in_values(const Json& value, std::string_view name) {
    if (value.is_string()) return mentions(value.get_ref<const std::string&>(), name);
    if (is_packed(value)) return mentions_in_values(unpacked(value), name);
    return value.is_structured() &&
           std::ranges::any_of(value, [&](const Json& part) { return mentions_in_values(part, name); });
}

}  // namespace

struct ScenarioSource::Parts {
    Parts(std::filesystem::path source_file, std::vector<Override> fixed, Json document)
        : file(std::move(source_file)),
          overrides(std::move(fixed)),
          header(header_keys(), document),
          params(params_keys(), document),
          setup(setup_keys(), document),
          world(world_keys(), document),
          input(input_keys(), document),
          questions(question_keys(), document),
          network(network_keys(), document) {}

    Variation vary(std::span<const Override> more) {
        Variation variation{file, files};
        for (const Override& change : overrides) variation.overrides.push_back(&change);
        for (const Override& change : more) variation.overrides.push_back(&change);
        return variation;
    }

    /// The file that a key at the top of `section` names in this variation. Empty if it names none.
    [[nodiscard]] std::filesystem::path file_named(const Json& section, std::string_view key,
                                                   const Variation& variation) const {
        for (const Override* change : std::views::reverse(variation.overrides)) {
            const std::string& value = change->value;
            if (equal_ignoring_case(change->path, key))
                return value == "null" ? "" : unquoted_json_string(value).value_or(value);
        }
        for (const auto& [name, value] : section.get_ref<const Json::object_t&>()) {
            if (value.is_string() && equal_ignoring_case(name, key))
                return path_named_by(file, value.get<std::string>());
        }
        return {};
    }

    /// Where `map` is a folder, adds an override that names the script's map in it.
    void look_in_map_folder(Variation& variation) {
        const std::filesystem::path folder = file_named(world.json(), "map", variation);
        if (std::error_code unknown;
            folder.empty() || is_map_file(folder) || !std::filesystem::is_directory(folder, unknown))
            return;
        const std::filesystem::path script = file_named(input.json(), "hltas", variation);
        const std::string name = script.empty() ? "" : map_loaded_by(cached_script(files, script)->script());
        if (name.empty()) {
            throw Error(fmt::format(
                "{}: map: expected a file, or a folder and a script with a map command, found only a folder",
                display_name(file)));
        }
        variation.map_found = std::make_shared<const Override>(Override{"map", map_in_folder(folder, name).string()});
        variation.overrides.push_back(variation.map_found.get());
    }

    /// The sections joined again; only the one that holds `path`, if that is given.
    [[nodiscard]] Json document(std::optional<std::string_view> path = {}) const {
        Json whole = Json::object();
        const auto add = [&](const auto& section) {
            if (!path || section.owns(*path)) whole.update(section.json());
        };
        std::apply([&](const auto&... each) { (add(each), ...); },
                   std::tie(header, params, setup, world, input, questions, network));
        return whole;
    }

    void check_param(const std::string& name, std::string_view other_expressions) const {
        const Json declared = params.json().empty() ? Json::object() : params.json().front();
        const auto uses = [&](const Override& change) { return mentions(change.value, name); };
        if (declared.contains(name) || mentions(other_expressions, name) || std::ranges::any_of(overrides, uses))
            return;
        Json whole = document();
        whole.erase("description");
        if (mentions_in_values(whole, name)) return;
        std::vector<std::string_view> names;
        for (auto entry = declared.begin(); declared.is_object() && entry != declared.end(); ++entry)
            names.emplace_back(entry.key());
        throw Error(fmt::format("{}: {}", display_name(file), unknown_name("param", name, names)));
    }

    std::filesystem::path file;
    std::vector<Override> overrides;
    bool requires_input = false;
    FileCache files;
    Section<const EngineInfo*> header;
    Section<std::vector<Param>> params;
    Section<SetupPart> setup;
    Section<WorldPart> world;
    Section<InputPart> input;
    Section<QuestionsPart> questions;
    Section<std::shared_ptr<const Network>> network;
};

ScenarioSource::ScenarioSource(const std::filesystem::path& file, const std::vector<Override>& overrides)
    : ScenarioSource(file, scenario_text(file, overrides), overrides) {}

ScenarioSource::ScenarioSource(const std::filesystem::path& file, const std::string& text,
                               std::vector<Override> overrides) {
    std::size_t shapes = 0;
    const auto count_shapes = [&](std::string_view key) {
        if (find_setting(world_keys(), key) != nullptr && ++shapes > limits::shapes)
            throw Error(display_name(file) + ": " + too_many_shapes());
    };
    Json document = parse_json(text, display_name(file), count_shapes, "usercmds");
    FileCache none;
    Reading reading{.file = file, .files = none, .root = &document};
    // A newer format is named as such before its new keys are refused.
    constexpr Setting unchecked{.kind = Setting::Kind::object};
    if (const auto version = Node(document, unchecked, reading).find("version")) check_version(*version);
    static_cast<void>(Node(document, scenario_setting(), reading));
    parts_ = std::make_unique<Parts>(file, std::move(overrides), std::move(document));
    for (const Override& change : parts_->overrides) {
        // Any other path is checked when its section is read.
        if (parts_->params.owns(change.path) ||
            find_setting(scenario_keys(), split(change.path, '.').front()) == nullptr)
            check_path(change.path);
    }
}

ScenarioSource::ScenarioSource(ScenarioSource&&) noexcept = default;
ScenarioSource& ScenarioSource::operator=(ScenarioSource&&) noexcept = default;
ScenarioSource::~ScenarioSource() = default;

ScenarioSource ScenarioSource::requiring_input(bool is_required) && {
    parts_->requires_input = is_required;
    return std::move(*this);
}

const std::filesystem::path& ScenarioSource::file() const { return parts_->file; }

const std::vector<Override>& ScenarioSource::overrides() const { return parts_->overrides; }

Scenario ScenarioSource::build(std::span<const Override> more) const {
    for (const Override& change : more) {
        if (find_setting(scenario_keys(), split(change.path, '.').front()) == nullptr) check_path(change.path);
    }
    Variation variation = parts_->vary(more);
    parts_->look_in_map_folder(variation);
    const EngineInfo* engine = *parts_->header.get(variation, read_header);
    const auto params = parts_->params.get(variation, read_params);
    variation.engine = engine;
    variation.params = *params;
    const auto setup = parts_->setup.get(variation, read_setup);
    const auto world = parts_->world.get(variation, read_world);
    variation.shapes = &world->shapes;
    variation.world = world->world;
    const auto input = parts_->input.get(variation, read_input);
    if (parts_->requires_input && !input->is_given)
        throw Error(display_name(file()) +
                    (is_map_file(file()) ? ": a map has no input; give some, as with --set usercmds.0.seconds=1"
                                         : ": expected the key 'usercmds', or 'hltas' or 'inputs' in its place"));
    const auto network = parts_->network.get(variation, read_network);
    variation.column_count = input->columns.size();
    const auto questions =
        parts_->questions.get(variation, [&](const Node& root) { return read_questions(root, input->columns); });

    Scenario scenario{setup->description,
                      engine,
                      setup->setup,
                      input->plan,
                      {input, &input->columns},
                      *params,
                      questions->stop,
                      questions->measures,
                      questions->expectations,
                      *network,
                      {},
                      std::move(variation.notes.files),
                      {world, &world->shapes},
                      variation.notes.wants_details,
                      input->is_given};
    in_place(display_name(file()), [&] {
        for (const std::string& warning : fit_together({*setup, *world, *input, variation.overrides}, scenario))
            variation.notes.warn(display_name(file()) + ": " + warning);
    });
    scenario.warnings = std::move(variation.notes.warnings);
    return scenario;
}

Setting::Kind ScenarioSource::check_path(const std::string& path, std::string_view other_expressions) const {
    const Variation variation = parts_->vary({});
    Json document = parts_->document(path);
    for (const Override* change : variation.overrides) {
        const bool leads_there =
            path.size() > change->path.size() && lower_case(path).starts_with(lower_case(change->path) + ".");
        // One that adds an item to a list moves the end of it.
        const bool is_in_same_list = !parts_->params.owns(path) && change->path.find('.') != std::string::npos &&
                                     equal_ignoring_case(split(path, '.').front(), split(change->path, '.').front());
        if (leads_there || is_in_same_list) variation.apply(document, *change);
        if (leads_there && parts_->params.owns(path)) return variation.apply(document, {path, "0"});
    }
    const Setting::Kind kind = variation.apply(document, {path, "0"});
    const std::size_t dot = path.find('.');
    if (parts_->params.owns(path) && dot != std::string::npos)
        parts_->check_param(path.substr(dot + 1), other_expressions);
    return kind;
}

QuestionNames ScenarioSource::question_names(std::span<const Override> more) const {
    const Variation variation = parts_->vary(more);
    Json questions = parts_->questions.json();
    try {
        for (const Override* change : variation.overrides) {
            if (parts_->questions.owns(change->path)) variation.apply(questions, *change);
        }
    } catch (const Error&) {
        return {};
    }
    QuestionNames names;
    for (const auto& entry : questions.items()) {
        if (equal_ignoring_case(entry.key(), "expect")) names.has_expectations = !entry.value().empty();
        if (!equal_ignoring_case(entry.key(), "measure") || !entry.value().is_object()) continue;
        for (const auto& measure : entry.value().items()) names.measures.push_back(measure.key());
    }
    return names;
}

std::string ScenarioSource::text(std::span<const Override> more) const {
    Variation variation = parts_->vary(more);
    parts_->look_in_map_folder(variation);
    variation.engine = *parts_->header.get(variation, read_header);
    Json document = parts_->document();
    for (const Override* change : variation.overrides) variation.apply(document, *change);
    return document_text(document);
}

Scenario load_scenario(const std::filesystem::path& file) { return ScenarioSource(file).build(); }

const Settings& scenario_keys() {
    static const Settings keys = merged(
        {header_keys(), params_keys(), setup_keys(), world_keys(), input_keys(), question_keys(), network_keys()});
    return keys;
}

}  // namespace pmsim
