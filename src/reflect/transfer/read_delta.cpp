#include "reflect/transfer/read_delta.hpp"

#include <algorithm>
#include <utility>

#include <kitloft/core/detail/fnv.hpp>

#include "reflect/transfer/delta_bytes.hpp"
#include "reflect/transfer/packed_values.hpp"
#include "reflect/transfer/untrusted_input.hpp"

namespace kitloft::detail {
namespace {

/// Checks the header and the checksum, and returns the bytes between.
Result<std::string_view> open_delta(std::string_view delta, const CapturedState& state) {
    DeltaCursor header{delta};
    if (header.fixed(1) != delta_mark) return Error{"these bytes are not a delta. Pass what encode_delta returned."};
    if (const std::uint64_t format = header.fixed(1); format > delta_format) {
        return Error{"it has format " + std::to_string(format) + ", and this game reads up to " +
                         std::to_string(delta_format) + ". Run the same release of the game at both ends.",
                     ErrorCode::unsupported};
    } else if (format == 0 || delta.size() < delta_header_bytes + delta_checksum_bytes) {
        return Error{"it is cut short or damaged. Have it sent again."};
    }
    const std::string_view summed = delta.substr(0, delta.size() - delta_checksum_bytes);
    if (DeltaCursor{delta.substr(summed.size())}.fixed(delta_checksum_bytes) != fnv1a_32(summed)) {
        return Error{"it is cut short or damaged: it does not match its checksum. Have it sent again."};
    }
    const std::string_view body = summed.substr(delta_header_bytes);
    const std::uint64_t fingerprint = header.fixed(4);
    const bool needs_no_schema = fingerprint == 0 && body.find_first_not_of('\0') == std::string_view::npos;
    if (fingerprint != state.schema->fingerprint && !needs_no_schema) {
        return Error{
            "it was written with another schema. Describe the same components, relations, fields and versions at both "
            "ends.",
            ErrorCode::unsupported};
    }
    if (header.fixed(4) != state.totals.short_hash()) {
        return Error{
            "it starts from another state than this one, so it is repeated, out of order or from another sender. Apply "
            "each delta once and in order, or start again from an empty capture.",
            ErrorCode::drift};
    }
    return body;
}

Entity member_placeholder(std::uint64_t id) noexcept {
    return placeholder(member_reference(id));
}

class DeltaReader {
public:
    DeltaReader(std::string_view body, const CapturedState& state, const HandleLoader& loader,
                const ApplyDeltaOptions& options, DecodedDelta& into)
        : in_(body),
          body_bytes_(body.size()),
          state_(state),
          schema_(*state.schema),
          options_(options),
          into_(into),
          changes_(into.changes),
          edit_(into.edit),
          budget_(options.limit_memory_bytes),
          unpacker_(budget_, loader) {}
    DeltaReader(const DeltaReader&) = delete;
    DeltaReader& operator=(const DeltaReader&) = delete;

    Result<void> read() {
        const bool whole = read_section(largest_network_id, &DeltaReader::read_entity) &&
                           check_entity_count(changes_.despawned.size()) &&
                           read_section(member_reference(largest_network_id) + 1, &DeltaReader::read_family) &&
                           link_children() && read_section(schema_.relations.size(), &DeltaReader::read_relations) &&
                           check_despawned() && (in_.rest().empty() || damaged("it goes on after its end"));
        if (!whole) return error_;
        into_.totals = changes_.totals_in(state_);
        if (into_.totals.bytes > options_.limit_memory_bytes) return budget_.exceeded();
        return {};
    }

private:
    /// A child, and a reference to its parent.
    using ChildLink = std::pair<std::uint64_t, std::uint64_t>;

    // Failing. Each of these returns false if it has set the error.

    bool check(const Result<void>& result) {
        if (!result) error_ = result.error();
        return result;
    }

    bool damaged(const std::string& how) {
        const std::size_t at = delta_header_bytes + body_bytes_ - in_.rest().size();
        const std::string what =
            in_.failed() ? "it ends early, or has a malformed number" : how + ", before byte " + std::to_string(at);
        return check(Error{"it is damaged: " + what + ". Check the sender."});
    }

    bool bad_entity(std::uint64_t id, const std::string& how) {
        return damaged("network id " + std::to_string(id) + " " + how);
    }

    bool spend(std::uint64_t bytes) { return check(budget_.spend(DecodingBudget::record_bytes + bytes)); }

    bool check_entity_count(std::size_t despawned) {
        return state_.entities.size() + into_.spawned.size() - despawned <= options_.limit_entities ||
               check(over_input_limit("its entities", options_.limit_entities, "limit_entities"));
    }

    // The state as the delta has left it so far.

    /// Null if there is none. It finds one that the delta despawns.
    [[nodiscard]] const CapturedEntity* find_entity(std::uint64_t id) const {
        for (const auto* entities : {&std::as_const(changes_.entities), &state_.entities}) {
            if (const auto found = entities->find(id); found != entities->end()) return &found->second;
        }
        return nullptr;
    }

    /// The entity must exist.
    CapturedEntity& change_entity(std::uint64_t id) {
        return changes_.entities.try_emplace(id, *find_entity(id)).first->second;
    }

    bool expect_living(std::uint64_t id) {
        return (find_entity(id) != nullptr && !changes_.despawned.contains(id)) || bad_entity(id, "does not exist");
    }

    bool expect_reference(std::uint64_t reference) {
        if (!is_reference(reference)) return damaged("a reference to an entity is out of range");
        return is_outsider(reference) || expect_living(referenced_id(reference));
    }

    // Entities and components.

    /// Keys rise from 1 to `last_key`.
    bool read_section(std::uint64_t last_key, bool (DeltaReader::*read_part)(std::uint64_t)) {
        for (std::uint64_t key = 0;;) {
            const std::uint64_t step = in_.varint();
            if (in_.failed() || step > last_key - key) return damaged("an id or a type is out of range");
            if (step == 0) return true;
            key += step;
            if (!spend(0) || !(this->*read_part)(key)) return false;
        }
    }

    bool read_entity(std::uint64_t id) {
        const std::uint64_t head = in_.varint();
        const auto action = static_cast<EntityAction>(head & 3U);
        if (in_.failed() || action > EntityAction::change || (action == EntityAction::despawn && head != 0)) {
            return bad_entity(id, "has an unknown action");
        }
        if (action == EntityAction::spawn) {
            if (find_entity(id) != nullptr) return bad_entity(id, "is spawned, but exists");
            changes_.entities.emplace(id, CapturedEntity{});
            into_.spawned.push_back(id);
            // Every entity that there is may yet be despawned.
            if (!check_entity_count(state_.entities.size())) return false;
        } else if (!expect_living(id)) {
            return false;
        }
        CapturedEntity& entity = change_entity(id);
        if (action == EntityAction::despawn) {
            changes_.despawned.insert(id);
            edit_.despawned.push_back(member_placeholder(id));
            return true;
        }
        const bool enabled = (head & 4U) == 0;
        if (std::exchange(entity.enabled, enabled) != enabled || action == EntityAction::spawn) {
            (enabled ? edit_.enabled : edit_.disabled).push_back(member_placeholder(id));
        }
        return read_changes(id, head >> 3U, entity.components);
    }

    /// Reads an entity's changes, and counts the archetypes that they take it through.
    bool read_changes(std::uint64_t id, std::uint64_t count, std::vector<CapturedComponent>& components) {
        const std::size_t first_removed = edit_.removed.size();
        const std::size_t additions = edit_.additions.size();
        if (!read_components(id, count, components)) return false;
        const std::span removed = std::span{edit_.removed}.subspan(first_removed);
        std::span<const WorldEdit::NewComponent> added;
        if (edit_.additions.size() != additions) {
            edit_.additions.back().sort();
            added = edit_.additions.back().components;
        }
        return (removed.empty() && added.empty()) ||
               check(into_.archetypes.spend(former_components(id), removed, added, budget_));
    }

    [[nodiscard]] std::vector<const Description*> former_components(std::uint64_t id) const {
        std::vector<const Description*> types;
        const auto former = state_.entities.find(id);
        if (former == state_.entities.end()) return types;
        for (const CapturedComponent& component : former->second.components) {
            types.push_back(schema_.components[component.type].description);
        }
        return types;
    }

    bool read_components(std::uint64_t id, std::uint64_t count, std::vector<CapturedComponent>& components) {
        for (std::uint64_t least_type = 0; count != 0; --count) {
            const std::uint64_t head = in_.varint();
            if (in_.failed() || head >> 2U < least_type || head >> 2U >= schema_.components.size()) {
                return bad_entity(id, "has a component that is unknown or out of order");
            }
            const auto index = static_cast<std::size_t>(head >> 2U);
            least_type = index + 1;
            const DeltaType& type = schema_.components[index];
            const auto action = static_cast<ComponentAction>(head & 3U);
            const auto at = std::ranges::lower_bound(components, index, {}, &CapturedComponent::type);
            const bool has = at != components.end() && at->type == index;
            if (action > ComponentAction::patch || has == (action == ComponentAction::add)) {
                return bad_entity(id, "has a change that does not suit its " + std::string{type.description->name()});
            }
            const WorldEdit::Place place{type.description, member_placeholder(id)};
            if (action == ComponentAction::remove) {
                components.erase(at);
                edit_.removed.push_back(place);
                if (!spend(0)) return false;
            } else if (action == ComponentAction::add) {
                if (!read_added(type, place, components.insert(at, {index})->packed)) return false;
            } else if (!read_patch(type, place, at->packed)) {
                return false;
            }
        }
        return true;
    }

    bool read_packed(const DeltaType& type, std::string& into) {
        const std::string_view packed = take_packed(type, in_);
        if (in_.failed()) return damaged("a value is cut short");
        if (!spend(type.size_bytes + 2 * std::uint64_t{packed.size()})) return false;
        into = packed;
        return true;
    }

    bool unpack(const DeltaType& type, const WorldEdit::Place& place, std::string_view packed, std::string_view mask,
                ValueRef into) {
        if (check(unpacker_.unpack(type, packed, mask, into))) return true;
        error_.message.insert(0, "network id " + std::to_string(referenced_id(reference_in(place.entity))) + ": ");
        error_.line = 0;
        return false;
    }

    bool read_added(const DeltaType& type, const WorldEdit::Place& place, std::string& packed) {
        if (!read_packed(type, packed)) return false;
        if (edit_.additions.empty() || edit_.additions.back().entity != place.entity) {
            edit_.additions.push_back({place.entity});
        }
        const CellMaker& cell = SchemaAccess::type(*type.description).cell;
        std::vector<WorldEdit::NewComponent>& added = edit_.additions.back().components;
        added.push_back({type.description, LooseComponent{cell}, type.unsent_needs});
        if (!unpack(type, place, packed, {}, added.back().value())) return false;
        // The hook has run at the sender, and what it wrote there must win over what it writes here.
        return cell.type->on_added == nullptr || add_patch(type, place, packed, {}, edit_.patches_after_observers);
    }

    bool read_patch(const DeltaType& type, const WorldEdit::Place& place, std::string& packed) {
        PatchedValue patched;
        if (!take_patch(type, packed, in_, patched)) {
            return damaged("the changed fields of a " + std::string{type.description->name()} + " do not fit it");
        }
        packed = std::move(patched.packed);
        return add_patch(type, place, packed, patched.mask, edit_.patches);
    }

    bool add_patch(const DeltaType& type, const WorldEdit::Place& place, std::string_view packed, std::string_view mask,
                   std::vector<WorldEdit::Patch>& patches) {
        if (!spend(type.size_bytes + 2 * std::uint64_t{packed.size()})) return false;
        patches.push_back({place, type.description->make(), masked_fields(type, mask)});
        return unpack(type, place, packed, mask, patches.back().value.edit());
    }

    // Lists.

    /// Reads the edits of the list with this key. Calls `edit(action, item)` for each item, in order, until it fails:
    /// with an old one, or with null for one to insert.
    template <class Item, class Edit>
    bool read_list(const std::map<std::uint64_t, std::vector<Item>>& lists, std::uint64_t key, const Edit& edit) {
        std::span<const Item> left;
        if (const auto found = lists.find(key); found != lists.end()) left = found->second;
        for (bool more = true; more;) {
            const std::uint64_t head = in_.varint();
            const auto action = static_cast<ListAction>(head & 3U);
            more = head != 0;
            const std::uint64_t count = more ? head >> 2U : left.size();
            const bool inserts = action == ListAction::insert;
            if (in_.failed() || (more && count == 0) || count > (inserts ? in_.rest().size() : left.size())) {
                return damaged("an edit does not fit its list");
            }
            for (std::size_t i = 0; i < count; ++i) {
                if (!edit(action, inserts ? nullptr : &left[i])) return false;
            }
            if (!inserts) left = left.subspan(static_cast<std::size_t>(count));
        }
        return true;
    }

    bool read_family(std::uint64_t parent) {
        if (!is_reference(parent)) return damaged("a reference to a parent is out of range");
        CapturedChildren& children = changes_.families[parent];
        WorldEdit::Family family{placeholder(parent)};
        const auto edit = [&](ListAction action, const std::uint64_t* old) {
            if (action == ListAction::patch) return damaged("a child has changed fields");
            if (action == ListAction::drop) {
                dropped_.emplace_back(*old, parent);
                return true;
            }
            const std::uint64_t child = old != nullptr ? *old : in_.varint();
            if (old == nullptr) {
                if (!expect_reference(parent) || !expect_living(child) || !spend(0)) return false;
                inserted_.emplace_back(child, parent);
            }
            children.push_back(child);
            family.children.push_back({member_placeholder(child), old == nullptr});
            return true;
        };
        if (!read_list(state_.families, parent, edit)) return false;
        edit_.families.push_back(std::move(family));
        return true;
    }

    /// Once every family has been read, since a child may be inserted in one before it is dropped from another.
    bool link_children() {
        for (const auto& [child, parent] : dropped_) change_entity(child).parent = 0;
        for (const auto& [child, parent] : inserted_) {
            if (std::exchange(change_entity(child).parent, parent) != 0) return bad_entity(child, "is a child twice");
        }
        const auto parent_of = [this](std::uint64_t id) {
            const std::uint64_t parent = find_entity(id)->parent;
            return is_outsider(parent) ? 0 : referenced_id(parent);
        };
        ParentCycles<std::uint64_t> cycles;
        for (const auto& [child, parent] : inserted_) {
            if (cycles.found_above(child, parent_of)) return bad_entity(child, "has ancestors that form a cycle");
        }
        for (const auto& [child, parent] : dropped_) {
            if (changes_.despawned.contains(child) || find_entity(child)->parent == parent) continue;
            edit_.detached.push_back({member_placeholder(child), member_placeholder(referenced_id(parent))});
        }
        return true;
    }

    void count_ends(const CapturedRelation& relation, bool added) {
        for (const std::uint64_t end : {member_reference(relation.from), relation.to}) {
            if (is_outsider(end)) continue;
            std::size_t& ends = change_entity(referenced_id(end)).relation_ends;
            ends = added ? ends + 1 : ends - 1;
        }
    }

    static WorldEdit::Place place_of(const DeltaType& type, const CapturedRelation& relation) noexcept {
        return {type.description, member_placeholder(relation.from), placeholder(relation.to)};
    }

    bool read_new_relation(const DeltaType& type, CapturedRelation& relation) {
        relation.from = in_.varint();
        relation.to = in_.varint();
        if (!expect_living(relation.from) || !expect_reference(relation.to) || !read_packed(type, relation.packed)) {
            return false;
        }
        count_ends(relation, true);
        const WorldEdit::Place place = place_of(type, relation);
        edit_.relations.push_back({place, type.description->make()});
        return unpack(type, place, relation.packed, {}, edit_.relations.back().value.edit());
    }

    bool read_relations(std::uint64_t key) {
        const DeltaType& type = schema_.relations[static_cast<std::size_t>(key - 1)];
        CapturedRelations& relations = changes_.relations[key - 1];
        std::vector<const CapturedRelation*> dropped;
        bool any_inserted = false;
        const auto edit = [&](ListAction action, const CapturedRelation* old) {
            if (old == nullptr) {
                any_inserted = true;
                return read_new_relation(type, relations.emplace_back());
            }
            if (action == ListAction::drop) {
                count_ends(*old, false);
                dropped.push_back(old);
                return true;
            }
            relations.push_back(*old);
            // A world relates only at the end, so all that follow a new one must go there after it.
            if (any_inserted) edit_.relations.push_back({place_of(type, *old)});
            return action == ListAction::keep || read_patch(type, place_of(type, *old), relations.back().packed);
        };
        if (!read_list(state_.relations, key - 1, edit)) return false;
        return finish_relations(type, any_inserted ? relations : std::span<const CapturedRelation>{}, dropped);
    }

    /// `relations` is the new list, or nothing if none was inserted.
    bool finish_relations(const DeltaType& type, std::span<const CapturedRelation> relations,
                          std::span<const CapturedRelation* const> dropped) {
        std::vector<std::pair<std::uint64_t, std::uint64_t>> ends;
        ends.reserve(relations.size());
        for (const CapturedRelation& relation : relations) ends.emplace_back(relation.from, relation.to);
        std::ranges::sort(ends);
        const bool one_target = SchemaAccess::type(*type.description).cell.type->one_target;
        const auto twice = std::ranges::adjacent_find(
            ends, [one_target](const auto& a, const auto& b) { return one_target ? a.first == b.first : a == b; });
        if (twice != ends.end()) {
            return bad_entity(twice->first, "has more than one " + std::string{type.description->name()});
        }
        for (const CapturedRelation* relation : dropped) {
            const bool only_moves = std::ranges::binary_search(ends, std::pair{relation->from, relation->to});
            if (only_moves || changes_.despawned.contains(relation->from)) continue;
            edit_.unrelated.push_back({type.description, member_placeholder(relation->from),
                                       member_placeholder(referenced_id(relation->to))});
        }
        return true;
    }

    bool check_despawned() {
        for (const std::uint64_t id : changes_.despawned) {
            const auto family = changes_.families.find(member_reference(id));
            const bool has_children = family != changes_.families.end()
                                          ? !family->second.empty()
                                          : state_.families.contains(member_reference(id));
            const CapturedEntity& entity = *find_entity(id);
            if (has_children || entity.parent != 0 || entity.relation_ends != 0) {
                return bad_entity(id, "is despawned, but keeps a parent, a child or a relation");
            }
        }
        return true;
    }

    DeltaCursor in_;
    std::size_t body_bytes_;
    const CapturedState& state_;
    const DeltaSchema& schema_;
    const ApplyDeltaOptions& options_;
    DecodedDelta& into_;
    StateChanges& changes_;
    WorldEdit& edit_;
    DecodingBudget budget_;
    ValueUnpacker unpacker_;
    std::vector<ChildLink> dropped_;
    std::vector<ChildLink> inserted_;
    Error error_;
};

}  // namespace

Result<void> read_delta(std::string_view delta, const CapturedState& state, const ArchetypeEstimate& archetypes,
                        const HandleLoader& loader, const ApplyDeltaOptions& options, DecodedDelta& into) {
    if (delta.size() > options.limit_bytes) {
        return over_input_limit("its size in bytes", options.limit_bytes, "limit_bytes");
    }
    const Result<std::string_view> body = open_delta(delta, state);
    if (!body) return body.error();
    into.archetypes = ArchetypeEstimate{&archetypes};
    if (Result<void> read = DeltaReader{*body, state, loader, options, into}.read(); !read) return read;
    if (archetypes.bytes() + into.archetypes.bytes() > options.limit_memory_bytes) {
        return over_input_limit("the bytes of memory for all the combinations of components that have been sent",
                                options.limit_memory_bytes, "limit_memory_bytes");
    }
    return {};
}

}  // namespace kitloft::detail
