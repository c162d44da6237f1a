#include <bit>
#include <random>

#include <gtest/gtest.h>

#include "caravan_helpers.hpp"

namespace caravan {
namespace {

class RandomEdits {
public:
    RandomEdits(std::uint32_t seed, World& world, Assets& assets) : random_(seed), world_(world), assets_(assets) {}

    std::size_t below(std::size_t end) { return random_() % end; }

    void make_some() {
        for (std::size_t count = below(12); count != 0; --count) {
            living_ = all_entities(world_);
            living_.emplace_back();
            const Entity a = any();
            const Entity b = any();
            below(2) == 0 ? edit_links(a, b) : edit_components(a, b);
        }
    }

private:
    Entity any() { return living_[below(living_.size())]; }
    int number() { return static_cast<int>(below(600)) - 300; }

    void edit_links(Entity a, Entity b) {
        switch (below(12)) {
            case 0:
                world_.despawn(a);
                break;
            case 1:
                world_.set_parent(a, b);
                break;
            case 2:
                world_.set_parent(a, world_.parent(b), b);
                break;
            case 3:
                world_.set_enabled(a, below(2) == 0);
                break;
            case 4:
            case 5:
                world_.relate(a, b, Owes{number(), any()});
                break;
            case 6:
                world_.relate<Follows>(a, b);
                break;
            case 7:
                below(3) == 0 ? world_.relate<TiedTo>(a, b) : world_.unrelate_all<TiedTo>(a) != 0;
                break;
            case 8:
                edit_debts(a);
                break;
            default:
                world_.spawn();
        }
    }

    void edit_debts(Entity debtor) {
        for (const Entity creditor : world_.targets<Owes>(debtor)) {
            if (below(2) == 0) world_.unrelate<Owes>(debtor, creditor);
            if (below(2) == 0) world_.relate(debtor, creditor, Owes{number()});
        }
    }

    void edit_components(Entity a, Entity b) {
        if (!a) return;
        switch (below(8)) {
            case 0:
                world_.get_or_emplace<Spot>(a).y = std::bit_cast<float>(static_cast<std::uint32_t>(random_()));
                break;
            case 1:
                world_.add(a, Rider{.gait = static_cast<Gait>(below(256)), .mount = b, .debt = number()});
                break;
            case 2:
                world_.add(a, Tired{number()});
                break;
            case 3:
                below(2) == 0 ? world_.add<Leader>(a) : world_.add<Ticket>(a);
                break;
            case 4:
                if (const std::vector<TypeId> types = world_.component_types(a); !types.empty()) {
                    world_.remove(a, types[below(types.size())]);
                }
                break;
            default:
                edit_wagon(world_.get_or_emplace<Wagon>(a), b);
        }
    }

    void edit_wagon(Wagon& wagon, Entity other) {
        if (below(3) == 0) wagon.name.insert(below(wagon.name.size() + 1), 1, static_cast<char>(below(256)));
        if (below(3) == 0) wagon.crates.resize(below(4), {"tea", Gait::trot, other});
        if (below(3) == 0) wagon.fares[other] = number();
        if (below(3) == 0) wagon.guards.insert(other);
        if (below(3) == 0) wagon.driver = below(2) == 0 ? std::optional{other} : std::nullopt;
        if (below(3) == 0) wagon.hitch.second = other;
        if (below(3) == 0) below(2) == 0 ? wagon.goal = other : wagon.goal = 1.5F;
        if (below(3) == 0) wagon.banner = assets_.load<Banner>("flag.png", {.settings = BannerSettings{number() % 2}});
    }

    std::mt19937 random_;
    World& world_;
    Assets& assets_;
    std::vector<Entity> living_;
};

TEST(RandomDeltas, KeepTwoWorldsEqualWhileTheChoiceOfEntitiesChanges) {
    for (std::uint32_t seed = 1; seed <= 8 && !HasFailure(); ++seed) {
        Connection link;
        RandomEdits edits{seed, link.server, link.assets};
        for (int step = 0; step < 80 && !HasFailure(); ++step) {
            SCOPED_TRACE("seed " + std::to_string(seed) + ", step " + std::to_string(step));
            edits.make_some();
            const std::size_t left_out = edits.below(12);
            const CaptureOptions options{
                .filter = [left_out](Entity entity) { return entity.index() % 4 != left_out; }};
            link.send(options);
            link.expect_equal(options);
            if (step % 8 == 0) {
                EXPECT_TRUE(link.receiver.state() == link.sent);
            }
        }
    }
}

TEST(RandomDeltas, TakeOneWorldToAnyEarlierOrLaterMoment) {
    struct Moment {
        Capture capture;
        std::vector<NetworkId> ids{};
        std::string dump{};
    };
    for (std::uint32_t seed = 1; seed <= 6 && !HasFailure(); ++seed) {
        const Schema schema = caravan_schema();
        QuietAssets assets;
        World world;
        Replicator history{schema};
        RandomEdits edits{seed, world, assets};
        std::vector<Moment> moments;
        for (int step = 0; step < 50 && !HasFailure(); ++step) {
            SCOPED_TRACE("seed " + std::to_string(seed) + ", step " + std::to_string(step));
            for (int i = 0; i < 3; ++i) edits.make_some();
            std::vector<Entity> entities = all_entities(world);
            Moment& now = moments.emplace_back(Moment{*history.capture(world), {}, dump_of(world, schema, entities)});
            for (const Entity entity : entities) now.ids.push_back(history.network_id(entity));
            if (edits.below(2) == 0) continue;

            const Moment& then = moments[edits.below(moments.size())];
            ASSERT_EQ(failure(history.apply(world, assets, encode_delta(now.capture, then.capture))), "");
            entities.clear();
            for (const NetworkId id : then.ids) entities.push_back(history.entity(id));
            EXPECT_EQ(dump_of(world, schema, entities), then.dump);
            EXPECT_EQ(world.size(), entities.size());
            EXPECT_TRUE(*history.capture(world) == then.capture);
        }
    }
}

TEST(RandomCopies, EqualTheEntitiesThatWereChosen) {
    const Schema schema = caravan_schema();
    QuietAssets assets;
    World source;
    World target;
    RandomEdits edits{1, source, assets};
    for (int step = 0; step < 100 && !HasFailure(); ++step) {
        edits.make_some();
        std::vector<Entity> chosen = all_entities(source);
        // A copy gets a new ticket, as a clone does.
        for (const Entity entity : chosen) source.remove<Ticket>(entity);
        std::erase_if(chosen, [&](Entity) { return edits.below(3) == 0; });
        const std::string text = *encode_entities(source, schema, chosen, {.descendants = step % 2 == 0});
        const DecodedEntities pasted = *decode_entities(target, schema, assets, text);
        EXPECT_EQ(dump_of(target, schema, pasted.entities), dump_of(source, schema, pasted.originals)) << step;
    }
}

}  // namespace
}  // namespace caravan
