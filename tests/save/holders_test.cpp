#include <gmock/gmock.h>

#include "village.hpp"

namespace save_test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

struct Poster {
    Handle<Image> picture;
};

class WhoHolds : public testing::Test {
protected:
    WhoHolds() {
        assets.add_loader<Poster>([](LoadContext& in) { return Poster{in.load<Image>("apple.png")}; });
    }

    AssetHolders holders(const HolderOptions& options = {}) {
        return *who_holds(apple.id(), assets, schema, {&world, &menu}, options);
    }

    std::vector<std::string> fields() {
        std::vector<std::string> found;
        for (const FieldHolder& holder : holders().fields) {
            found.push_back(std::to_string(holder.world) + " " + to_string(holder.entity) + " " + holder.component +
                            " " + holder.field);
        }
        return found;
    }

    static std::vector<std::string> paths(const std::vector<AssetHolders>& list) {
        std::vector<std::string> found;
        found.reserve(list.size());
        for (const AssetHolders& held : list) found.push_back(held.asset.path);
        return found;
    }

    TestAssets assets;
    Schema schema = village_schema();
    World world;
    World menu;
    Handle<Image> apple = assets.load_now<Image>("apple.png");
};

TEST_F(WhoHolds, NamesEachEntityComponentAndField) {
    world.spawn(Sprite{.image = apple});
    world.spawn(Sprite{.image = assets.load<Image>("hero.png")});
    menu.spawn(Bag{.items = {{}, {.icon = apple}}, .held = Item{.icon = apple}});
    world.set_resource(Score{.medal = apple});
    EXPECT_THAT(fields(), UnorderedElementsAre("0 1v1 Sprite image", "0 0v0 Score medal", "1 1v1 Bag items[1].icon",
                                               "1 1v1 Bag held.icon"));
    EXPECT_EQ(holders().other_handles, 1U);
    EXPECT_THAT(holders().asset.first_asked.file_name(), EndsWith("holders_test.cpp"));
}

TEST_F(WhoHolds, FindsThePictureThatASpriteKeepsWhileItsNextOneLoads) {
    world.get<detail::LastPicture>(world.spawn(Sprite{})).image = apple;
    EXPECT_THAT(fields(), ElementsAre("0 1v1 LastPicture image"));
}

TEST_F(WhoHolds, CountsWhatIsNotDescribedAsOtherHandles) {
    world.spawn(Poster{apple});
    const std::vector<Handle<Image>> kept(3, apple);
    EXPECT_EQ(holders().field_handles, 0U);
    EXPECT_EQ(holders().other_handles, 5U);
}

TEST_F(WhoHolds, NamesOtherAssets) {
    const Handle<Poster> poster = assets.load_now<Poster>("hero.png");
    ASSERT_EQ(holders().assets.size(), 1U);
    EXPECT_EQ(holders().assets[0].id, poster.id());
    EXPECT_EQ(holders().assets[0].path, "hero.png");
}

TEST_F(WhoHolds, FindsSnapshotsByItselfAndFollowsTheirReuseAndEnd) {
    world.spawn(Sprite{.image = apple}, Bag{.held = Item{.icon = apple}});
    std::vector<Snapshot> history(3);
    for (Snapshot& snapshot : history) world.snapshot(snapshot);
    const unsigned taken_on_line = __LINE__ - 1;
    const Snapshot copy = history[0];
    world.clear();

    ASSERT_EQ(holders().snapshots.size(), 1U);
    EXPECT_EQ(holders().snapshots[0].taken_at.line(), taken_on_line);
    EXPECT_EQ(holders().snapshots[0].snapshots, 3U);
    EXPECT_EQ(holders().snapshots[0].handles, 6U);
    EXPECT_EQ(holders().other_handles, 1U);

    menu.set_resource(Score{.medal = apple});
    menu.snapshot(history[1]);
    history.pop_back();
    const AssetHolders now = holders();
    ASSERT_EQ(now.snapshots.size(), 2U);
    EXPECT_EQ(now.snapshots[0].handles, 2U);
    EXPECT_EQ(now.snapshots[1].handles, 1U);
    EXPECT_EQ(now.snapshots[1].world, 1U);
    // What was found with one schema does not answer for another.
    EXPECT_EQ(who_holds(apple.id(), assets, Schema{}, {&world})->snapshots[0].handles, 1U);
}

TEST_F(WhoHolds, SeesTheChangesOfARunningLoop) {
    world.spawn(Sprite{.image = apple});
    world.each([&](Entity entity, const Sprite&) {
        world.spawn(Bag{.held = Item{.icon = apple}});
        world.despawn(entity);
        EXPECT_THAT(fields(), ElementsAre("0 2v1 Bag held.icon"));
    });
}

TEST_F(WhoHolds, DoesNotMistakeAnAssetOfAnotherCacheWithTheSameId) {
    TestAssets others;
    const Entity entity = world.spawn(Sprite{.image = others.load<Image>("apple.png")});
    ASSERT_EQ(world.get<Sprite>(entity).image.id(), apple.id());
    EXPECT_THAT(fields(), IsEmpty());
}

TEST_F(WhoHolds, AFreedAssetIsAnError) {
    const AssetId id = apple.id();
    apple.reset();
    EXPECT_THAT(to_string(*who_holds(id, assets, schema, {})), EndsWith("is held by nothing\n"));
    assets.free_unused();
    EXPECT_EQ(who_holds(id, assets, schema, {}).error().code, ErrorCode::not_found);
    EXPECT_FALSE(who_holds({}, assets, schema, {}));
}

TEST_F(WhoHolds, ATableListsEveryAssetAndCountsPastItsLimit) {
    world = village(assets);
    for (int i = 0; i < 10; ++i) world.spawn(Sprite{.image = apple});
    assets.wait();
    const std::vector<AssetHolders> table = list_holders(assets, schema, {&world, &world}, {.most_fields = 2});
    ASSERT_THAT(paths(table), ElementsAre("apple.png", "hero.png", "medal.png", "ui.ttf"));
    EXPECT_EQ(table[0].field_handles, 11U);
    EXPECT_EQ(table[0].fields.size(), 2U);
    EXPECT_THAT(
        to_string(table),
        AllOf(HasSubstr("\n  9 more fields\n  1 other handle\nhero.png (kitloft::Image, 4 bytes)"),
              HasSubstr("\n  entity 2v1 \"Ada\", in Sprite.image\n"), HasSubstr("\n  a resource, in Score.medal\n")));
}

TEST_F(WhoHolds, TheLeakReportHasOnlyWhatTheLevelLeftBehind) {
    const HolderOptions options{.expected = held_assets(assets)};
    world = village(assets);
    assets.wait();
    Snapshot checkpoint = *world.snapshot();
    world.clear();
    EXPECT_THAT(paths(find_leaks(assets, schema, {&world}, options)), ElementsAre("hero.png", "medal.png", "ui.ttf"));
    EXPECT_THAT(to_string(find_leaks(assets, schema, {&world}, options)), HasSubstr("1 snapshot taken at "));

    checkpoint = {};
    EXPECT_THAT(paths(find_leaks(assets, schema, {&world}, options)), ElementsAre("medal.png"));
    world.remove_resource<Score>();
    EXPECT_EQ(to_string(find_leaks(assets, schema, {&world}, options)), "");
}

TEST_F(WhoHolds, WhatOnlyAnUnheldOrExpectedAssetNeedsIsNoLeak) {
    apple.reset();
    Handle<Poster> poster = assets.load_now<Poster>("hero.png");
    EXPECT_THAT(paths(find_leaks(assets, schema, {})), ElementsAre("apple.png", "hero.png"));
    EXPECT_THAT(find_leaks(assets, schema, {}, {.expected = {poster.id()}}), IsEmpty());
    poster.reset();
    EXPECT_THAT(find_leaks(assets, schema, {}), IsEmpty());
}

TEST_F(WhoHolds, AnAssetThatALoadAskedForPointsAtThatCall) {
    const std::string save = encoded(village(assets), schema);
    assets.free_unused();
    ASSERT_TRUE(decode_world(world, schema, assets, save));
    const unsigned loaded_on_line = __LINE__ - 1;
    EXPECT_EQ(who_holds(world.get_resource<Score>().medal.id(), assets, schema, {})->asset.first_asked.line(),
              loaded_on_line);
}

}  // namespace
}  // namespace save_test
