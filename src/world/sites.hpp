#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "world/volume.hpp"

namespace pmsim {

/// An entity of a map as its file has it, whether or not it takes a part in a run.
struct Site {
    std::uint32_t number = 0;  ///< Its place in the file, from 0.
    std::string classname;
    std::string name;
    std::string target;
    Vec3 origin;
    float yaw = 0;
    std::optional<Box64> bounds;  ///< Only a brush entity has them.
    std::vector<Volume> volumes;  ///< Where the file puts them. The world's are left out.
    std::string_view role;        ///< What pmsim makes of it, in a word.
    bool is_solid = false;
    std::vector<std::pair<std::string, std::string>> keys;  ///< With their values, byte for byte.
};

/// All the entities of a map. Few runs ask for them, so they are read only then. Any thread may ask.
class Sites {
public:
    /// `scale` is the length of one of the map's units.
    Sites(std::function<std::vector<Site>()> read, double scale, const std::optional<Box64>& compiled_bounds = {})
        : read_(std::move(read)), scale_(scale), compiled_bounds_(compiled_bounds) {}

    [[nodiscard]] std::span<const Site> all() const {
        const std::scoped_lock lock(mutex_);
        if (!all_) all_ = read_();
        return *all_;
    }
    [[nodiscard]] double scale() const { return scale_; }
    /// Of the whole map, if it is a compiled one.
    [[nodiscard]] const std::optional<Box64>& compiled_bounds() const { return compiled_bounds_; }

    /// Those that a user means by a name, by a class, or by "#" and a number. Letter case counts only where it tells
    /// two names apart.
    [[nodiscard]] std::vector<const Site*> called(std::string_view text) const;
    /// Their names, for a message.
    [[nodiscard]] std::vector<std::string_view> names() const;

private:
    std::function<std::vector<Site>()> read_;
    double scale_;
    std::optional<Box64> compiled_bounds_;
    mutable std::mutex mutex_;
    mutable std::optional<std::vector<Site>> all_;
};

}  // namespace pmsim
