#pragma once

#include <algorithm>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <vector>

#include <nlohmann/json.hpp>
#include <oneapi/tbb/enumerable_thread_specific.h>

#include "core/text.hpp"
#include "scenario/node.hpp"
#include "scenario/overrides.hpp"
#include "world/world.hpp"

namespace pmsim {

/// All that one variation of a scenario depends on.
struct Variation {
    const std::filesystem::path& file;
    FileCache& files;
    std::vector<const Override*> overrides;
    const EngineInfo* engine = &engines().front();
    std::span<const Param> params;
    std::size_t column_count = 0;
    const std::vector<std::string>* shapes = nullptr;  ///< Known once the world is read.
    std::shared_ptr<const World> world;                ///< Likewise.
    std::shared_ptr<const Override> map_found;         ///< The last of `overrides`, if `map` names a folder.
    ReadingNotes notes;                                ///< Gathered from the sections as they are read.

    Setting::Kind apply(Json& document, const Override& change) const {
        try {
            return apply_override(document, change, *engine);
        } catch (const Error& error) {
            throw Error(display_name(file) + ": cannot set " + in_quotes(change.path) + ": " + error.what());
        }
    }
};

/// Some of a scenario's top-level keys, and a few of the things that were built from them.
template <class Part>
class Section {
public:
    /// Takes its keys out of `document`.
    Section(const Settings& keys, Json& document) : keys_(keys) {
        for (const auto& entry : document.items()) {
            if (find_setting(keys, entry.key()) != nullptr) json_[entry.key()] = std::move(entry.value());
        }
    }

    [[nodiscard]] const Json& json() const { return json_; }

    [[nodiscard]] bool owns(std::string_view path) const {
        return find_setting(keys_, path.substr(0, path.find('.'))) != nullptr;
    }

    template <class Read>
    std::shared_ptr<const Part> get(Variation& variation, Read read) {
        // A thread's next variation mostly needs what its last one did, and that takes no lock to find.
        std::shared_ptr<const Built>& built = last_used_.local();
        if (!built || !fits(*built, variation)) built = find_or_build(variation, read);
        for (const std::string& warning : built->notes.warnings) variation.notes.warn(warning);
        std::ranges::copy(built->notes.files, std::back_inserter(variation.notes.files));
        variation.notes.wants_details |= built->notes.wants_details;
        return {built, &built->part};
    }

private:
    static constexpr std::size_t kept = 8;

    struct Built {
        std::vector<Override> overrides;
        const EngineInfo* engine = nullptr;
        std::size_t column_count = 0;
        std::map<std::size_t, Param> params_used;  ///< By position.
        std::set<std::string> shapes_used;
        std::optional<std::shared_ptr<const EntityList>> entities_used;
        std::shared_ptr<const World> world_used;
        Part part;
        ReadingNotes notes;
    };

    [[nodiscard]] bool fits(const Built& built, const Variation& variation) const {
        auto next = built.overrides.begin();
        for (const Override* change : variation.overrides) {
            if (owns(change->path) && (next == built.overrides.end() || *next++ != *change)) return false;
        }
        const auto is_unchanged = [&](const auto& used) {
            return used.first < variation.params.size() && variation.params[used.first] == used.second;
        };
        const auto is_there = [&](const std::string& shape) {
            return std::ranges::binary_search(*variation.shapes, shape);
        };
        return next == built.overrides.end() && built.engine == variation.engine &&
               built.column_count == variation.column_count && std::ranges::all_of(built.params_used, is_unchanged) &&
               std::ranges::all_of(built.shapes_used, is_there) &&
               (!built.entities_used || *built.entities_used == variation.world->entities) &&
               (!built.world_used || built.world_used == variation.world);
    }

    template <class Read>
    std::shared_ptr<const Built> find_or_build(const Variation& variation, Read read) {
        std::unique_lock lock(mutex_);
        const auto found = std::ranges::find_if(shared_, [&](const auto& built) { return fits(*built, variation); });
        if (found != shared_.end()) return *found;
        lock.unlock();
        std::shared_ptr<const Built> built = build(variation, read);
        lock.lock();
        // Once it is full it stays as it is. A sweep comes round to its first values again, and not to its latest.
        if (shared_.size() < kept) shared_.push_back(built);
        return built;
    }

    template <class Read>
    std::shared_ptr<const Built> build(const Variation& variation, Read read) const {
        auto built = std::make_shared<Built>(Built{{}, variation.engine, variation.column_count});
        for (const Override* change : variation.overrides) {
            if (owns(change->path)) built->overrides.push_back(*change);
        }
        Json changed = built->overrides.empty() ? Json() : json_;
        for (const Override& change : built->overrides) variation.apply(changed, change);
        const auto param_value = [&](std::size_t index) {
            return built->params_used.emplace(index, variation.params[index]).first->second.value;
        };
        const Json& root = built->overrides.empty() ? json_ : changed;
        Reading reading{variation.file, variation.files, variation.engine, names_of(variation.params), param_value,
                        &root};
        reading.shapes = variation.shapes;
        reading.world = variation.world;
        if (variation.world) reading.entities = variation.world->entities.get();
        built->part = read(Node(root, scenario_setting(), reading));
        built->notes = std::move(reading.notes);
        built->shapes_used = std::move(reading.shapes_used);
        if (reading.has_consulted_entities) built->entities_used = variation.world->entities;
        if (reading.has_consulted_world) built->world_used = variation.world;
        return built;
    }

    const Settings& keys_;
    Json json_ = Json::object();
    std::mutex mutex_;
    std::vector<std::shared_ptr<const Built>> shared_;
    tbb::enumerable_thread_specific<std::shared_ptr<const Built>> last_used_;
};

}  // namespace pmsim
