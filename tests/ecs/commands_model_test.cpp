// Random commands on one world, checked against the same calls made directly on another.

#include <functional>
#include <optional>
#include <random>

#include <gtest/gtest.h>

#include "components.hpp"
#include "trials.hpp"

namespace ecs_test::commands_model {
namespace {

using kitloft::Entity;
using kitloft::World;

struct Follows {
    int distance = 0;
};
struct HeldBy {
    static constexpr auto targets = kitloft::Targets::one;
    static constexpr auto when_target_goes = kitloft::WhenTargetGoes::despawn;
};
struct Wounded {
    Entity entity{};
    int points = 0;
};

/// All that these commands can change, a line for each entity.
std::string state_of(const World& world) {
    std::string text;
    for (const Entity entity : world.query<>().include_disabled().entities()) {
        const auto* const health = world.find<Health>(entity);
        text += to_string(entity) + " under " + to_string(world.parent(entity));
        text += " held by " + to_string(world.target<HeldBy>(entity));
        if (health) text += " health " + std::to_string(health->points);
        if (world.has<Stunned>(entity)) text += " stunned";
        if (!world.enabled_self(entity)) text += " disabled";
        for (const Entity target : world.targets<Follows>(entity)) {
            text += " follows " + to_string(target);
            text += " at " + std::to_string(world.find_relation<Follows>(entity, target)->distance);
        }
        text += '\n';
    }
    return text;
}

class Trial {
public:
    explicit Trial(unsigned seed) : random_(seed) {
        for (World* world : {&commanded_, &called_}) {
            world->on_event<Wounded>([world](const Wounded& event) { world->add(event.entity, Health{event.points}); });
        }
    }

    void step() {
        const unsigned roll = pick(100);
        if (roll < 3) {
            saved_.emplace(*commanded_.snapshot(), *called_.snapshot());
        } else if (roll < 6 && saved_) {
            commanded_.restore(saved_->first);
            called_.restore(saved_->second);
        } else if (roll < 70) {
            record();
        } else if (roll < 85) {
            apply();
        } else {
            const World::Loop commanded_loop{commanded_};
            const World::Loop called_loop{called_};
            apply();
        }
        EXPECT_EQ(commands_.empty(), calls_.empty());
        EXPECT_EQ(state_of(commanded_), state_of(called_));
    }

private:
    unsigned pick(std::size_t choices) { return static_cast<unsigned>(random_() % choices); }

    /// It may be null, and may have died by the time that its command is applied.
    Entity pick_entity() { return called_.at_index(pick(called_.size() + 4)); }

    void apply() {
        commands_.apply(commanded_);
        for (const auto& call : std::exchange(calls_, {})) call();
    }

    void record() {
        const Entity a = pick_entity();
        const Entity b = pick_entity();
        const int value = ++last_value_;
        const bool room = called_.size() < 30;
        const unsigned roll = pick(100);
        if (roll < 20 && room) {
            const auto then = [a](World& world, Entity spawned) { world.relate(spawned, a, Follows{1}); };
            commands_.spawn_then(then, Health{value}, Stunned{1});
            calls_.emplace_back([this, then, value] { then(called_, called_.spawn(Health{value}, Stunned{1})); });
        } else if (roll < 26 && room) {
            commands_.clone(a);
            calls_.emplace_back([this, a] { static_cast<void>(called_.clone(a)); });
        } else if (roll < 32) {
            commands_.despawn(a);
            calls_.emplace_back([this, a] { called_.despawn(a); });
        } else if (roll < 52) {
            commands_.relate(a, b, Follows{value});
            calls_.emplace_back([this, a, b, value] { called_.relate(a, b, Follows{value}); });
        } else if (roll < 58) {
            commands_.relate<HeldBy>(a, b);
            calls_.emplace_back([this, a, b] { called_.relate<HeldBy>(a, b); });
        } else if (roll < 65) {
            const Entity target = called_.target<Follows>(a);
            commands_.unrelate<Follows>(a, target);
            calls_.emplace_back([this, a, target] { called_.unrelate<Follows>(a, target); });
        } else if (roll < 69) {
            commands_.unrelate_all<Follows>(a);
            calls_.emplace_back([this, a] { called_.unrelate_all<Follows>(a); });
        } else if (roll < 78) {
            commands_.set_enabled(a, value % 2 == 0);
            calls_.emplace_back([this, a, value] { called_.set_enabled(a, value % 2 == 0); });
        } else if (roll < 85) {
            commands_.set_parent(a, b);
            calls_.emplace_back([this, a, b] { static_cast<void>(called_.set_parent(a, b)); });
        } else if (roll < 93) {
            commands_.trigger(Wounded{a, value});
            calls_.emplace_back([this, a, value] { called_.trigger(Wounded{a, value}); });
        } else if (roll < 98) {
            commands_.remove<Health, Stunned>(a);
            calls_.emplace_back([this, a] { called_.remove<Health, Stunned>(a); });
        } else {
            commands_.remove_all<Stunned>();
            calls_.emplace_back([this] { called_.remove_all<Stunned>(); });
        }
    }

    std::mt19937 random_;
    World commanded_;
    World called_;
    kitloft::Commands commands_;
    std::vector<std::function<void()>> calls_;
    std::optional<std::pair<kitloft::Snapshot, kitloft::Snapshot>> saved_;
    int last_value_ = 0;
};

TEST(Commands, AgreeWithTheSameCallsMadeDirectly) {
    run_trials<Trial>();
}

}  // namespace
}  // namespace ecs_test::commands_model
