// Random calls, also from inside loops and observers, checked against maps and vectors.

#include <algorithm>
#include <array>
#include <bitset>
#include <map>
#include <optional>
#include <random>
#include <set>
#include <tuple>

#include <gtest/gtest.h>

#include "components.hpp"

namespace ecs_test {
namespace {

using kitloft::Entity;

struct Exact {
    static constexpr auto changes = kitloft::Changes::per_entity;
    int points = 0;
};

using Types = std::tuple<Health, Coin, Tracked, Fragile, Stunned, SparseTracked, Exact>;
constexpr std::size_t type_count = std::tuple_size_v<Types>;
using Shape = std::bitset<type_count>;

template <class T, std::size_t at = 0>
constexpr std::size_t number_of() {
    if constexpr (std::is_same_v<T, std::tuple_element_t<at, Types>>) {
        return at;
    } else {
        return number_of<T, at + 1>();
    }
}

template <class... Ts>
const Shape shape_of{(0U | ... | (1U << number_of<Ts>()))};

template <class Fn>
void each_type(Fn fn) {
    [&fn]<class... Ts>(std::tuple<Ts...>*) { (fn.template operator()<Ts>(), ...); }(static_cast<Types*>(nullptr));
}

template <class T>
int value_of(const T& component) {
    if constexpr (std::is_empty_v<T>) {
        return 0;
    } else if constexpr (std::is_aggregate_v<T>) {
        const auto& [value] = component;
        return value;
    } else {
        return component.value();
    }
}

struct Slot {
    int value = 0;
    bool told = false;  ///< Its `on_remove` has run.
    bool leaving = false;
};

struct Thing {
    std::array<std::optional<Slot>, type_count> slots{};
    bool changed = false;
    Entity parent{};
    Entities children{};

    [[nodiscard]] Shape shape() const {
        Shape shape;
        for (std::size_t i = 0; i < type_count; ++i) shape[i] = slots[i].has_value();
        return shape;
    }
};

struct Model {
    std::map<Entity, Thing> things;
    Entities issued{Entity{}};
};

struct Interruption {};

class Trial {
public:
    Trial(Census& census, unsigned seed) : census_(census), random_(seed), observed_(seed % 3 != 0) {
        if (seed % 4 == 3) world_.check_references();
        if (!observed_) return;
        observe<Tracked>();
        observe<SparseTracked>();
    }

    void step() {
        start_.reset();
        const unsigned roll = pick(100);
        if (roll < 2) {
            saved_.emplace(*world_.snapshot(), model_);
        } else if (roll < 4 && saved_) {
            world_.restore(saved_->first);
            model_ = saved_->second;
            for (auto& [entity, thing] : model_.things) thing.changed = true;
        } else if (roll == 4) {
            world_.shrink_to_fit();
        } else if (roll < 10) {
            check_changes();
        } else {
            act();
        }
        check_all();
        EXPECT_EQ(census_.living, counted(model_) + (saved_ ? counted(saved_->second) : 0));
    }

private:
    unsigned pick(std::size_t choices) { return static_cast<unsigned>(random_() % choices); }

    Entity pick_entity() {
        if (model_.things.empty() || pick(8) == 0) return model_.issued[pick(model_.issued.size())];
        return std::next(model_.things.begin(), pick(model_.things.size()))->first;
    }

    Thing* thing_of(Entity entity) {
        const auto found = model_.things.find(entity);
        return found == model_.things.end() ? nullptr : &found->second;
    }

    template <class T>
    T make(int value) {
        if constexpr (std::is_empty_v<T>) {
            return T{};
        } else if constexpr (std::is_aggregate_v<T>) {
            return T{value};
        } else {
            return T{census_, value};
        }
    }

    static int counted(const Model& model) {
        std::size_t count = 0;
        for (const auto& [entity, thing] : model.things) {
            count += (thing.shape() & shape_of<Tracked, Fragile, SparseTracked>).count();
        }
        return static_cast<int>(count);
    }

    void act() {
        const unsigned roll = pick(100);
        const Entity entity = pick_entity();
        const unsigned type = pick(type_count);
        if (roll < 22) {
            if (model_.things.size() < 40) spawn_any(type);
        } else if (roll < 44) {
            each_type([&]<class T> { type == number_of<T>() ? add<T>(entity) : void(); });
        } else if (roll < 48) {
            type % 2 == 0 ? emplace<Exact>(entity) : emplace<Stunned>(entity);
        } else if (roll < 49) {
            remove_two(entity);
        } else if (roll < 50) {
            each_type([&]<class T> { type == number_of<T>() && !is_observed(type) ? remove_all<T>() : void(); });
        } else if (roll < 62) {
            each_type([&]<class T> { type == number_of<T>() ? remove<T>(entity) : void(); });
        } else if (roll < 73) {
            despawn(entity);
        } else if (roll < 87) {
            set_parent(entity, pick(5) == 0 ? Entity{} : pick_entity());
        } else if (roll < 99) {
            loop_any(type);
        } else if (pick(5) == 0) {
            clear();
        }
    }

    /// What a callback does. Deeper ones do less, so that every step ends.
    void act_inside() {
        ++depth_;
        while (depth_ < 4 && pick(1 + depth_ * depth_) == 0) act();
        --depth_;
    }

    void spawn_any(unsigned kind) {
        if (kind == 0) spawn<>();
        if (kind == 1) spawn<Health, Exact>();
        if (kind == 2) spawn<Tracked, Health, Stunned>();
        if (kind == 3) spawn<SparseTracked, Tracked, Coin>();
        if (kind == 4) spawn<Fragile, Exact, Health>();
        if (kind > 4) spawn<Health, Tracked>();
    }

    template <class... Ts>
    void spawn() {
        [[maybe_unused]] const int value = ++last_value_;
        unborn_.emplace();
        ((unborn_->slots[number_of<Ts>()] = Slot{std::is_empty_v<Ts> ? 0 : value}), ...);
        unborn_->changed = true;
        attempt([&] { name_the_unborn(world_.spawn(make<Ts>(value)...)); });
        unborn_.reset();
    }

    /// The new id is first seen either by an observer or by the caller.
    void name_the_unborn(Entity entity) {
        if (!unborn_) return;
        EXPECT_EQ(std::ranges::count(model_.issued, entity), 0);
        model_.issued.push_back(entity);
        model_.things[entity] = *std::exchange(unborn_, std::nullopt);
    }

    /// Returns false if a component's constructor threw.
    template <class Call>
    bool attempt(Call call) {
        census_.copies_left = pick(4) == 0 ? 0 : -1;
        bool constructed = true;
#if KITLOFT_EXCEPTIONS
        try {
            call();
        } catch (const std::runtime_error&) {
            constructed = false;
        } catch (const Interruption&) {
            ++interruptions_;
        }
#else
        call();
#endif
        census_.copies_left = -1;
        return constructed;
    }

    void sometimes_throw([[maybe_unused]] int one_in) {
#if KITLOFT_EXCEPTIONS
        if (pick(one_in) == 0) throw Interruption{};
#endif
    }

    template <class T>
    void add(Entity entity) {
        const int value = std::is_empty_v<T> ? 0 : ++last_value_;
        Thing* const thing = thing_of(entity);
        if (!thing) {
            EXPECT_FALSE(world_.add(entity, make<T>(value)));
            return;
        }
        std::optional<Slot>& slot = thing->slots[number_of<T>()];
        const std::optional<Slot> before = slot;
        if (!slot) slot.emplace();
        slot->value = value;
        thing->changed |= std::is_same_v<T, Exact>;
        if (!attempt([&] { EXPECT_TRUE(world_.add(entity, make<T>(value))); })) slot = before;
    }

    template <class T>
    void remove(Entity entity) {
        Thing* thing = thing_of(entity);
        std::optional<Slot>* slot = thing ? &thing->slots[number_of<T>()] : nullptr;
        const bool removes = slot && *slot && !(*slot)->leaving && !(*slot)->told;
        if (removes) (*slot)->leaving = true;
        EXPECT_EQ(world_.remove<T>(entity), removes);
        if (!removes || !thing_of(entity)) return;
        EXPECT_EQ((*slot)->told, is_observed(number_of<T>()));
        slot->reset();
    }

    template <class T>
    void emplace(Entity entity) {
        Thing* const thing = thing_of(entity);
        if (!thing) return;
        std::optional<Slot>& slot = thing->slots[number_of<T>()];
        const bool replaces = pick(2) == 0;
        const int value = ++last_value_;
        if (replaces || !slot) slot = Slot{value};
        thing->changed |= std::is_same_v<T, Exact>;
        const T& stored = replaces ? world_.emplace<T>(entity, value) : world_.get_or_emplace<T>(entity, value);
        EXPECT_EQ(&stored, world_.find<const T>(entity));
    }

    void remove_two(Entity entity) {
        Thing* const thing = thing_of(entity);
        const bool had = thing && (thing->shape() & shape_of<Coin, Stunned>).any();
        EXPECT_EQ((world_.remove<Coin, Stunned>(entity)), had);
        if (had) thing->slots[number_of<Coin>()] = thing->slots[number_of<Stunned>()] = std::nullopt;
    }

    template <class T>
    void remove_all() {
        std::size_t owners = 0;
        for (auto& [entity, thing] : model_.things) owners += std::exchange(thing.slots[number_of<T>()], {}) ? 1 : 0;
        EXPECT_EQ(world_.remove_all<T>(), owners);
    }

    [[nodiscard]] bool is_observed(std::size_t type) const {
        return observed_ && shape_of<Tracked, SparseTracked>[type];
    }

    void despawn(Entity entity) {
        const bool despawns = thing_of(entity) && !world_.despawning(entity);
        doomed_.push_back(entity);
        EXPECT_EQ(world_.despawn(entity), despawns);
        bury();
        doomed_.pop_back();
        EXPECT_FALSE(despawns && world_.alive(entity));
    }

    void clear() {
        doomed_.emplace_back();
        const Entities before = model_.issued;
        world_.clear();
        bury();
        doomed_.pop_back();
        for (const Entity entity : before) EXPECT_EQ(world_.alive(entity), world_.despawning(entity));
    }

    /// Whether `ancestor` is the entity or above it. `Entity{}` is above all.
    bool is_within(Entity entity, Entity ancestor) {
        while (entity && entity != ancestor) entity = model_.things.at(entity).parent;
        return entity == ancestor;
    }

    /// Drops from the model those that have died, which must be under a despawn and have had their observers.
    void bury() {
        Entities dead;
        for (const auto& [entity, thing] : model_.things) {
            if (world_.alive(entity)) continue;
            dead.push_back(entity);
            const auto dooms = [&, victim = entity](Entity root) { return is_within(victim, root); };
            EXPECT_TRUE(std::ranges::any_of(doomed_, dooms));
            for (std::size_t i = 0; i < type_count; ++i) {
                EXPECT_FALSE(thing.slots[i] && thing.slots[i]->told != is_observed(i));
            }
            for (const Entity child : thing.children) EXPECT_FALSE(world_.alive(child));
        }
        for (const Entity entity : dead) {
            if (Thing* parent = thing_of(model_.things.at(entity).parent)) std::erase(parent->children, entity);
            model_.things.erase(entity);
        }
    }

    void set_parent(Entity child, Entity parent) {
        Thing* const thing = thing_of(child);
        const bool stays = thing && thing->parent == parent;
        const bool moves = !stays && thing && !world_.despawning(child) &&
                           (!parent || (thing_of(parent) && !world_.despawning(parent) && !is_within(parent, child)));
        EXPECT_EQ(static_cast<bool>(world_.set_parent(child, parent)), stays || moves);
        if (!moves) return;
        if (thing->parent) std::erase(thing_of(thing->parent)->children, child);
        if (parent) thing_of(parent)->children.push_back(child);
        thing->parent = parent;
    }

    template <class T>
    void observe() {
        world_.on_add<T>([this](Entity entity, T& component) {
            name_the_unborn(entity);
            enter_observer(entity, component);
            act_inside();
            sometimes_throw(20);
        });
        world_.on_remove<T>([this](Entity entity, T& component) {
            EXPECT_FALSE(std::exchange(enter_observer(entity, component).told, true));
            act_inside();
            EXPECT_GT(component.value(), 0);
        });
    }

    template <class T>
    Slot& enter_observer(Entity entity, const T& component) {
        census_.copies_left = -1;
        bury();
        begin_loop();
        check(entity);
        Slot& slot = model_.things.at(entity).slots[number_of<T>()].value();
        EXPECT_EQ(component.value(), slot.value);
        return slot;
    }

    void begin_loop() {
        if (start_) return;
        start_.emplace();
        for (const auto& [entity, thing] : model_.things) (*start_)[entity] = thing.shape();
    }

    void loop_any(unsigned kind) {
        if (kind == 0) loop(world_.query<>(), {}, {});
        if (kind == 1) loop(world_.query<Health, Tracked>(), shape_of<Health, Tracked>, {});
        if (kind == 2) loop(world_.query<Health>().without<Stunned, Coin>(), shape_of<Health>, shape_of<Stunned, Coin>);
        if (kind == 3) loop(world_.query<SparseTracked, const Tracked>(), shape_of<SparseTracked, Tracked>, {});
        if (kind == 4) loop(world_.query<Fragile, Exact>(), shape_of<Fragile, Exact>, {});
        if (kind == 5) loop(world_.query<Tracked>().with<Stunned>(), shape_of<Tracked, Stunned>, {});
        if (kind == 6) loop(world_.query<Stunned>().without<Fragile>(), shape_of<Stunned>, shape_of<Fragile>);
    }

    template <class... Ts>
    void loop(const kitloft::Query<Ts...>& query, Shape with, Shape without) {
        begin_loop();
        const auto fits = [&](Shape shape) { return (shape & with) == with && (shape & without).none(); };
        const auto is_due = [&](Entity entity) {
            return start_->contains(entity) && fits(start_->at(entity)) && thing_of(entity) &&
                   fits(thing_of(entity)->shape());
        };
        std::set<Entity> owed;  // Due at every turn so far.
        for (const auto& [entity, shape] : *start_) {
            if (is_due(entity)) owed.insert(entity);
        }
        EXPECT_EQ(query.count(), owed.size());
        const Entity first = query.first();
        EXPECT_EQ(first == Entity{}, owed.empty());
        std::set<Entity> seen;
        const auto visit = [&](Entity entity, Ts&... components) {
            ASSERT_TRUE(!seen.empty() || entity == first);
            ASSERT_TRUE(is_due(entity) && seen.insert(entity).second);
            ASSERT_TRUE(((&components == world_.find<const Ts>(entity)) && ...));
            thing_of(entity)->changed |= (std::is_same_v<Ts, Exact> || ...);
            act_inside();
            ASSERT_TRUE(((value_of(components) > 0) && ...));
            std::erase_if(owed, [&](Entity other) { return other == entity || !is_due(other); });
            sometimes_throw(100);
        };
        attempt([&] {
            census_.copies_left = -1;
            const bool whole = pick(2) == 0 ? iterate(query, visit) : (query.each(visit), true);
            EXPECT_TRUE(owed.empty() || !whole);
        });
        if (depth_ != 0) check_all();
    }

    /// Returns whether it came to the end. It keeps a copy now and then, as `min_element` does.
    template <class Query, class Visit>
    bool iterate(const Query& query, const Visit& visit) {
        typename Query::Iterator kept;
        for (auto at = query.begin(); at != query.end(); ++at) {
            std::apply(visit, *at);
            if (pick(6) == 0) kept = at;
            if (pick(30) == 0) return false;
        }
        return true;
    }

    void check_changes() {
        const Entities reported = visited(changed_);
        for (auto& [entity, thing] : model_.things) {
            const bool changed = std::exchange(thing.changed, false) && thing.slots[number_of<Exact>()];
            // A loop that was interrupted may report the rest of its run too.
            if (changed || interruptions_ == 0) {
                EXPECT_EQ(std::ranges::count(reported, entity), changed ? 1 : 0);
            }
        }
        interruptions_ = 0;
    }

    void check(Entity entity) {
        const Thing* thing = thing_of(entity);
        ASSERT_EQ(world_.alive(entity), thing != nullptr);
        each_type([&]<class T> {
            const T* found = world_.find<const T>(entity);
            const std::optional<Slot> slot = thing ? thing->slots[number_of<T>()] : std::nullopt;
            ASSERT_EQ(found ? value_of(*found) : -2, slot ? slot->value : -2) << kitloft::type_id<T>().name();
        });
        const Shape pair = thing ? thing->shape() & shape_of<Health, Stunned> : Shape{};
        ASSERT_EQ((world_.has<Health, Stunned>(entity)), pair.count() == 2);
        ASSERT_EQ((world_.has_any<Health, Stunned>(entity)), pair.any());
        if (pair.count() == 2) {
            const auto [health, stunned] = world_.get<Health, const Stunned>(entity);
            ASSERT_TRUE(&health == world_.find<Health>(entity) && &stunned == world_.find<Stunned>(entity));
        }
        const Entity in_slot = world_.at_index(entity.index());
        ASSERT_TRUE(thing ? in_slot == entity : !in_slot || thing_of(in_slot));
        ASSERT_EQ(world_.parent(entity), thing ? thing->parent : Entity{});
        ASSERT_EQ(world_.children(entity), thing ? thing->children : Entities{});
    }

    void check_all() {
        ASSERT_EQ(world_.size(), model_.things.size());
        for (const auto& [entity, thing] : model_.things) check(entity);
        check(model_.issued[pick(model_.issued.size())]);
    }

    Census& census_;
    std::mt19937 random_;
    bool observed_;
    kitloft::World world_;
    kitloft::Query<> changed_ = world_.query<>().changed<Exact>();
    Model model_;
    std::optional<std::pair<kitloft::Snapshot, Model>> saved_;
    std::optional<std::map<Entity, Shape>> start_;  ///< The shapes when the outermost loop began.
    std::optional<Thing> unborn_;
    Entities doomed_;
    unsigned depth_ = 0;
    unsigned interruptions_ = 0;
    int last_value_ = 0;
};

TEST(World, AgreesWithAPlainModelUnderRandomCalls) {
    for (unsigned seed = 0; seed < 12 && !HasFailure(); ++seed) {
        Census census;
        {
            Trial trial(census, seed);
            for (int step = 0; step < 600; ++step) {
                trial.step();
                ASSERT_FALSE(HasFailure()) << "seed " << seed << ", step " << step;
            }
        }
        EXPECT_EQ(census.living, 0);
    }
}

}  // namespace
}  // namespace ecs_test
