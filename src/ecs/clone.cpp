// Copying a subtree within its world.

#include <algorithm>
#include <string>
#include <unordered_map>

#include <kitloft/ecs/world.hpp>

#include "disabled.hpp"
#include "saved_world.hpp"
#include "world_access.hpp"

namespace kitloft {
namespace detail {
namespace {

/// One `clone`. All that can fail or throw comes before `make`, and changes nothing.
class Cloner {
public:
    Cloner(State& state, std::uint32_t root) : state_(state) {
        for (std::uint32_t index = root; index != 0; index = state.hierarchy.next_within(index, root)) {
            places_.emplace(index, originals_.size());
            originals_.push_back(entity_at(state, index));
            list_components(index);
            list_links(index);
        }
        std::ranges::stable_sort(links_, {}, &CopiedLink::link);
    }
    Cloner(const Cloner&) = delete;
    Cloner& operator=(const Cloner&) = delete;
    ~Cloner() {
        for (const RetiredCell& copy : unplaced_) destroy(*copy.type, copy.cell, 1);
    }

    [[nodiscard]] Result<void> check() const {
        for (const CopiedComponent& copied : components_) {
            if (!can_copy(copied.component->type)) return copy_refusal(copied.component->type, "clone");
        }
        for (const CopiedLink& copied : links_) {
            if (!can_copy(copied.relation->component->type))
                return copy_refusal(copied.relation->component->type, "clone");
        }
        return {};
    }

    void copy_values() {
        unplaced_.reserve(components_.size() + links_.size());
        for (CopiedComponent& copied : components_) copied.cell = copy_of(copied.component->type, copied.cell);
        for (CopiedLink& copied : links_) copied.cell = copy_of(copied.relation->component->type, copied.cell);
    }

    /// Call it, and the rest, under a `Freeze`.
    void make() {
        unplaced_.clear();
        auto next = components_.begin();
        for (std::size_t place = 0; place < originals_.size(); ++place) {
            const auto first = next;
            while (next != components_.end() && next->owner == place) ++next;
            twins_.push_back(spawn_twin({first, next}));
            attach_twin(place);
        }
        for (CopiedLink& copied : links_) make_link(copied);
        // The original's parent may be going, which leaves the twin with none.
        if (state_.dormant) update_dormant(state_, twins_.front().index());
        run_cloned_hooks();
    }

    void notify_observers() {
        // The numbered ones go first, so that nothing that an observer spawns comes between them.
        std::ranges::stable_sort(components_, {}, [](const CopiedComponent& copied) {
            const CloneOrder order = copied.component->type.clone_order;
            return std::pair{order == nullptr, order ? order(copied.cell) : 0};
        });
        for (const CopiedComponent& copied : components_) {
            notify_of_value(state_, full(*copied.component).on_add, *copied.component, twins_[copied.owner],
                            copied.cell);
        }
        for (const Entity twin : attached_) {
            if (is_alive(state_, twin)) notify(state_, state_.observers.on_reparent, twin, nullptr);
        }
        for (const CopiedLink& copied : links_) notify_related(state_, *copied.relation, copied.link);
    }

    [[nodiscard]] std::span<const Entity> originals() const noexcept { return originals_; }
    [[nodiscard]] std::span<const Entity> twins() const noexcept { return twins_; }

private:
    // In both, `cell` is the original's, then the copy in the arena, and in a component at last the twin's.
    struct CopiedComponent {
        std::size_t owner;
        Component* component;
        void* cell;
    };
    struct CopiedLink {
        FullRelation* relation;
        std::uint32_t link;  ///< The original's, and then the twin's.
        void* cell;
    };

    void list_components(std::uint32_t index) {
        for (const auto& component : state_.components) {
            void* const cell = component->type.skipped ? nullptr : find_cell(state_, *component, index);
            if (cell) components_.push_back({originals_.size() - 1, component.get(), cell});
        }
    }

    void list_links(std::uint32_t index) {
        for (const auto& relation : state_.relations.types) {
            std::uint32_t link = relation->component->type.skipped ? 0 : relation->lists[source_end].get(index).first;
            for (; link != 0; link = relation->links[link].next[source_end]) {
                links_.push_back({relation.get(), link, relation->cell(link)});
            }
        }
    }

    void* copy_of(const ComponentType& type, void* cell) {
        void* const copy = arena_.allocate(type.size, type.alignment);
        std::size_t made = 0;
        type.relocate ? type.copy(copy, cell, 1, made) : relocate(type, copy, cell, 1);
        unplaced_.push_back({&type, copy, false});
        return copy;
    }

    Entity spawn_twin(std::span<CopiedComponent> values) {
        std::vector<Component*> in_table;
        for (const CopiedComponent& copied : values) {
            if (!copied.component->type.sparse) in_table.push_back(copied.component);
        }
        Table& table = make_room(state_, table_for(state_, std::move(in_table)));
        const std::uint32_t row = table.size++;
        const Entity twin = take_slot(state_, table.id, row);
        table.indices[row] = twin.index();
        table.arrived = state_.tick;
        for (CopiedComponent& copied : values) {
            Component& component = *copied.component;
            void* const cell = component.type.sparse ? insert_cell(state_, component, twin.index())
                                                     : stored_cell(component, twin.index(), table.id, row);
            relocate(component.type, cell, std::exchange(copied.cell, cell), 1);
            if (component.type.logged) log_write(state_, twin.index());
            if (component.watched) mark_changed(state_, component, twin.index(), state_.tick);
        }
        return twin;
    }

    /// The twin of an entity in the tree; any other itself, or 0 if it is being despawned.
    [[nodiscard]] std::uint32_t counterpart(std::uint32_t index) const {
        if (const auto found = places_.find(index); found != places_.end()) return twins_[found->second].index();
        return is_despawning(state_, index) ? 0 : index;
    }

    void run_cloned_hooks() const {
        const Twins twins{this, [](const void* clone, Entity original) {
                              const auto& self = *static_cast<const Cloner*>(clone);
                              const auto found = self.places_.find(original.index());
                              const bool copied =
                                  found != self.places_.end() && self.originals_[found->second] == original;
                              return copied ? self.twins_[found->second] : Entity{};
                          }};
        for (const CopiedComponent& copied : components_) {
            if (copied.component->type.on_cloned) copied.component->type.on_cloned(copied.cell, twins);
        }
    }

    void attach_twin(std::size_t place) {
        const std::uint32_t parent = counterpart(state_.hierarchy.parent(originals_[place].index()));
        if (parent == 0) return;
        state_.hierarchy.attach(twins_[place].index(), parent, 0);
        attached_.push_back(twins_[place]);
    }

    void make_link(CopiedLink& copied) {
        const ComponentType& type = copied.relation->component->type;
        const Link original = copied.relation->links[copied.link];
        const std::uint32_t to = counterpart(original.slots[target_end]);
        copied.link = to == 0 ? 0 : append_link(state_, *copied.relation, counterpart(original.slots[source_end]), to);
        to == 0 ? destroy(type, copied.cell, 1) : relocate(type, copied.relation->cell(copied.link), copied.cell, 1);
    }

    State& state_;
    std::vector<Entity> originals_;
    std::vector<Entity> twins_;
    std::vector<Entity> attached_;
    std::unordered_map<std::uint32_t, std::size_t> places_;  ///< Among the originals, by slot.
    std::vector<CopiedComponent> components_;
    std::vector<CopiedLink> links_;
    Arena arena_;
    std::vector<RetiredCell> unplaced_;
};

}  // namespace

Result<Entity> clone_tree(World& world, Entity root, const ClonedVisitor& before_observers) {
    State& state = full(store_of(world));
    expect_unshared(state, "clone");
    if (!is_alive(state, root)) return Error{"clone: " + why_gone(state, root), ErrorCode::not_found};
    Cloner cloner(state, root.index());
    if (const Result<void> copyable = cloner.check(); !copyable) return copyable.error();
    cloner.copy_values();

    const Freeze freeze(state);
    cloner.make();
    if (before_observers) before_observers(cloner.originals(), cloner.twins());
    cloner.notify_observers();
    return cloner.twins().front();
}

}  // namespace detail

Result<Entity> World::clone(Entity original) {
    return detail::clone_tree(*this, original, {});
}

}  // namespace kitloft
