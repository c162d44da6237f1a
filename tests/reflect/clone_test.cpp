#include <gtest/gtest.h>

#include "caravan_helpers.hpp"

namespace caravan {
namespace {

TEST(CloneWithASchema, ReferencesInsideTheTreeLeadToTheClonesAndOthersStay) {
    const Schema schema = caravan_schema();
    QuietAssets assets;
    World world;
    const Party party = spawn_party(world, assets);
    const std::string before = dump_of(world, schema, party.tree());

    const Entity wagon = *clone(world, schema, party.wagon);
    const std::vector<Entity> twins{wagon, world.children(wagon).at(0), world.children(wagon).at(1)};
    EXPECT_EQ(dump_of(world, schema, twins), before);
    EXPECT_EQ(dump_of(world, schema, party.tree()), before);
    EXPECT_EQ(world.get<Wagon>(wagon).crates.at(1).owner, party.stranger);
    EXPECT_EQ(world.find_relation<Owes>(twins[1], twins[2])->witness, wagon);
}

TEST(CloneWithASchema, ObserversSeeTheNewReferences) {
    QuietAssets assets;
    World world;
    const Party party = spawn_party(world, assets);
    Entity mount;
    Entity witness;
    world.on_add<Wagon>([&](Entity wagon) { mount = world.get<Rider>(world.first_child(wagon)).mount; });
    world.on_relate<Owes>([&](Entity, Entity, Owes& owes) { witness = owes.witness ? owes.witness : witness; });

    const Entity wagon = *clone(world, caravan_schema(), party.wagon);
    EXPECT_EQ(mount, world.children(wagon).at(1));
    EXPECT_EQ(witness, wagon);
}

TEST(CloneWithASchema, WorksInsideALoopAndFailsAsTheWorldsDoes) {
    const Schema schema = caravan_schema();
    QuietAssets assets;
    World world;
    const Party party = spawn_party(world, assets);
    Entity twin;
    world.each([&](Entity wagon, const Wagon&) { twin = *clone(world, schema, wagon); });
    EXPECT_EQ(world.get<Wagon>(twin).driver, world.first_child(twin));

    world.despawn(party.wagon);
    EXPECT_EQ(clone(world, schema, party.wagon).error().code, ErrorCode::not_found);
}

}  // namespace
}  // namespace caravan
