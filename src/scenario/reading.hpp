#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "pmsim/sim/scenario.hpp"

#include "formats/text/files.hpp"
#include "formats/text/json.hpp"

namespace pmsim {

class EntityList;
struct World;

/// Keeps what was made from the files that a scenario names, so that a sweep reads each once.
class FileCache {
public:
    /// `key` must tell apart everything that `load` depends on, the type included.
    template <class Load>
    auto get(const std::string& key, Load load) {
        using Value = const decltype(load());
        const std::scoped_lock lock(mutex_);
        std::shared_ptr<const void>& entry = entries_[key];
        if (!entry) entry = std::make_shared<Value>(load());
        return std::static_pointer_cast<Value>(entry);
    }

private:
    std::mutex mutex_;
    std::map<std::string, std::shared_ptr<const void>> entries_;
};

struct ReadingNotes {
    std::vector<std::string> warnings;
    std::vector<std::string> files;
    bool wants_details = false;

    void warn(const std::string& message) {
        constexpr std::size_t most = 100;
        if (warnings.size() > most || std::ranges::count(warnings, message) > 0) return;
        warnings.push_back(warnings.size() < most ? message : "there are more warnings, which are not shown");
    }
};

/// What the nodes share while one part of a scenario is read.
struct Reading {
    const std::filesystem::path& file;
    FileCache& files;
    const EngineInfo* engine = nullptr;
    std::vector<std::string_view> param_names;
    std::function<double(std::size_t)> param_value;
    const Json* root = nullptr;
    ReadingNotes notes;
    const std::vector<std::string>* shapes = nullptr;  ///< For `Scope`.
    std::set<std::string> shapes_used;
    const EntityList* entities = nullptr;  ///< Those of a live map. Ask for them with `consult_entities`.
    bool has_consulted_entities = false;
    std::shared_ptr<const World> world;
    bool has_consulted_world = false;  ///< What is being read then fits only this world.
    /// While a packed item is read: the item in `root`, and what it holds.
    const Json* packed_item = nullptr;
    const Json* unpacked_item = nullptr;

    /// What is being read then fits only this map.
    const EntityList* consult_entities() {
        has_consulted_entities = true;
        return entities;
    }
};

}  // namespace pmsim
