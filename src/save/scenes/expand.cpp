#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <utility>

#include "core/quote.hpp"
#include "reflect/value_walk.hpp"
#include "save/scenes/draft.hpp"

namespace kitloft::detail {
namespace {

/// What a file will expand to, found without expanding it.
struct Expansion {
    std::uint64_t entities = 0;
    std::uint64_t bytes = 0;
    std::set<const ScenePlan*> prefabs{};

    void count(const DraftEntity& entity) {
        if (entity.prefab.empty()) {
            entities += 1;
            bytes += sizeof(Part);
        } else {
            const ScenePlan& prefab = ScenePlan::of(*entity.prefab);
            constexpr std::size_t longest_number = 12;
            entities += prefab.parts.size();
            bytes += prefab.expanded_bytes + prefab.parts.size() * std::max(entity.id.size() + 1, longest_number);
            prefabs.insert(&prefab);
        }
        for (const DraftEntity& change : entity.overrides) {
            for (const DraftEntity& child : change.children) count(child);
        }
        for (const DraftEntity& child : entity.children) count(child);
    }
};

template <class T>
std::uint64_t capacity_bytes(const std::vector<T>& list) noexcept {
    return block_bytes(list.capacity() * sizeof(T));
}

/// The memory of a plan, without that of its components' values.
std::uint64_t layout_bytes(const ScenePlan& plan) {
    const std::uint64_t index_bytes = plan.part_with_key.size() * block_bytes(3 * sizeof(std::uint64_t)) +
                                      plan.part_with_key.bucket_count() * sizeof(void*);
    std::uint64_t bytes = sizeof(ScenePlan) + capacity_bytes(plan.parts) + index_bytes +
                          capacity_bytes(plan.fingerprint->parts) + capacity_bytes(plan.fingerprint->hashes);
    for (const Part& part : plan.parts) {
        bytes += capacity_bytes(part.components) + capacity_bytes(part.relations);
        if (part.key.capacity() > std::string{}.capacity()) bytes += block_bytes(part.key.capacity() + 1);
    }
    return bytes;
}

class Expander {
public:
    Expander(const SceneLoader& loader, const SceneDraft& draft) : plan_{loader.schema, loader.assets} {
        plan_.root_id = draft.root.id;
        plan_.unknown_components = draft.unknown_components;
        plan_.unknown_relations = draft.unknown_relations;
        plan_.is_for_tool = static_cast<bool>(loader.on_unknown);
    }

    Result<void> measure(const DraftEntity& root, std::size_t file_bytes, const SceneOptions& options) {
        Expansion expansion{.bytes = file_bytes};
        expansion.count(root);
        plan_.total_bytes = plan_.expanded_bytes = expansion.bytes;
        std::set<std::string> unknown{plan_.unknown_components.begin(), plan_.unknown_components.end()};
        std::set<std::string> relations{plan_.unknown_relations.begin(), plan_.unknown_relations.end()};
        for (const ScenePlan* prefab : expansion.prefabs) {
            plan_.total_bytes += prefab->total_bytes;
            unknown.insert(prefab->unknown_components.begin(), prefab->unknown_components.end());
            relations.insert(prefab->unknown_relations.begin(), prefab->unknown_relations.end());
        }
        plan_.unknown_components = {unknown.begin(), unknown.end()};
        plan_.unknown_relations = {relations.begin(), relations.end()};

        if (expansion.entities > options.limit_entities) return too_many_entities(options, 0);
        if (plan_.total_bytes > options.limit_bytes) return too_many_bytes(options, 0);
        plan_.parts.reserve(static_cast<std::size_t>(expansion.entities));
        plan_.part_with_key.reserve(plan_.parts.capacity());
        return {};
    }

    Result<void> expand(const DraftEntity& root) {
        // All parts are laid out first, since a reference may lead to a later one.
        if (Result<void> laid = lay_out(root, std::string{root_key}, 0); !laid) return laid;
        for (const auto& [entity, part] : edits_) {
            for (const DraftComponent& component : entity->components) {
                if (Result<void> applied = apply(component, plan_.parts[part].components); !applied) return applied;
            }
            sort_components(plan_.parts[part].components);
            for (const DraftRelations& relations : entity->relations) {
                if (Result<void> applied = apply(relations, plan_.parts[part].relations); !applied) return applied;
            }
        }
        for (Part& part : plan_.parts) part.removed = part.removed || plan_.parts[part.parent].removed;
        make_fingerprint();
        return {};
    }

    /// Returns the memory that the expanded plan takes beyond its prefabs', and raises its estimates to match.
    std::uint64_t count_memory() {
        const std::uint64_t layout = layout_bytes(plan_);
        std::uint64_t unshared = layout;
        for (const Part& part : plan_.parts) {
            for (const PartComponent& component : part.components) unshared += component.planned->size_bytes;
            for (const PartRelation& relation : part.relations) unshared += relation.data.planned->size_bytes;
        }
        const std::uint64_t more = unshared - std::min(unshared, plan_.expanded_bytes);
        plan_.expanded_bytes += more;
        plan_.total_bytes += more;
        return layout + own_value_bytes_;
    }

    ScenePlan& plan() noexcept { return plan_; }

private:
    [[nodiscard]] std::uint32_t next_part() const noexcept { return static_cast<std::uint32_t>(plan_.parts.size()); }

    Result<void> add_part(Part part, int line) {
        const bool shadows_root = !plan_.parts.empty() && part.key == plan_.root_id;
        if (shadows_root || !plan_.part_with_key.emplace(fnv1a_64(part.key), next_part()).second) {
            return Error{.message = "two entities have the id " + in_quotes(part.key) + ". Rename one.", .line = line};
        }
        plan_.parts.push_back(std::move(part));
        return {};
    }

    Result<void> lay_out(const DraftEntity& entity, const std::string& key, std::uint32_t parent) {
        const std::uint32_t first = next_part();
        Result<void> done =
            entity.prefab.empty() ? add_part({.key = key, .parent = parent}, entity.line) : place(entity, key, parent);
        for (auto change = entity.overrides.begin(); done && change != entity.overrides.end(); ++change) {
            const ScenePlan& prefab = ScenePlan::of(*entity.prefab);
            const std::optional<std::uint32_t> part = prefab.find(change->id);
            if (!part || *part == 0) return no_such_part(*change, entity.prefab, part.has_value());
            if (change->removed) plan_.parts[first + *part].removed = true;
            done = fill(*change, first + *part);
        }
        return done ? fill(entity, first) : done;
    }

    Result<void> fill(const DraftEntity& entity, std::uint32_t part) {
        if (!entity.components.empty() || !entity.relations.empty()) edits_.emplace_back(&entity, part);
        if (entity.enabled) plan_.parts[part].enabled = *entity.enabled;
        for (const DraftEntity& child : entity.children) {
            const std::string key = child.id.empty() ? '#' + std::to_string(++numbered_) : std::string{child.id};
            if (Result<void> laid = lay_out(child, key, part); !laid) return laid;
        }
        return {};
    }

    Result<void> place(const DraftEntity& entity, const std::string& key, std::uint32_t parent) {
        const std::uint32_t first = next_part();
        for (const Part& from : ScenePlan::of(*entity.prefab).parts) {
            const bool top = next_part() == first;
            Part part{nested_key(key, from.key), top ? parent : first + from.parent, from.removed, from.components};
            if (top) part.prefab = entity.prefab;
            for (PartComponent& component : part.components) component.first_part += first;
            part.enabled = from.enabled;
            part.relations = from.relations;
            for (PartRelation& relation : part.relations) {
                relation.data.first_part += first;
                relation.target += first;
            }
            if (Result<void> added = add_part(std::move(part), entity.line); !added) return added;
        }
        return {};
    }

    static std::string suggest_part(const ScenePlan& plan, std::string_view asked, std::string_view otherwise) {
        NameSuggester nearest{asked};
        nearest.offer(plan.root_id);
        for (const Part& part : plan.parts) {
            if (part.key != root_key) nearest.offer(part.key);
        }
        return nearest.advice(otherwise);
    }

    static Error no_such_part(const DraftEntity& change, const Handle<Scene>& prefab, bool is_root) {
        const std::string path{prefab.path()};
        return {.message = is_root ? in_quotes(change.id) + " is the root of " + path +
                                         R"(. Override that in "components", beside "prefab".)"
                                   : path + " has no entity " + in_quotes(change.id) + " to override." +
                                         suggest_part(ScenePlan::of(*prefab), change.id, "Remove the override."),
                .line = change.line};
    }

    PartComponent own_value(const Description* description, std::shared_ptr<const PlannedValue> planned) {
        constexpr std::size_t counts_bytes = 16;  // Those of the shared pointer.
        own_value_bytes_ +=
            block_bytes(sizeof(PlannedValue) + counts_bytes) + planned->size_bytes + capacity_bytes(planned->hashes);
        return {description, std::move(planned)};
    }

    Result<void> apply(const DraftComponent& draft, std::vector<PartComponent>& components) {
        const auto base = std::ranges::find(components, draft.description, &PartComponent::description);
        if (!draft.standalone) {
            if (base != components.end()) components.erase(base);
            return {};
        }
        Result<PartComponent> component = read_over(draft, base != components.end() ? &*base : nullptr);
        if (!component) return component.error();
        if (base != components.end()) components.erase(base);
        components.push_back(std::move(*component));
        return {};
    }

    [[nodiscard]] Result<std::uint32_t> find_target(const DraftTarget& target) const {
        if (const std::optional<std::uint32_t> part = plan_.find(target.id)) return *part;
        return Error{.message = "no entity has the id " + in_quotes(target.id) + "." +
                                suggest_part(plan_, target.id, "Give one that id, or remove the relation."),
                     .line = target.line};
    }

    [[nodiscard]] Result<void> check_targets(const DraftRelations& draft) const {
        for (const DraftTarget& target : draft.targets) {
            if (const Result<std::uint32_t> part = find_target(target); !part) return part.error();
        }
        return {};
    }

    Result<void> apply(const DraftRelations& draft, std::vector<PartRelation>& relations) {
        // A file may name any number of unknown types, so they must not each cost a pass over the relations.
        if (draft.description == nullptr) return check_targets(draft);
        // Those that go are only emptied until the end, so that these places stay right.
        std::map<std::uint32_t, std::size_t> place_of;
        for (std::size_t place = 0; place < relations.size(); ++place) {
            if (relations[place].data.description == draft.description) place_of[relations[place].target] = place;
        }
        const auto remove_all = [&] {
            for (const auto& [target, place] : std::exchange(place_of, {})) relations[place] = {};
        };
        if (draft.removes_all) remove_all();
        for (const DraftTarget& target : draft.targets) {
            const Result<std::uint32_t> part = find_target(target);
            if (!part) return part.error();
            const auto base = place_of.find(*part);
            const bool overrides = base != place_of.end();
            if (!target.data.standalone) {
                if (overrides) relations[place_of.extract(base).mapped()] = {};
                continue;
            }
            Result<PartComponent> data = read_over(target.data, overrides ? &relations[base->second].data : nullptr);
            if (!data) return data.error();
            if (overrides) {
                relations[base->second].data = std::move(*data);
                continue;
            }
            if (has_one_target(*draft.description)) remove_all();
            place_of[*part] = relations.size();
            relations.push_back({std::move(*data), *part});
        }
        std::erase_if(relations, [](const PartRelation& relation) { return relation.data.description == nullptr; });
        return {};
    }

    /// The value that `draft` gives where a prefab gave `base`, which may be null.
    Result<PartComponent> read_over(const DraftComponent& draft, const PartComponent* base) {
        if (base == nullptr && !draft.standalone->has_references) return own_value(draft.description, draft.standalone);

        PlannedValue planned{draft.description->make()};
        if (base != nullptr) {
            planned.value.edit().assign(base->planned->value.view());
            planned.named = base->planned->named;
            planned.has_references = base->planned->has_references;
            if (planned.has_references) {
                remap_entities(planned.value.edit(), [&](Entity reference) {
                    return part_reference(base->first_part + reference.index() - 1);
                });
            }
        }
        std::size_t asked = 0;
        const auto loaded = [&](const AssetRequest&) -> Result<AnyHandle> {
            if (asked < draft.handles.size()) return draft.handles[asked++];
            return Error{"its migration reads other assets when it overrides a prefab than when it does not"};
        };
        const auto linked = [&](const Node& id) -> Result<Entity> {
            if (const std::optional<std::uint32_t> part = plan_.find(id.text)) return part_reference(*part);
            return Error{"no entity has the id " + in_quotes(id.text) + "." +
                         suggest_part(plan_, id.text, "Give one that id, or write null.")};
        };
        if (Result<void> read = read_draft_component(draft, planned, {.asset = loaded, .entity = linked}); !read)
            return read.error();
        if (!planned.has_references)
            planned.hashes = field_hashes_of(*draft.description, planned, [](Entity) { return 0; });
        return own_value(draft.description, std::make_shared<const PlannedValue>(std::move(planned)));
    }

    /// `key` is that of the part that has the component, or the `pair_key` of a relation.
    static void add_hashes(Fingerprint& made, std::uint64_t key, const PartComponent& component) {
        const auto add_leaves = [&](const std::vector<HashEntry>& hashes) {
            for (const HashEntry& each : hashes) made.hashes.push_back({address_of(key, each.address), each.value});
        };
        const auto key_of = [&](Entity reference) -> std::uint64_t {
            const std::size_t target = std::size_t{component.first_part} + reference.index() - 1;
            return target < made.parts.size() ? made.parts[target] : 0;
        };
        made.hashes.push_back({address_of(key, component_path(*component.description)),
                               static_cast<std::uint32_t>(component.description->version())});
        add_leaves(component.planned->hashes);
        if (component.planned->has_references)
            add_leaves(field_hashes_of(*component.description, *component.planned, key_of));
    }

    void make_fingerprint() {
        Fingerprint made;
        made.parts.reserve(plan_.parts.size());
        for (const Part& part : plan_.parts) made.parts.push_back(part.removed ? 0 : fnv1a_64(part.key));
        for (std::size_t index = 0; index < plan_.parts.size(); ++index) {
            const Part& part = plan_.parts[index];
            if (part.removed) continue;
            const std::uint64_t key = made.parts[index];
            if (index > 0) {
                made.hashes.push_back(
                    {address_of(key, parent_path), static_cast<std::uint32_t>(made.parts[part.parent])});
            }
            if (!part.enabled) made.hashes.push_back({address_of(key, disabled_path), 0});
            for (const PartComponent& component : part.components) add_hashes(made, key, component);
            for (const PartRelation& relation : part.relations) {
                if (plan_.parts[relation.target].removed) continue;
                add_hashes(made, pair_key(key, made.parts[relation.target]), relation.data);
            }
        }
        made.hashes.shrink_to_fit();
        std::ranges::sort(made.hashes);
        plan_.fingerprint = std::make_shared<const Fingerprint>(std::move(made));
    }

    ScenePlan plan_;
    std::vector<std::pair<const DraftEntity*, std::uint32_t>> edits_;
    std::size_t numbered_ = 0;
    std::uint64_t own_value_bytes_ = 0;
};

}  // namespace

Result<Scene> expand_draft(LoadContext& in, const SceneLoader& loader, const SceneDraft& draft) {
    Expander expander{loader, draft};
    Result<void> done = expander.measure(draft.root, in.bytes().size(), loader.options);
    if (done) done = expander.expand(draft.root);
    if (!done) return done.error();
    in.set_size_bytes(static_cast<std::size_t>(expander.count_memory()));
    expander.plan().file_hash = draft.file_hash;
    return ScenePlan::into_scene(std::move(expander.plan()));
}

}  // namespace kitloft::detail
