#include "reflect/transfer/capture_world.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "ecs/world_access.hpp"
#include "reflect/transfer/packed_values.hpp"
#include "reflect/transfer/written_types.hpp"

namespace kitloft::detail {
namespace {

class WorldCapturer {
public:
    WorldCapturer(const World& world, NetworkIds& ids, CapturedState& into)
        : world_(world), schema_(*into.schema), ids_(ids), into_(into), packer_([this](Entity entity) {
              return reference_to(entity);
          }) {}

    Result<void> capture(const CaptureOptions& options) {
        choose(options);
        if (!options.skip_undescribed)
            result_ = expect_types_described(world_, *SchemaAccess::state(schema_.schema), chosen_);
        if (result_) capture_components();
        for (std::size_t type = 0; type < schema_.relations.size() && result_; ++type) capture_relations(type);
        if (!result_) return result_;
        for (const Entity entity : chosen_) capture_siblings(entity);
        add_totals(into_.entities);
        add_totals(into_.families);
        add_totals(into_.relations);
        return {};
    }

private:
    struct Member {
        std::uint64_t id = 0;  ///< 0 for an entity that is not chosen.
        CapturedEntity* captured = nullptr;
    };

    void choose(const CaptureOptions& options) {
        members_.resize(std::size_t{slot_count(world_)} + 1);
        for (std::size_t slot = 1; slot < members_.size(); ++slot) {
            const Entity entity = id_in_slot(world_, static_cast<std::uint32_t>(slot));
            if (!world_.alive(entity) || (options.filter && !options.filter(entity))) continue;
            const std::uint64_t id = ids_.find_or_issue(entity);
            const auto added = into_.entities.emplace_hint(into_.entities.end(), id, CapturedEntity{});
            added->second.enabled = world_.enabled_self(entity);
            members_[slot] = {id, &added->second};
            chosen_.push_back(entity);
        }
    }

    std::uint64_t reference_to(Entity entity) {
        if (!world_.alive(entity)) return 0;
        const std::uint64_t id = members_[entity.index()].id;
        return id != 0 ? member_reference(id) : member_reference(ids_.find_or_issue(entity)) + 1;
    }

    std::string pack(const DeltaType& type, Entity owner, ValueView value) {
        Result<std::string> packed = packer_.pack(type, value);
        if (packed) return std::move(*packed);
        if (result_) result_ = Error{"entity " + to_string(owner) + ": " + packed.error().message, packed.error().code};
        return {};
    }

    void capture_components() {
        for (std::size_t index = 0; index < schema_.components.size(); ++index) {
            const DeltaType& type = schema_.components[index];
            const ValueType& value_type = *SchemaAccess::type(*type.description).value;
            for_each_with(
                world_, value_type.id, [&](std::span<const std::uint32_t> slots, std::span<const ValueArray> columns) {
                    for (std::size_t row = 0; row < slots.size(); ++row) {
                        CapturedEntity* const owner = members_[slots[row]].captured;
                        if (owner == nullptr) continue;
                        const ValueView value = ValueAccess::refer(value_type, columns[0].at(row));
                        owner->components.push_back({index, pack(type, id_in_slot(world_, slots[row]), value)});
                    }
                });
        }
    }

    void capture_relations(std::size_t index) {
        const DeltaType& type = schema_.relations[index];
        const ValueType& value_type = *SchemaAccess::type(*type.description).value;
        CapturedRelations relations;
        for_each_relation(world_, value_type.id, [&](Entity from, Entity to, const void* value) {
            const Member& source = members_[from.index()];
            if (source.captured == nullptr) return;
            relations.push_back({source.id, reference_to(to), pack(type, from, ValueAccess::refer(value_type, value))});
            ++source.captured->relation_ends;
            if (CapturedEntity* const target = members_[to.index()].captured) ++target->relation_ends;
        });
        if (!relations.empty()) into_.relations.emplace(index, std::move(relations));
    }

    /// Captures the family in which the entity is a child, unless a sibling has led to that already.
    void capture_siblings(Entity entity) {
        const Entity parent = world_.parent(entity);
        if (!parent || members_[entity.index()].captured->parent != 0) return;
        const std::uint64_t reference = reference_to(parent);
        CapturedChildren& children = into_.families[reference];
        for (Entity child = world_.first_child(parent); child; child = world_.next_sibling(child)) {
            const Member& member = members_[child.index()];
            if (member.captured == nullptr) continue;
            member.captured->parent = reference;
            children.push_back(member.id);
        }
    }

    template <class Parts>
    void add_totals(const Parts& parts) {
        for (const auto& [key, part] : parts) into_.totals.add(totals_of(schema_, key, part));
    }

    const World& world_;
    const DeltaSchema& schema_;
    NetworkIds& ids_;
    CapturedState& into_;
    ValuePacker packer_;
    std::vector<Entity> chosen_;
    std::vector<Member> members_;  ///< By slot.
    Result<void> result_;
};

}  // namespace

Result<void> capture_world(const World& world, const CaptureOptions& options, NetworkIds& ids, CapturedState& into) {
    ids.forget_dead(world);
    return WorldCapturer{world, ids, into}.capture(options);
}

}  // namespace kitloft::detail
