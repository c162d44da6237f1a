// Random triggers and scoped observers, also from inside loops and observers, checked against a set of numbers.

#include <array>
#include <optional>
#include <random>
#include <set>

#include <gtest/gtest.h>

#include "components.hpp"
#include "trials.hpp"

namespace ecs_test::trigger_model {
namespace {

using kitloft::ScopedObserver;

struct Bell {
    std::set<int>* owed;  ///< The observers that have yet to hear it.
};

class Trial {
public:
    explicit Trial(unsigned seed) : random_(seed) { world_.spawn(Coin{}); }

    void step() {
        const unsigned roll = pick(100);
        if (roll < 3) {
            saved_ = *world_.snapshot();
        } else if (roll < 6 && saved_) {
            world_.restore(*saved_);
        } else if (roll < 25) {
            world_.each([this](const Coin&) { act(); });
        } else {
            act();
        }
        EXPECT_FALSE(world_.in_loop());
        EXPECT_EQ(reader_.count(), 0U);
    }

private:
    struct Owner {
        ScopedObserver observer;
        int number = 0;  ///< Observers are numbered from 1, in the order added.
    };

    unsigned pick(std::size_t choices) { return static_cast<unsigned>(random_() % choices); }

    void act() {
        Owner& owner = owners_[pick(owners_.size())];
        Owner& other = owners_[pick(owners_.size())];
        const unsigned roll = pick(100);
        if (roll < 35) {
            listening_.erase(std::exchange(owner.number, ++last_number_));
            listening_.insert(owner.number);
            const auto listener = [this, number = owner.number](const Bell& bell) { hear(number, *bell.owed); };
            owner.observer = ScopedObserver{world_, world_.on_event<Bell>(listener)};
        } else if (roll < 42) {
            listening_.erase(std::exchange(owner.number, 0));
            owner.observer.cancel();
        } else if (roll < 49) {
            listening_.erase(std::exchange(owner.number, 0));
            const ScopedObserver ending = std::move(owner.observer);
        } else if (roll < 56 && &owner != &other) {
            listening_.erase(std::exchange(owner.number, std::exchange(other.number, 0)));
            owner.observer = std::move(other.observer);
        } else if (roll < 63) {
            release(owner);
        } else {
            trigger();
        }
    }

    void release(Owner& owner) {
        const int number = std::exchange(owner.number, 0);
        const kitloft::ObserverId released = owner.observer.release();
        trigger();
        EXPECT_EQ(world_.cancel(released), number != 0);
        listening_.erase(number);
    }

    /// Those that listen now must hear it, in order, unless they are cancelled before their turn.
    void trigger() {
        std::set<int> owed = listening_;
        world_.trigger(Bell{&owed});
        for (const int number : owed) EXPECT_FALSE(listening_.contains(number));
    }

    void hear(int number, std::set<int>& owed) {
        EXPECT_TRUE(world_.in_loop());
        std::erase_if(owed, [this](int other) { return !listening_.contains(other); });
        ASSERT_FALSE(owed.empty());
        ASSERT_EQ(number, *owed.begin());
        owed.erase(number);
        ++depth_;
        if (depth_ < 4 && pick(2 + depth_ * depth_) == 0) act();
        --depth_;
    }

    std::mt19937 random_;
    kitloft::World world_;
    kitloft::EventReader<Bell> reader_ = world_.event_reader<Bell>();
    std::optional<kitloft::Snapshot> saved_;
    std::array<Owner, 6> owners_;
    std::set<int> listening_;
    unsigned depth_ = 0;
    int last_number_ = 0;
};

TEST(Triggers, AgreeWithAPlainModelUnderRandomCalls) {
    run_trials<Trial>();
}

}  // namespace
}  // namespace ecs_test::trigger_model
