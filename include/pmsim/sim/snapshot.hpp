#pragma once

#include <cstddef>
#include <memory>
#include <typeinfo>
#include <vector>

namespace pmsim {

struct EngineInfo;
struct World;

/// All that a run needs to go on from one row, and none of what it remembers only to be quick. Any thread may restore
/// it, into any `Run` of the same `Scenario` object or a copy of that.
class Snapshot {
public:
    /// The bytes that it takes. The world and the input are shared, and do not count.
    [[nodiscard]] std::size_t size() const {
        return sizeof(Snapshot) + bytes_.capacity() + shared_.capacity() * sizeof(Shared);
    }

private:
    friend class Run;
    using Shared = std::shared_ptr<const void>;

    /// What two runs must have in common for the state of one to fit the other.
    struct Kind {
        const EngineInfo* engine = nullptr;
        std::shared_ptr<const World> world;
        const std::type_info* input = nullptr;
        bool has_stop = false;

        bool operator==(const Kind&) const = default;
    };

    Kind kind_;
    std::vector<std::byte> bytes_;
    std::vector<Shared> shared_;
};

}  // namespace pmsim
