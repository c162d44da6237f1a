#include <algorithm>
#include <iterator>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include <kitloft/save/holders.hpp>
#include <kitloft/save/name.hpp>

#include "core/quote.hpp"
#include "ecs/world_access.hpp"
#include "reflect/schema_state.hpp"
#include "reflect/value_walk.hpp"

namespace kitloft {
namespace detail {
namespace {

/// A map keyed by pointers to handles, since copying a handle would raise the asset's reference count.
template <class T>
class ByAsset {
public:
    /// The entry, and whether it is new.
    std::pair<T&, bool> entry(const AnyHandle& handle) {
        // Neighbouring entities mostly hold the same asset.
        if (last_ != nullptr && *last_->first == handle) return {last_->second, false};
        const auto [position, added] = entries.try_emplace(&handle);
        last_ = &*position;
        return {last_->second, added};
    }

    struct SameAsset {
        std::size_t operator()(const AnyHandle* handle) const noexcept { return std::hash<AnyHandle>{}(*handle); }
        bool operator()(const AnyHandle* a, const AnyHandle* b) const noexcept { return *a == *b; }
    };
    std::unordered_map<const AnyHandle*, T, SameAsset, SameAsset> entries;

private:
    std::pair<const AnyHandle* const, T>* last_ = nullptr;
};

/// The handles of one snapshot, which never changes.
struct SnapshotHandles {
    std::weak_ptr<const SchemaState> schema;
    std::uint64_t revision = 0;
    ByAsset<std::size_t> counts;
};

/// The parts of a type that can contain a handle, so that a search skips the rest.
struct HandleRoute {
    const ValueType* type = nullptr;
    const HandleRoute* element = nullptr;
    const HandleRoute* key = nullptr;  ///< Of a map.
    std::vector<const HandleRoute*> alternatives{};
    std::vector<std::pair<const FieldType*, const HandleRoute*>> fields{};
};

/// One step of the field path to a handle. The steps live on the stack, and become text only for listed holders.
struct HandleStep {
    const HandleStep* before = nullptr;
    std::string_view field{};
    std::size_t index = 0;  ///< If it has no field.
    ValueView key{};        ///< Of a map, which is shown in place of the index if it is a text or an integer.
};

std::string subscript_text(const HandleStep& step) {
    const ValueKind kind = step.key ? step.key.kind() : ValueKind::record;
    if (kind == ValueKind::text) return in_quotes(step.key.text());
    if (kind == ValueKind::integer || kind == ValueKind::enumeration) return std::to_string(step.key.integer());
    return std::to_string(kind == ValueKind::unsigned_integer ? step.key.unsigned_integer() : step.index);
}

std::string field_path_text(const HandleStep* step) {
    if (step == nullptr) return {};
    std::string path = field_path_text(step->before);
    if (step->field.empty()) return path.append("[").append(subscript_text(*step)).append("]");
    return path.append(path.empty() ? "" : ".").append(step->field);
}

template <class Found>
void visit_handles(const HandleRoute& route, void* value, const HandleStep* path, const Found& found) {
    const ValueType& type = *route.type;
    if (type.kind == ValueKind::asset) {
        if (const AnyHandle& handle = type.handle(value); !handle.empty()) found(handle, path);
    } else if (has_keys(type)) {
        std::size_t index = 0;
        for (const KeyedEntry& entry : entries_of(ValueAccess::refer(type, value))) {
            const HandleStep step{path, {}, index++, ValueAccess::refer(*type.key, entry.key)};
            if (route.key != nullptr) visit_handles(*route.key, entry.key, &step, found);
            if (route.element != nullptr) visit_handles(*route.element, entry.value, &step, found);
        }
    } else if (type.kind == ValueKind::variant) {
        const HandleRoute* held = type.size(value) != 0 ? route.alternatives[type.alternative(value)] : nullptr;
        if (held != nullptr) visit_handles(*held, type.at(value, 0), path, found);
    } else if (route.element != nullptr) {
        for (std::size_t i = 0, size = type.size(value); i < size; ++i) {
            const HandleStep step{path, {}, i};
            visit_handles(*route.element, type.at(value, i), type.kind == ValueKind::list ? &step : path, found);
        }
    }
    for (const auto& [field, inner] : route.fields) {
        const HandleStep step{path, field->name};
        visit_handles(*inner, field->address_in(value), &step, found);
    }
}

class HolderSearch {
public:
    /// Searches for `only`, or for every asset if that is `AssetId{}`.
    HolderSearch(const Assets& assets, const Schema& schema, const HolderOptions& options, AssetId only)
        : assets_(assets), schema_(SchemaAccess::state(schema)), most_fields_(options.most_fields) {
        const std::vector<AssetInfo> infos = assets.list();
        for (const AssetInfo& info : infos) {
            if (only && info.id != only) continue;
            positions_.emplace(info.id, list_.size());
            list_.push_back({.asset = info, .other_handles = info.handles});
        }
        for (const AssetInfo& info : infos) {
            for (const AssetId dependency : info.dependencies) {
                if (AssetHolders* held = find(dependency)) held->assets.push_back({info.id, info.path});
            }
        }
    }

    std::vector<AssetHolders> search(const std::vector<const World*>& worlds) && {
        std::unordered_set<const World*> seen{nullptr};
        for (std::size_t position = 0; position < worlds.size(); ++position) {
            if (!seen.insert(worlds[position]).second) continue;
            search_world(*worlds[position], position);
            search_snapshots(*worlds[position], position);
        }
        return std::move(list_);
    }

private:
    AssetHolders* find(AssetId id) {
        const auto position = positions_.find(id);
        return position != positions_.end() ? &list_[position->second] : nullptr;
    }

    /// Null for one that is not searched for, or that belongs to another `Assets` and only has the same id.
    AssetHolders* find(const AnyHandle& handle) {
        AssetHolders* held = find(handle.id());
        return held != nullptr && assets_.find(handle.id()) == handle ? held : nullptr;
    }

    static void account_for(AssetHolders& held, std::size_t handles) noexcept {
        // Another thread may have made or dropped some since they were counted.
        held.other_handles -= std::min(held.other_handles, handles);
    }

    /// Null if the type's values have no handles.
    const HandleRoute* route_of(const ValueType& type) {
        const auto [position, added] = routes_.try_emplace(&type);
        HandleRoute& route = position->second;
        if (added && (can_contain(type, ValueKind::asset) || !type.cached_fields.empty())) {
            route.type = &type;
            if (has_elements(type) || has_keys(type)) route.element = route_of(*type.element);
            if (type.kind == ValueKind::map) route.key = route_of(*type.key);
            if (type.kind == ValueKind::variant) {
                for (const ValueType* held : type.alternatives) route.alternatives.push_back(route_of(*held));
            }
            for (const std::vector<FieldType>* fields : {&type.fields, &type.cached_fields}) {
                for (const FieldType& field : *fields) {
                    if (const HandleRoute* inner = route_of(*field.type)) route.fields.emplace_back(&field, inner);
                }
            }
        }
        return route.type != nullptr ? &route : nullptr;
    }

    const HandleRoute* route_of(const Description* description) {
        return description != nullptr ? route_of(*SchemaAccess::type(*description).value) : nullptr;
    }

    void search_world(const World& world, std::size_t position) {
        ByAsset<AssetHolders*> known;
        const auto search_value = [&](const HandleRoute& route, const void* value, const Description& description,
                                      std::uint32_t slot, Entity target = {}) {
            visit_handles(route, const_cast<void*>(value), nullptr,
                          [&](const AnyHandle& handle, const HandleStep* path) {
                              auto [held, added] = known.entry(handle);
                              if (added) held = find(handle);
                              if (held == nullptr) return;
                              account_for(*held, 1);
                              if (++held->field_handles > most_fields_) return;
                              const Entity entity = slot != 0 ? id_in_slot(world, slot) : Entity{};
                              const auto* name = world.find<EntityName>(entity);
                              held->fields.push_back({.world = position,
                                                      .entity = entity,
                                                      .entity_name = name != nullptr ? name->text : std::string{},
                                                      .component = std::string{description.name()},
                                                      .field = field_path_text(path),
                                                      .target = target});
                          });
        };
        for (const Description* description : schema_->components.in_order) {
            const HandleRoute* route = route_of(description);
            if (route == nullptr) continue;
            for_each_with(world, description->type(), [&](auto slots, std::span<const ValueArray> columns) {
                const ValueArray values = columns.front();
                for (std::size_t row = 0; row < slots.size(); ++row) {
                    search_value(*route, values.at(row), *description, slots[row]);
                }
            });
        }
        for (const Description* description : schema_->relations.in_order) {
            const HandleRoute* route = route_of(description);
            if (route == nullptr) continue;
            for_each_relation(world, description->type(), [&](Entity from, Entity to, const void* value) {
                search_value(*route, value, *description, from.index(), to);
            });
        }
        for (const Description* description : schema_->resources.in_order) {
            const HandleRoute* route = route_of(description);
            const ValueView value = description->find(world, {});
            if (route != nullptr && value) search_value(*route, ValueAccess::address(value), *description, 0);
        }
    }

    void count_handles(const std::vector<ValueArray>& arrays, const DescriptionList& described,
                       ByAsset<std::size_t>& counts) {
        for (const ValueArray& values : arrays) {
            const HandleRoute* route = route_of(described.find(values.type()));
            for (std::size_t row = 0; route != nullptr && row < values.size(); ++row) {
                visit_handles(*route, const_cast<void*>(values.at(row)), nullptr,
                              [&counts](const AnyHandle& handle, const HandleStep*) { ++counts.entry(handle).first; });
            }
        }
    }

    const SnapshotHandles& handles_in(const SnapshotView& snapshot) {
        const auto* cached = static_cast<const SnapshotHandles*>(snapshot.search_cache().get());
        if (cached != nullptr && cached->schema.lock() == schema_ && cached->revision == schema_->revision) {
            return *cached;
        }
        const auto handles = std::make_shared<SnapshotHandles>();
        handles->schema = schema_;
        handles->revision = schema_->revision;
        count_handles(snapshot.components(), schema_->components, handles->counts);
        count_handles(snapshot.relations(), schema_->relations, handles->counts);
        count_handles(snapshot.resources(), schema_->resources, handles->counts);
        snapshot.search_cache() = handles;
        return *handles;
    }

    void search_snapshots(const World& world, std::size_t position) {
        ByAsset<AssetHolders*> known;
        for_each_snapshot(world, [&](const SnapshotView& snapshot) {
            const std::source_location taken_at = snapshot.taken_at();
            const auto same_line = [&](const SnapshotHolder& holder) {
                return holder.world == position && holder.taken_at.line() == taken_at.line() &&
                       std::string_view{holder.taken_at.file_name()} == taken_at.file_name();
            };
            for (const auto& [handle, count] : handles_in(snapshot).counts.entries) {
                auto [held, added] = known.entry(*handle);
                if (added) held = find(*handle);
                if (held == nullptr) continue;
                account_for(*held, count);
                const auto earlier = std::ranges::find_if(held->snapshots, same_line);
                SnapshotHolder& holder = earlier != held->snapshots.end()
                                             ? *earlier
                                             : held->snapshots.emplace_back(SnapshotHolder{position, taken_at});
                ++holder.snapshots;
                holder.handles += count;
            }
        });
    }

    const Assets& assets_;
    std::shared_ptr<const SchemaState> schema_;
    std::size_t most_fields_;
    std::vector<AssetHolders> list_;
    std::unordered_map<AssetId, std::size_t> positions_;
    std::unordered_map<const ValueType*, HandleRoute> routes_;
};

}  // namespace
}  // namespace detail

Result<AssetHolders> who_holds(AssetId asset, const Assets& assets, const Schema& schema,
                               const std::vector<const World*>& worlds, const HolderOptions& options) {
    std::vector<AssetHolders> found;
    if (asset) found = detail::HolderSearch{assets, schema, options, asset}.search(worlds);
    if (found.empty()) return Error{"who_holds: the asset has been freed, or the id is empty.", ErrorCode::not_found};
    return std::move(found.front());
}

std::vector<AssetHolders> list_holders(const Assets& assets, const Schema& schema,
                                       const std::vector<const World*>& worlds, const HolderOptions& options) {
    return detail::HolderSearch{assets, schema, options, {}}.search(worlds);
}

std::vector<AssetId> held_assets(Assets& assets) {
    assets.free_unused();
    std::vector<AssetId> ids;
    for (const AssetInfo& info : assets.list()) ids.push_back(info.id);
    return ids;
}

std::vector<AssetHolders> find_leaks(Assets& assets, const Schema& schema, const std::vector<const World*>& worlds,
                                     const HolderOptions& options) {
    assets.free_unused();
    std::vector<AssetHolders> list = list_holders(assets, schema, worlds, options);
    std::unordered_map<AssetId, const AssetInfo*> leaked;
    for (const AssetHolders& held : list) leaked.emplace(held.asset.id, &held.asset);
    for (std::vector<AssetId> expected = options.expected; !expected.empty();) {
        const auto dropped = leaked.extract(expected.back());
        expected.pop_back();
        if (dropped) std::ranges::copy(dropped.mapped()->dependencies, std::back_inserter(expected));
    }
    std::erase_if(list, [&leaked](const AssetHolders& held) { return !leaked.contains(held.asset.id); });
    return list;
}

}  // namespace kitloft
