#pragma once

#include <string>
#include <vector>

#include "reflect/json_values.hpp"
#include "stream/context.hpp"
#include "stream/memory/baseline.hpp"
#include "stream/region_memory.hpp"

namespace kitloft::detail {

/// Writes the entities under a region's holder as lines of a record. It lasts for one step.
class EntityWriter {
public:
    EntityWriter(const World& world, Entity holder, StreamContext& context);
    EntityWriter(const EntityWriter&) = delete;
    EntityWriter& operator=(const EntityWriter&) = delete;

    /// Appends how the entity differs from its baseline, which may be nothing, or else all of it. Returns whether it is
    /// an entity of the region's file.
    bool write(Entity entity, std::string& out);
    /// The entities elsewhere whose ids have been written, and must therefore be kept.
    [[nodiscard]] const std::vector<Entity>& outsiders() const noexcept { return outsiders_; }

private:
    struct Relation {
        const Description* description;
        Entity target;
    };

    [[nodiscard]] bool is_inside(Entity entity) const noexcept;
    [[nodiscard]] bool is_of_file(Entity entity) const noexcept;
    void write_links(Entity entity, const BaselineReader& baseline);
    void write_relations(Entity entity, const BaselineReader& baseline);
    void write_components(Entity entity, const BaselineReader& baseline);
    void write_component(const TrackedType& type, ValueView value, const BaselineReader& baseline, bool animated);
    void write_unknown(Entity entity);
    /// Appends `[name, version, value` to a list. With `fields`, the value has only what those are inside.
    bool open_item(std::string& list, const Description& description, ValueView value,
                   const std::vector<const TrackedField*>* fields);

    const World& world_;
    Entity holder_;
    StreamContext& context_;
    const std::vector<EntityKey>& file_keys_;
    KeyOf key_of_;
    JsonWriting writing_;
    std::vector<Entity> outsiders_;
    std::vector<const TrackedField*> differing_;
    // The parts of one line.
    std::string members_;
    std::string set_;
    std::string changed_;
    std::string removed_;
};

}  // namespace kitloft::detail
