#include <algorithm>

#include <fmt/core.h>

#include "pmsim/formats/files.hpp"

#include "formats/binary.hpp"
#include "formats/map/roles.hpp"
#include "formats/map/textures.hpp"
#include "math/arithmetic.hpp"

namespace pmsim {
namespace maps {
namespace {

constexpr std::array<std::string_view, 5> world_classes{"worldspawn", "func_group", "func_detail", "func_detail_wall",
                                                        "func_detail_fence"};

Contents contents_of(const Brush& brush) {
    const TextureRule* first = &texture_rules.back();
    for (const Face& face : brush.faces) first = std::min(first, &rule_for(face.texture));
    return first->contents;
}

/// One warning for a fault, however often a map has it.
struct Skipped {
    std::string_view what;
    std::size_t first_line = 0;
    std::size_t count = 0;

    void add(std::size_t line) {
        if (count++ == 0) first_line = line;
    }

    void report(std::string_view file, std::vector<std::string>& warnings) const {
        if (count == 0) return;
        const std::string others = count > 1 ? fmt::format(", and {} more", count - 1) : "";
        warnings.push_back(fmt::format("{}: line {}: skipped {}{}", file, first_line, what, others));
    }
};

class SourceReader {
public:
    SourceReader(std::span<const Entity> entities, double scale)
        : entities_(entities), roles_(entities, scale), scale_(scale) {}

    Map read(std::string_view name) && {
        for (const Entity& entity : entities_) {
            if (std::ranges::count(world_classes, entity.classname()) > 0) {
                add_world(entity);
            } else if (!entity.brushes.empty()) {
                add_entity(entity);
            }
        }
        map_.bounds = bounds_.value_or(Box64{});
        map_.starts = roles_.starts();
        map_.destinations = roles_.destinations();
        map_.unsimulated = find_unsimulated(entities_, burns_);
        lines_.report(name, map_.warnings);
        hollows_.report(name, map_.warnings);
        return std::move(map_);
    }

private:
    void add_world(const Entity& entity) {
        for (const Brush& brush : entity.brushes) {
            const Contents contents = contents_of(brush);
            if (contents == Contents::solid) add(brush, Solid{});
            if (is_liquid(contents)) add(brush, Liquid{{}, contents});
            burns_ = burns_ || is_burning(contents);
        }
    }

    void add_entity(const Entity& entity) {
        Role role = roles_.of(entity);
        if (std::holds_alternative<std::monostate>(role)) return;
        if (auto* liquid = std::get_if<Liquid>(&role)) {
            if (!is_liquid(liquid->contents)) return;
            // As in a compiled map, only the world has currents.
            if (is_current(liquid->contents)) liquid->contents = Contents::water;
        }
        const std::size_t triggers_before = map_.parts.triggers.size();
        for (const Brush& brush : entity.brushes) {
            const Contents contents = contents_of(brush);
            const bool counts =
                std::holds_alternative<Solid>(role) ? contents == Contents::solid : contents != Contents::empty;
            if (counts) add(brush, role, map_.parts.triggers.size() > triggers_before);
        }
    }

    void add(const Brush& brush, const Role& role, bool continues = false) {
        Volume volume;
        try {
            volume.shape = make_intersection(planes_of(brush));
        } catch (const Error&) {
            hollows_.add(brush.line);
            return;
        }
        const Box64& bounds = volume.shape.bounds;
        if (!is_within_limit(bounds.mins) || !is_within_limit(bounds.maxs))
            throw Error(fmt::format("line {}: expected the brush's corners to be {}", brush.line, within_limit_wanted));
        bounds_ = joined(bounds_.value_or(bounds), bounds);
        add_volume(map_.parts, role, std::move(volume), continues);
    }

    std::vector<Plane> planes_of(const Brush& brush) {
        std::vector<Plane> planes;
        for (const Face& face : brush.faces) {
            const auto& [a, b, c] = face.points;
            const Vec3d normal = cross(a - b, c - b);
            // Points on a line that are written in decimals leave a normal of rounding errors.
            if (length(normal) > 1e-10 * length(a - b) * length(c - b)) {
                planes.push_back({normal, dot(normal, a) * scale_});
            } else {
                lines_.add(face.line);
            }
        }
        return planes;
    }

    std::span<const Entity> entities_;
    Roles roles_;
    double scale_;
    Map map_;
    std::optional<Box64> bounds_;
    bool burns_ = false;
    Skipped lines_{"a face whose points lie on a line"};
    Skipped hollows_{"a brush that has no volume or is not closed"};
};

}  // namespace
}  // namespace maps

Map parse_map_source(std::string_view text, std::string_view name, double scale) {
    text.remove_prefix(byte_order_mark_size(text, name));
    return in_place(name, [&] {
        const std::vector<maps::Entity> entities = maps::parse_entities(text, maps::Brushes::inline_text);
        if (entities.empty()) throw Error("expected a map, found no entity");
        return maps::SourceReader(entities, scale).read(name);
    });
}

}  // namespace pmsim
