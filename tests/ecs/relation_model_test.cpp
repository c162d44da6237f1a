// Random calls on relations, disabled entities and clones, also from inside loops and observers, checked against a
// model.

#include "relation_model.hpp"

#include <optional>
#include <random>
#include <set>

#include <gtest/gtest.h>

namespace ecs_test::relation_model {
namespace {

class Trial {
public:
    Trial(Census& census, unsigned seed) : census_(census), random_(seed), observed_(seed % 2 != 0) {
        if (seed % 5 == 4) world_.check_references();
        if (observed_) each_kind([this]<class R> { observe<R>(); });
    }

    void step() {
        const unsigned roll = pick(100);
        if (roll < 2) {
            saved_.emplace(*world_.snapshot(), model_);
        } else if (roll < 4 && saved_) {
            world_.restore(saved_->first);
            model_ = saved_->second;
        } else if (roll == 4) {
            world_.shrink_to_fit();
        } else {
            act();
        }
        check_all();
        for (const auto& [entity, thing] : model_.things) EXPECT_FALSE(thing.doomed) << to_string(entity);
        EXPECT_EQ(census_.living, model_.values() + (saved_ ? saved_->second.values() : 0));
    }

private:
    unsigned pick(std::size_t choices) { return static_cast<unsigned>(random_() % choices); }

    /// Often the first, so that it has many relations.
    Entity pick_entity() {
        if (model_.things.empty() || pick(12) == 0) return model_.issued[pick(model_.issued.size())];
        return std::next(model_.things.begin(), pick(3) == 0 ? 0 : pick(model_.things.size()))->first;
    }

    bool is_usable(Entity entity) { return model_.things.contains(entity) && !world_.despawning(entity); }

    void act() {
        const unsigned roll = pick(100);
        const Entity a = pick_entity();
        const Entity b = pick_entity();
        const unsigned kind = pick(2) == 0 ? 0 : pick(relation_count);
        each_kind([&]<class R> { kind == kind_of<R> ? act_on_relations<R>(roll, a, b) : void(); });
        if (roll >= 61 && roll < 78 && model_.things.size() < 30) spawn();
        if (roll >= 78 && roll < 83 && (world_.targets<Owes>(a).size() < 4 || pick(8) == 0)) despawn(a);
        if (roll >= 83 && roll < 89) set_parent(a, pick(4) == 0 ? Entity{} : b);
        if (roll >= 89 && roll < 97) set_enabled(a, pick(3) != 0);
        if (roll >= 97 && model_.things.size() < 30) clone(a);
    }

    template <class R>
    void act_on_relations(unsigned roll, Entity a, Entity b) {
        if (roll < 36) relate<R>(a, b);
        if (roll >= 36 && roll < 46) unrelate<R>(a, pick(3) == 0 ? b : world_.target<R>(a));
        if (roll == 46) unrelate_all<R>(a);
        if (roll >= 47 && roll < 53) walk<R>(roll % 2 == 0 ? &Link::from : &Link::to, a);
        if (roll == 53) each_relation<R>();
        if (roll >= 54 && roll < 61) loop<R>(a);
    }

    /// What a callback does. Deeper ones do less, so that every step ends.
    void act_inside() {
        ++depth_;
        while (depth_ < 4 && pick(2 + 2 * depth_ * depth_) == 0) act();
        --depth_;
    }

    /// Notes the world as the outermost loop finds it.
    class InLoop {
    public:
        explicit InLoop(Trial& trial) : trial_(trial), outermost_(!trial.start_) {
            if (!outermost_) return;
            trial.start_ = trial.model_;
            trial.start_in_observer_ = trial.observers_running_ != 0;
        }
        InLoop(const InLoop&) = delete;
        InLoop& operator=(const InLoop&) = delete;
        ~InLoop() {
            if (outermost_) trial_.start_.reset();
        }

    private:
        Trial& trial_;
        bool outermost_;
    };

    void spawn() {
        const Thing thing{.health = ++last_id_, .stunned = pick(2) == 0};
        const Entity entity = world_.spawn(Health{thing.health});
        if (thing.stunned) world_.add(entity, Stunned{1});
        model_.issued.push_back(entity);
        model_.things[entity] = thing;
    }

    template <class R>
    void relate(Entity from, Entity to) {
        const int value = ++last_id_;
        if (Link* const link = model_.find(kind_of<R>, from, to)) {
            link->value = value;
            EXPECT_TRUE(world_.relate(from, to, R{census_, value}));
            return;
        }
        const bool possible = is_usable(from) && is_usable(to);
        replacing_.push_back(possible && kind_of<R> == kind_of<AimsAt> ? from : Entity{});
        const bool related = world_.relate(from, to, R{census_, value});
        bury();
        replacing_.pop_back();
        // The observers of the old target may have despawned either.
        EXPECT_TRUE(related ? possible : !is_usable(from) || !is_usable(to));
        if (related && !observed_) model_.links[kind_of<R>].push_back({from, to, value, value});
    }

    template <class R>
    void unrelate(Entity from, Entity to) {
        Link* const link = model_.find(kind_of<R>, from, to);
        const int removed = link && !link->told ? link->id : 0;
        if (removed != 0) link->leaving = true;
        const bool unrelated =
            pick(2) == 0 ? world_.unrelate<R>(from, to) : world_.unrelate(from, to, kitloft::type_id<R>());
        EXPECT_EQ(unrelated, removed != 0);
        bury();
        EXPECT_EQ(model_.with_id(kind_of<R>, removed), nullptr);
    }

    template <class R>
    void unrelate_all(Entity from) {
        if (observed_) return;
        const std::size_t count =
            std::erase_if(model_.links[kind_of<R>], [&](const Link& link) { return link.from == from; });
        EXPECT_EQ(world_.unrelate_all<R>(from), count);
    }

    void despawn(Entity entity) {
        const bool despawns = is_usable(entity);
        if (despawns) model_.things.at(entity).doomed = true;
        EXPECT_EQ(world_.despawn(entity), despawns);
        bury();
        EXPECT_FALSE(despawns && world_.alive(entity));
    }

    /// Drops from the model what the world has lost, each of which must have had a reason to go.
    void bury() {
        each_kind([this]<class R> {
            std::erase_if(model_.links[kind_of<R>], [this](const Link& link) {
                const R* const value = world_.find_relation<R>(link.from, link.to);
                if (value && value->value() == link.value) return false;
                const bool replaced = kind_of<R> == kind_of<AimsAt> && std::ranges::count(replacing_, link.from) != 0;
                EXPECT_TRUE(link.leaving || replaced || is_going(link.from) || is_going(link.to));
                EXPECT_EQ(link.told, observed_);
                if (!observed_) doom_if_orphaned<R>(link);
                return true;
            });
        });
        Entities dead;
        for (const auto& [entity, thing] : model_.things) {
            if (world_.alive(entity)) continue;
            EXPECT_TRUE(thing.doomed || (thing.parent && is_going(thing.parent))) << to_string(entity);
            dead.push_back(entity);
        }
        for (const Entity entity : dead) {
            const Thing thing = model_.things.extract(entity).mapped();
            for (const Entity child : thing.children) EXPECT_FALSE(world_.alive(child));
            if (model_.things.contains(thing.parent)) std::erase(model_.things.at(thing.parent).children, entity);
        }
    }

    bool is_going(Entity entity) { return !world_.alive(entity) || world_.despawning(entity); }

    template <class R>
    void doom_if_orphaned(const Link& link) {
        if (kind_of<R> == kind_of<CarriedBy> && !link.leaving && is_going(link.to))
            model_.things.at(link.from).doomed = true;
    }

    void set_parent(Entity child, Entity parent) {
        if (!is_usable(child) || (parent && (!is_usable(parent) || model_.is_within(parent, child)))) return;
        Thing& thing = model_.things.at(child);
        ASSERT_TRUE(world_.set_parent(child, parent));
        if (thing.parent == parent) return;
        if (thing.parent) std::erase(model_.things.at(thing.parent).children, child);
        if (parent) model_.things.at(parent).children.push_back(child);
        thing.parent = parent;
    }

    void set_enabled(Entity entity, bool enabled) {
        EXPECT_EQ(world_.set_enabled(entity, enabled), model_.things.contains(entity));
        if (model_.things.contains(entity)) model_.things.at(entity).enabled = enabled;
    }

    void clone(Entity root) {
        if (!model_.things.contains(root)) {
            EXPECT_FALSE(world_.clone(root));
            return;
        }
        // The model learns the new ids only afterwards, so the observers stand back.
        cloning_ = true;
        cloned_links_ = 0;
        const Entity twin = *world_.clone(root);
        cloning_ = false;
        std::map<Entity, Entity> twins;
        add_twins(root, twin, twins);
        const Entity parent = model_.things.at(root).parent;
        if (is_usable(parent)) model_.things.at(parent).children.push_back(twin);
        model_.things.at(twin).parent = is_usable(parent) ? parent : Entity{};

        const int before = model_.values();
        for (std::vector<Link>& links : model_.links) {
            for (const Link& link : std::vector{links}) {
                const Entity to = twins.contains(link.to) ? twins.at(link.to) : link.to;
                if (twins.contains(link.from) && is_usable(to))
                    links.push_back({twins.at(link.from), to, link.value, ++last_id_});
            }
        }
        EXPECT_EQ(cloned_links_, observed_ ? model_.values() - before : 0);
    }

    void add_twins(Entity original, Entity twin, std::map<Entity, Entity>& twins) {
        const Thing thing = model_.things.at(original);
        const Entities children = world_.children(twin);
        ASSERT_EQ(children.size(), thing.children.size());
        ASSERT_EQ(std::ranges::count(model_.issued, twin), 0);
        model_.issued.push_back(twins[original] = twin);
        model_.things[twin] = {thing.health, thing.stunned, thing.enabled, false, world_.parent(twin), children};
        for (std::size_t i = 0; i < children.size(); ++i) add_twins(thing.children[i], children[i], twins);
    }

    template <class R>
    void observe() {
        world_.on_relate<R>([this](Entity from, Entity to, R& value) {
            ++cloned_links_;
            if (cloning_) return;
            bury();
            model_.links[kind_of<R>].push_back({from, to, value.value(), ++last_id_});
            observer_acts();
            EXPECT_GT(value.value(), 0);
        });
        world_.on_unrelate<R>([this](Entity from, Entity to, R& value) {
            bury();
            Link* const link = model_.find(kind_of<R>, from, to);
            ASSERT_TRUE(link && link->value == value.value() && !std::exchange(link->told, true));
            doom_if_orphaned<R>(*link);
            observer_acts();
            EXPECT_GT(value.value(), 0);
        });
    }

    /// Where the outermost loop is a call that runs observers, the model has not seen its start.
    void observer_acts() {
        ++observers_running_;
        check_all();
        act_inside();
        --observers_running_;
    }

    /// Checks a walk over links, which must give those of `expected` that are left at their turn.
    template <class R>
    void expect_next(std::vector<Link>& expected, Entity from, Entity to) {
        std::erase_if(expected, [this](const Link& link) { return !model_.with_id(kind_of<R>, link.id); });
        ASSERT_FALSE(expected.empty());
        ASSERT_EQ(std::pair(from, to), std::pair(expected.front().from, expected.front().to));
        expected.erase(expected.begin());
    }

    template <class R>
    void walk(Entity Link::* end, Entity entity) {
        std::vector<Link> expected = model_.at(kind_of<R>, end, entity);
        const bool forward = end == &Link::from;
        for (const Entity other : forward ? world_.targets<R>(entity) : world_.sources<R>(entity)) {
            forward ? expect_next<R>(expected, entity, other) : expect_next<R>(expected, other, entity);
            if (pick(8) == 0) forward ? unrelate<R>(entity, other) : unrelate<R>(other, entity);
            if (pick(8) == 0 && !world_.in_loop()) world_.shrink_to_fit();
            act_inside();
        }
        for (const Link& link : expected) EXPECT_EQ(model_.with_id(kind_of<R>, link.id), nullptr);
    }

    template <class R>
    void each_relation() {
        const InLoop in_loop{*this};
        std::vector<Link> expected = model_.links[kind_of<R>];
        const auto pass_over_disabled = [&] {
            const auto due = std::ranges::find_if(expected, [this](const Link& link) {
                return model_.with_id(kind_of<R>, link.id) && model_.enabled(link.from);
            });
            expected.erase(expected.begin(), due);
        };
        world_.each_relation([&](Entity from, Entity to, R& value) {
            pass_over_disabled();
            expect_next<R>(expected, from, to);
            act_inside();
            EXPECT_GT(value.value(), 0);
        });
        pass_over_disabled();
        EXPECT_TRUE(expected.empty());
    }

    template <class R>
    void loop(Entity target) {
        const auto has_any = [](Model& model, Entity entity) {
            return !model.at(kind_of<R>, &Link::from, entity).empty();
        };
        const auto has_none = [&](Model& model, Entity entity) { return !has_any(model, entity); };
        // Only a link that was there at the start counts for one, and only one that is there now against it.
        const auto has_it = [this, target](Model& model, Entity entity) {
            const Link* const link = model_.find(kind_of<R>, entity, target);
            return link && model.with_id(kind_of<R>, link->id);
        };
        const auto lacks_it = [this, target](Model&, Entity entity) {
            return !model_.find(kind_of<R>, entity, target);
        };
        const auto all = world_.query<Health>();
        const auto stunned = world_.query<Health, const Stunned>();
        const unsigned roll = pick(8);
        if (roll == 0) loop(all, false, false, [](Model&, Entity) { return true; });
        if (roll == 1) loop(stunned, true, false, [](Model&, Entity) { return true; });
        if (roll == 2) loop(all.with_relation<R>(), false, false, has_any);
        if (roll == 3) loop(all.without_relation<R>(), false, false, has_none);
        if (roll == 4) loop(all.with_relation<R>(target), false, false, has_it);
        if (roll == 5) loop(stunned.without_relation<R>(target), true, false, lacks_it);
        if (roll == 6) loop(stunned.with_relation<R>().include_disabled(), true, true, has_any);
        if (roll == 7) loop(all.include_disabled().with_relation<R>(target), false, true, has_it);
    }

    template <class Query, class Filter>
    void loop(const Query& query, bool stunned, bool disabled_too, const Filter& filter) {
        if (observers_running_ != 0 && (!start_ || start_in_observer_)) return;
        const InLoop in_loop{*this};
        const auto fits = [&](Model& model, Entity entity) {
            return model.things.contains(entity) && (!stunned || model.things.at(entity).stunned) &&
                   (disabled_too || model.enabled(entity)) && filter(model, entity);
        };
        const auto is_due = [&](Entity entity) { return fits(*start_, entity) && fits(model_, entity); };
        std::set<Entity> owed;  // Due at every turn so far.
        for (const auto& [entity, thing] : model_.things) {
            EXPECT_EQ(query.contains(entity), fits(model_, entity));
            EXPECT_EQ(query.template get<const Health>(entity).points, thing.health);
            const bool found = (!stunned || thing.stunned) && filter(model_, entity);
            EXPECT_EQ(query.template find<const Health>(entity), found ? world_.find<const Health>(entity) : nullptr);
            if (is_due(entity)) owed.insert(entity);
        }
        EXPECT_EQ(query.count(), owed.size());
        EXPECT_EQ(query.empty(), owed.empty());
        std::set<Entity> seen;
        const auto visit = [&](Entity entity, const Health& health, const auto&...) {
            ASSERT_TRUE(is_due(entity) && seen.insert(entity).second);
            ASSERT_EQ(health.points, model_.things.at(entity).health);
            act_inside();
            std::erase_if(owed, [&](Entity other) { return other == entity || !is_due(other); });
        };
        const unsigned form = pick(3);
        if (form == 0) {
            query.each(visit);
        } else if (form == 1) {
            for (const Entity entity : query.entities()) visit(entity, query.template get<const Health>(entity));
        } else {
            for (const auto& row : query) std::apply(visit, row);
        }
        EXPECT_TRUE(owed.empty());
    }

    template <class R>
    void check_links(Entity entity) {
        const kitloft::TypeId type = kitloft::type_id<R>();
        Entities targets;
        Entities sources;
        for (const Link& link : model_.links[kind_of<R>]) {
            if (link.to == entity) sources.push_back(link.from);
            if (link.from != entity) continue;
            targets.push_back(link.to);
            const R* const value = world_.find_relation<R>(link.from, link.to);
            ASSERT_EQ(value ? value->value() : 0, link.value);
            ASSERT_EQ(world_.find_relation(link.from, link.to, type), value);
        }
        ASSERT_TRUE(std::ranges::equal(world_.targets(entity, type), targets));
        ASSERT_TRUE(std::ranges::equal(world_.sources(entity, type), sources));
        ASSERT_EQ(std::ranges::count(world_.relation_types(entity), type), targets.empty() && sources.empty() ? 0 : 1);
        ASSERT_TRUE(std::ranges::equal(world_.targets<R>(entity), targets));
        ASSERT_TRUE(std::ranges::equal(world_.sources<R>(entity), sources));
        ASSERT_EQ(world_.sources<R>(entity).size(), sources.size());
        ASSERT_TRUE(kind_of<R> != kind_of<AimsAt> || targets.size() <= 1);
    }

    void check_all() {
        ASSERT_EQ(world_.size(), model_.things.size());
        for (const auto& [entity, thing] : model_.things) {
            ASSERT_EQ(world_.get<const Health>(entity).points, thing.health);
            ASSERT_EQ(world_.component_types(entity).size(), thing.stunned ? 2U : 1U);
            ASSERT_EQ(world_.enabled_self(entity), thing.enabled);
            ASSERT_EQ(world_.enabled(entity), model_.enabled(entity));
            ASSERT_EQ(world_.children(entity), thing.children);
            each_kind([this, checked = entity]<class R> { check_links<R>(checked); });
        }
        each_kind([this]<class R> { check_links<R>(model_.issued[pick(model_.issued.size())]); });
    }

    Census& census_;
    std::mt19937 random_;
    bool observed_;
    kitloft::World world_;
    Model model_;
    std::optional<std::pair<kitloft::Snapshot, Model>> saved_;
    std::optional<Model> start_;  ///< As it was when the outermost loop began.
    Entities replacing_;          ///< The sources that running calls are giving a new target.
    unsigned depth_ = 0;
    unsigned observers_running_ = 0;
    bool start_in_observer_ = false;
    bool cloning_ = false;
    int cloned_links_ = 0;
    int last_id_ = 0;
};

TEST(Relations, AgreeWithAPlainModelUnderRandomCalls) {
    for (unsigned seed = 0; seed < 6 && !HasFailure(); ++seed) {
        Census census;
        {
            Trial trial(census, seed);
            for (int step = 0; step < 500; ++step) {
                trial.step();
                ASSERT_FALSE(HasFailure()) << "seed " << seed << ", step " << step;
            }
        }
        EXPECT_EQ(census.living, 0);
    }
}

}  // namespace
}  // namespace ecs_test::relation_model
