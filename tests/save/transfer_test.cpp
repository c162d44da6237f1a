// Copies and deltas with Kitloft's own components. tests/reflect has what needs none of them.

#include <gtest/gtest.h>

#include "village.hpp"

namespace save_test {
namespace {

TEST(BuiltInTransfer, ADeltaCarriesEveryKindOfField) {
    const Schema schema = village_schema();
    TestAssets assets;
    World client;
    Replicator receiver{schema};
    const Capture sent = *Replicator{schema}.capture(village(assets));
    ASSERT_EQ(failure(receiver.apply(client, assets, encode_delta({}, sent))), "");
    EXPECT_GT(sent.size(), 0U);
    EXPECT_TRUE(*receiver.capture(client) == sent);
}

TEST(BuiltInTransfer, WorldTransformsFollowADeltaAndAPaste) {
    const Schema schema;
    TestAssets assets;
    World server;
    const Entity ship = server.spawn(Transform{.position = {10, 0}});
    const Entity mast = server.spawn(Transform{.position = {1, 0}}, Sprite{});
    server.set_parent(mast, ship);
    World client;
    Replicator sender{schema};
    Replicator receiver{schema};
    for (const float x : {10.0F, 20.0F}) {
        server.get<Transform>(ship).position.x = x;
        ASSERT_EQ(failure(receiver.apply(client, assets, encode_delta(receiver.state(), *sender.capture(server)))), "");
        update_transforms(client);
        EXPECT_EQ(client.get<WorldTransform>(receiver.entity(sender.network_id(mast))).position().x, x + 1);
    }

    const std::string copy = *encode_entities(server, schema, std::array{ship});
    const Entity pasted_mast = decode_entities(client, schema, assets, copy)->entities.at(1);
    update_transforms(client);
    EXPECT_EQ(client.get<WorldTransform>(pasted_mast).position().x, 21);
}

TEST(BuiltInTransfer, PastedSpritesAreInFrontAndKeepTheirOrder) {
    const Schema schema;
    TestAssets assets;
    World world;
    const Entity behind = world.spawn(Sprite{});
    const Entity in_front = world.spawn(Sprite{});
    const std::string copy = *encode_entities(world, schema, std::array{in_front, behind});
    const std::vector<Entity> pasted = decode_entities(world, schema, assets, copy)->entities;
    const auto number = [&world](Entity entity) { return world.get<detail::DrawOrder>(entity).number; };
    EXPECT_LT(number(in_front), number(pasted.at(1)));
    EXPECT_LT(number(pasted.at(1)), number(pasted.at(0)));
}

TEST(BuiltInTransfer, ASpriteThatUndoBringsBackHasItsPlaceInTheDrawOrder) {
    TestAssets assets;
    World world;
    const Entity behind = world.spawn(Sprite{});
    const Entity in_front = world.spawn(Sprite{});
    Replicator history{Schema{}};
    const Capture before = *history.capture(world);
    const NetworkId id = history.network_id(behind);
    world.despawn(behind);
    ASSERT_EQ(failure(history.apply(world, assets, encode_delta(*history.capture(world), before))), "");
    EXPECT_LT(world.get<detail::DrawOrder>(history.entity(id)).number, world.get<detail::DrawOrder>(in_front).number);
}

}  // namespace
}  // namespace save_test
