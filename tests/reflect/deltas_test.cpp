#include <array>
#include <set>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "caravan_helpers.hpp"

namespace caravan {
namespace {

class Deltas : public testing::Test, protected Connection {
protected:
    static constexpr std::size_t empty_bytes = 17;

    Deltas() { send(); }

    Party party = spawn_party(server, assets);
};

TEST(FirstDelta, HoldsTheWholeWorld) {
    Connection link;
    const Party party = spawn_party(link.server, link.assets);
    link.send();
    link.expect_equal();
    EXPECT_EQ(link.client.get<Wagon>(link.there(party.wagon)).banner, link.server.get<Wagon>(party.wagon).banner);
    EXPECT_EQ(link.receiver.network_id(link.there(party.horse)), link.sender.network_id(party.horse));
    EXPECT_EQ(link.receiver.network_id(link.own), NetworkId{});
    EXPECT_TRUE(link.receiver.state() == link.sent);
    EXPECT_EQ(link.sent.size(), 4U);
}

TEST(FirstDelta, BetweenTwoEmptyCapturesSuitsAnySchema) {
    Connection link;
    EXPECT_EQ(failure(link.receiver.apply(link.client, link.assets, encode_delta({}, {}))), "");
    EXPECT_TRUE(link.receiver.state() == Capture{});
}

TEST_F(Deltas, HoldOnlyWhatChangedAndNoNames) {
    EXPECT_EQ(send(), empty_bytes);
    server.get<Spot>(party.horse).y = 0.1F;
    EXPECT_EQ(send(), empty_bytes + 8);
    server.set_enabled(party.horse, true);
    EXPECT_EQ(send(), empty_bytes + 2);
    server.find_relation<Owes>(party.wagon, party.horse)->coins = 9;
    EXPECT_EQ(send(), empty_bytes + 6);

    server.get<Wagon>(party.wagon).crates.resize(3000, {"wool", Gait::trot, party.rider});
    const std::string long_list = next_delta();
    for (const char* name : {"Wagon", "crates", "label", "trot"}) EXPECT_EQ(long_list.find(name), std::string::npos);
    ASSERT_EQ(failure(receiver.apply(client, assets, long_list)), "");
    server.get<Wagon>(party.wagon).crates[1500].label = "wood";
    EXPECT_EQ(send(), empty_bytes + 13);
    expect_equal();
}

TEST_F(Deltas, MovingOneOfManyChildrenSendsOnlyThatOne) {
    for (int i = 0; i < 500; ++i) server.set_parent(server.spawn(), party.wagon);
    send();
    int moved = 0;
    client.on_reparent([&](Entity) { ++moved; });
    server.set_parent(party.rider, party.wagon, {});
    EXPECT_LE(send(), empty_bytes + 8);
    EXPECT_EQ(moved, 1);
    expect_equal();
}

TEST_F(Deltas, LeaveAloneTheFieldsThatDidNotChange) {
    Spot& spot = client.get<Spot>(there(party.horse));
    spot.x = 50;
    spot.undescribed = 7;
    auto changed = client.query<const Spot>().changed<Spot>().include_disabled();
    changed.each([](const Spot&) {});
    server.get<Spot>(party.horse).y = 60;
    send();
    bool seen = false;
    changed.each([&](const Spot& now) { seen |= now.x == 50 && now.y == 60 && now.undescribed == 7; });
    EXPECT_TRUE(seen);
}

TEST_F(Deltas, WhatOutlivesADespawnAtTheSenderDoesAtTheReceiver) {
    server.set_parent(party.horse, party.stranger);
    server.unrelate<TiedTo>(party.horse, party.wagon);
    const Entity wagon = there(party.wagon);
    const NetworkId id = sender.network_id(party.wagon);
    server.despawn(party.wagon);
    send();
    expect_equal();
    EXPECT_FALSE(client.alive(wagon));
    EXPECT_EQ(receiver.entity(id), Entity{});
    EXPECT_EQ(sender.entity(id), Entity{});
}

TEST_F(Deltas, AParentAndItsChildCanChangePlaces) {
    server.set_parent(party.rider, {});
    server.set_parent(party.wagon, party.rider);
    send();
    expect_equal();
}

TEST_F(Deltas, AReferenceIsNullWhileItsEntityIsNotChosenAndReturnsWithIt) {
    const CaptureOptions no_rider{.filter = [this](Entity entity) { return entity != party.rider; }};
    send(no_rider);
    expect_equal(no_rider);
    EXPECT_EQ(client.get<Wagon>(there(party.wagon)).driver, Entity{});
    send();
    expect_equal();
    EXPECT_EQ(client.get<Wagon>(there(party.wagon)).driver, there(party.rider));
}

struct Seat {
    Entity guest;
    int number = 0;

    bool operator<(const Seat& other) const { return guest < other.guest; }
};
struct Seating {
    std::set<Seat> seats;
};

TEST(Keys, ThatBecomeEqualOnceTheirEntitiesAreNullMergeInDeltasAndCopies) {
    Schema schema = Schema::make_empty();
    schema.record<Seat>().field("guest", &Seat::guest).field("number", &Seat::number);
    schema.component<Seating>("Seating").field("seats", &Seating::seats);
    World server;
    const std::array guests{server.spawn(), server.spawn()};
    const Entity table = server.spawn(Seating{{{guests[0], 1}, {guests[1], 2}}});
    for (const Entity guest : guests) server.despawn(guest);

    World client;
    Assets assets{{.workers = 0}};
    const std::string delta = encode_delta({}, *Replicator{schema}.capture(server));
    EXPECT_EQ(failure(Replicator{schema}.apply(client, assets, delta)), "");
    EXPECT_TRUE(decode_entities(client, schema, assets, *encode_entities(server, schema, std::array{table})));
    EXPECT_EQ(client.size(), 2U);
    client.each([](const Seating& seating) { EXPECT_EQ(seating.seats.size(), 1U); });
}

TEST_F(Deltas, AReceiverKeepsItsOwnEntitiesLinksAndDespawns) {
    client.set_parent(there(party.wagon), own);
    client.relate(own, there(party.horse), Owes{1});
    client.despawn(there(party.rider));
    server.get<Rider>(party.rider).age = 1;
    server.set_parent(party.stranger, party.wagon, party.rider);
    server.relate(party.stranger, party.rider, Owes{2});
    send();
    EXPECT_EQ(client.parent(there(party.wagon)), own);
    EXPECT_EQ(client.find_relation<Owes>(own, there(party.horse))->coins, 1);
    EXPECT_FALSE(client.alive(there(party.rider)));
    EXPECT_THAT(client.children(there(party.wagon)), testing::ElementsAre(there(party.stranger), there(party.horse)));
}

TEST_F(Deltas, ObserversRunOnceForEachRealChange) {
    std::vector<std::string> seen;
    client.on_add<Rider>([&](Entity, Rider& rider) {
        seen.emplace_back(client.has<Leader>(rider.mount) && receiver.network_id(rider.mount) != NetworkId{} ? "add"
                                                                                                             : "?");
    });
    client.on_replace<Spot>([&](Entity) { seen.emplace_back("replace"); });
    client.on_remove<Tired>([&](Entity) { seen.emplace_back("remove"); });
    client.on_relate<Owes>([&](Entity, Entity) { seen.emplace_back("relate"); });
    client.on_unrelate<Owes>([&](Entity, Entity) { seen.emplace_back("unrelate"); });
    const Entity rider = server.spawn(Rider{});
    server.get<Rider>(rider).mount = server.spawn(Leader{});
    server.remove<Tired>(party.horse);
    server.unrelate<Owes>(party.rider, party.horse);
    const Capture before = sent;
    send();
    EXPECT_THAT(seen, testing::ElementsAre("unrelate", "remove", "add"));

    // It goes back ahead of two others, which must move without being seen to.
    seen.clear();
    ASSERT_EQ(failure(receiver.apply(client, assets, encode_delta(sent, before))), "");
    EXPECT_THAT(seen, testing::ElementsAre("relate"));
    EXPECT_EQ(client.sources<Owes>(there(party.horse)).size(), 2U);
    EXPECT_EQ(*client.sources<Owes>(there(party.horse)).begin(), there(party.rider));
}

TEST_F(Deltas, WhatAHookWroteAtTheSenderWins) {
    server.add<Ticket>(party.rider);
    server.get<Ticket>(party.rider).number = 5;
    send();
    EXPECT_EQ(client.get<Ticket>(there(party.rider)).number, 5U);
}

TEST(DeltaSchemas, ARequiredComponentThatIsNotSentIsValueInitialised) {
    Schema schema = Schema::make_empty();
    schema.component<Rider>("Rider").field("age", &Rider::age);
    QuietAssets assets;
    World server;
    World client;
    const Entity rider = server.spawn(Rider{.age = 3}, Spot{1, 1});
    Replicator sender{schema};
    Replicator receiver{schema};
    EXPECT_THAT(failure(sender.capture(server)), testing::HasSubstr("Spot is not described"));
    ASSERT_EQ(
        failure(receiver.apply(client, assets, encode_delta({}, *sender.capture(server, {.skip_undescribed = true})))),
        "");
    EXPECT_EQ(client.get<Spot>(receiver.entity(sender.network_id(rider))).x, 0);
}

TEST(DeltaSchemas, MustAgreeInAllButTheOrderOfTypes) {
    const auto make = [](const char* field, bool tag_first) {
        Schema schema = Schema::make_empty();
        if (tag_first) schema.component<Leader>("Leader");
        schema.component<Spot>("Spot").field(field, &Spot::x);
        schema.component<Leader>("Leader");
        return schema;
    };
    World server;
    server.spawn(Spot{4});
    const std::string delta = encode_delta({}, *Replicator{make("x", true)}.capture(server));
    const auto code_with = [&](const Schema& schema) -> std::optional<ErrorCode> {
        QuietAssets assets;
        World client;
        const Result<void> applied = Replicator{schema}.apply(client, assets, delta);
        return applied ? std::nullopt : std::optional{applied.error().code};
    };
    EXPECT_EQ(code_with(make("x", false)), std::nullopt);
    EXPECT_EQ(code_with(make("across", true)), ErrorCode::unsupported);
    Schema newer = make("x", true);
    newer.component<Spot>("Spot").migrate(2, [](SavedFields&, Spot&) { return Result<void>{}; });
    EXPECT_EQ(code_with(newer), ErrorCode::unsupported);
    Schema larger = make("x", true);
    larger.relation<Follows>("Follows");
    EXPECT_EQ(code_with(larger), ErrorCode::unsupported);
}

TEST_F(Deltas, OneThatIsRepeatedOrOutOfOrderIsRefusedAndTheRightOneStillApplies) {
    server.get<Spot>(party.horse).x = 5;
    const std::string first = next_delta();
    server.get<Spot>(party.horse).x = 6;
    const std::string second = next_delta();
    EXPECT_EQ(receiver.apply(client, assets, second).error().code, ErrorCode::drift);
    ASSERT_EQ(failure(receiver.apply(client, assets, first)), "");
    EXPECT_EQ(receiver.apply(client, assets, first).error().code, ErrorCode::drift);
    EXPECT_EQ(client.get<Spot>(there(party.horse)).x, 5);
    ASSERT_EQ(failure(receiver.apply(client, assets, second)), "");
    expect_equal();
}

TEST_F(Deltas, AReceiverThatLostOneCanStartAgain) {
    server.despawn(party.rider);
    EXPECT_GT(next_delta().size(), empty_bytes);
    ASSERT_EQ(failure(receiver.apply(client, assets, encode_delta(receiver.state(), {}))), "");
    EXPECT_EQ(client.size(), 1U);
    sent = {};
    send();
    expect_equal();
}

TEST_F(Deltas, ACaptureDoesNotChangeWhenItsReplicatorGoesOn) {
    const Capture kept = receiver.state();
    const Capture before = sent;
    server.despawn(party.horse);
    send();
    EXPECT_TRUE(kept == before);
    EXPECT_FALSE(kept == receiver.state());
}

TEST_F(Deltas, UndoBringsBackADespawnedTreeUnderNewIdsAndRedoTakesItAgain) {
    const Entity admirer = server.spawn(Rider{.mount = party.horse});
    const Capture before = *sender.capture(server);
    std::vector<Entity> entities = all_entities(server);
    const std::string dump = dump_of(server, schema, entities);
    std::vector<NetworkId> ids(entities.size());
    std::ranges::transform(entities, ids.begin(), [this](Entity entity) { return sender.network_id(entity); });
    server.despawn(party.wagon);
    const Capture after = *sender.capture(server);

    for (int round = 0; round < 2; ++round) {
        ASSERT_EQ(failure(sender.apply(server, assets, encode_delta(after, before))), "");
        std::ranges::transform(ids, entities.begin(), [this](NetworkId id) { return sender.entity(id); });
        EXPECT_EQ(dump_of(server, schema, entities), dump);
        EXPECT_FALSE(server.alive(party.horse));
        EXPECT_TRUE(server.has<Tired>(server.get<Rider>(admirer).mount));
        EXPECT_TRUE(*sender.capture(server) == before);
        ASSERT_EQ(failure(sender.apply(server, assets, encode_delta(before, after))), "");
        EXPECT_EQ(server.size(), 2U);
    }
}

TEST_F(Deltas, UndoKeepsLinksToEntitiesThatTheFilterLeavesOut) {
    server.set_parent(party.wagon, party.stranger);
    const CaptureOptions options{.filter = [this](Entity entity) { return entity != party.stranger; }};
    const Capture before = *sender.capture(server, options);
    server.despawn(party.wagon);
    ASSERT_EQ(failure(sender.apply(server, assets, encode_delta(*sender.capture(server, options), before))), "");
    const Entity wagon = server.first_child(party.stranger);
    EXPECT_EQ(server.get<Wagon>(wagon).crates.at(1).owner, party.stranger);
    EXPECT_EQ(server.find_relation<Owes>(server.first_child(wagon), party.stranger)->coins, 5);
}

TEST_F(Deltas, UndoDoesNotDoubleAnEntityThatOnlyLeftTheFilter) {
    const CaptureOptions near{
        .filter = [this](Entity entity) { return server.has<Spot>(entity) && server.get<const Spot>(entity).x < 100; }};
    const Capture before = *sender.capture(server, near);
    server.get<Spot>(party.stranger).x = 500;
    ASSERT_EQ(failure(sender.apply(server, assets, encode_delta(*sender.capture(server, near), before))), "");
    EXPECT_EQ(server.size(), 4U);
    EXPECT_EQ(server.get<Spot>(party.stranger).x, 9);
}

#if GTEST_HAS_DEATH_TEST
TEST(DeltasDeathTest, AMistakeOfTheCallersStopsTheProgram) {
    Connection link;
    EXPECT_DEATH(static_cast<void>(encode_delta(link.sender.state(), Replicator{Schema::make_empty()}.state())),
                 "different schemas");
    link.schema.component<Spot>("Spot").field("more", &Spot::undescribed);
    EXPECT_DEATH(link.send(), "has gained a type or a field");
}
#endif

}  // namespace
}  // namespace caravan
