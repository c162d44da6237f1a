#include <string>
#include <utility>
#include <vector>

#include <kitloft/stream.hpp>

#include "inspector/app_inspector.hpp"
#include "inspector/driver.hpp"
#include "maps/ldtk.hpp"

namespace kitloft {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// A row of regions, each 100 wide and with a well and a crate. The last one's scene is missing.
class InspectedRegions : public testing::Test, public Driver {
protected:
    InspectedRegions() {
        describe_streaming(schema);
        EXPECT_TRUE(app->assets().mount(std::shared_ptr<Source>{files}));
        add_scene_loader(app->assets(), schema);
        files->write("yard.scene.json", R"({"kitloft_scene": 1, "children": [
            {"id": "well", "components": {"EntityName": {"text": "Well"}, "Transform": {"position": [9, 9]}}},
            {"id": "crate", "components": {"EntityName": {"text": "Crate"}, "Transform": {"position": [20, 9]}}}]})");
        app->schedule().add("stream", update_streaming);
    }

    void stream(SceneWorld regions, StreamOptions options = {}) {
        file = app->assets().insert("land.world.json", std::move(regions));
        options.log.level = LogLevel::off;
        stream_world(world, app->assets(), schema, "land.world.json", std::move(options));
        wait_for_regions(world);
    }

    void stream_row(StreamOptions options = {}) {
        stream({{{"yard.scene.json", {0, 0, 0}, {100, 100, 0}, {}, "west %s%n ##1"},
                 {"yard.scene.json", {100, 0, 0}, {100, 100, 0}, {}, "middle"},
                 {"gone.scene.json", {200, 0, 0}, {100, 100, 0}, {}, "east"}}},
               std::move(options));
    }

    void go_to(float x) {
        world.get<Transform>(player).position.x = x;
        wait_for_regions(world);
        frames(3);
    }

    void open_regions() const {
        toggle();
        click("Regions");
    }

    void point_at(glm::vec2 point) const {
        move(point);
        frames(3);
    }

    std::shared_ptr<MemorySource> files = std::make_shared<MemorySource>();
    Schema schema;
    Handle<SceneWorld> file;
    World& world = app->world();
    Entity player = world.spawn(EntityName{"Player"}, Transform{{50, 50}}, StreamAnchor{.radius = 10});
};

TEST_F(InspectedRegions, ThePanelIsOfferedOnceTheWorldStreams) {
    toggle();
    EXPECT_THAT(screen(), Not(HasSubstr("Regions")));
    stream_row();
    frames(3);
    click("Regions");
    EXPECT_THAT(screen(), AllOf(HasSubstr("3 regions"), HasSubstr("2 asleep"), HasSubstr("1 awake"),
                                HasSubstr("0 failed"), HasSubstr("3 entities")));
}

TEST_F(InspectedRegions, AWorldWhoseFileIsBrokenSaysWhy) {
    files->write("bad.world.json", R"({"kitloft_world": 1})");
    stream_world(world, app->assets(), schema, "bad.world.json");
    open_regions();
    EXPECT_THAT(screen(), HasSubstr("bad.world.json: it has no \"regions\""));
}

TEST_F(InspectedRegions, PointingShowsARegionAndAClickKeepsItShown) {
    stream_row();
    open_regions();
    const glm::vec2 west = find("west %s%n ##1");
    point_at(west);
    EXPECT_THAT(screen(), AllOf(HasSubstr("State: awake"), HasSubstr("yard.scene.json"), HasSubstr("Its asset takes")));
    point_at({5, 700});
    EXPECT_THAT(screen(), Not(HasSubstr("State:")));

    click("east");
    point_at({5, 700});
    EXPECT_THAT(screen(), AllOf(HasSubstr("State: asleep"), HasSubstr("Its asset is not loaded")));
    go_to(250);
    EXPECT_THAT(screen(), AllOf(HasSubstr("State: failed"), HasSubstr("gone.scene.json: "), HasSubstr("1 failed")));
}

TEST_F(InspectedRegions, WhatIsRememberedIsCountedInMemoryOrOnDisk) {
    stream_row({.remembered_budget_bytes = 0});
    open_regions();
    world.despawn(find_streamed(world, "west %s%n ##1", "crate"));
    go_to(150);
    const std::uint64_t bytes = list_regions(world).regions.front().spilled_bytes;
    ASSERT_GT(bytes, 0U);
    EXPECT_THAT(screen(), AllOf(HasSubstr("(1 with memories)"),
                                HasSubstr("0 B remembered, " + std::to_string(bytes) + " B spilled")));
}

TEST_F(InspectedRegions, TheMapIsDraggedZoomedAndFittedAgain) {
    stream_row();
    open_regions();
    const glm::vec2 start = find("middle");
    point_at(start);
    button(start, true);
    frames(2);
    point_at(start + glm::vec2{30, 0});
    button(start + glm::vec2{30, 0}, false);
    point_at({5, 700});
    EXPECT_EQ(find("middle"), start + glm::vec2(30, 0));
    EXPECT_THAT(screen(), Not(HasSubstr("State:"))) << "A drag selects nothing";

    point_at(start + glm::vec2{90, 60});
    wheel(6);
    EXPECT_THAT(screen(), Not(HasSubstr("east")));
    click("Fit");
    EXPECT_EQ(find("middle"), start);
}

TEST_F(InspectedRegions, OneDepthIsShownAtATime) {
    using namespace test::ldtk;
    files->write("w.ldtk", project(level("Ground", {}) + "," + level("Attic", {}, R"("worldDepth": 2,)")));
    stream_world(world, app->assets(), schema, "w.ldtk");
    open_regions();
    EXPECT_THAT(screen(), AllOf(HasSubstr("Ground"), Not(HasSubstr("Attic"))));
    click("Depth 0");
    click("Depth 2");
    EXPECT_THAT(screen(), AllOf(HasSubstr("Attic"), Not(HasSubstr("Ground"))));
}

TEST_F(InspectedRegions, AMapOfManyRegionsIn3dFitsInSixteenBitIndices) {
    SceneWorld many{.is_3d = true};
    for (int row = 0; row < 130; ++row) {
        for (int column = 0; column < 130; ++column)
            many.regions.push_back({"yard.scene.json", {column * 10, 0, row * 10}, {10, 0, 10}});
    }
    world.add(player, Transform3d{{645, 99, 645}});
    world.get<StreamAnchor>(player).radius = 1;
    stream(std::move(many));
    open_regions();
    EXPECT_THAT(screen(), AllOf(HasSubstr("16900 regions, from above"), HasSubstr("1 awake")));
    EXPECT_THAT(screen(), HasSubstr("\nyard.scene.json@640,0,640")) << "So large a map starts at the anchor";
    click("Fit");
    EXPECT_THAT(screen(), Not(HasSubstr("\nyard.scene.json@")));
    const detail::ImGuiContextScope current{detail::AppInspector::of(*app).host()->context()};
    EXPECT_LT(ImGui::GetDrawData()->TotalVtxCount, 65'536);
}

TEST_F(InspectedRegions, TheTreeLeavesOutBookkeepingAndSaysWhoSleeps) {
    stream_row();
    go_to(150);
    const Entity crate = find_streamed(world, "middle", "crate");
    world.add<KeepsId>(crate);
    go_to(50);
    toggle();
    // The player, the west's root, well and crate, and the crate that sleeps.
    EXPECT_THAT(screen(), AllOf(HasSubstr("5 entities"), Not(HasSubstr("streaming's")), Not(HasSubstr("Origin"))));
    EXPECT_EQ(world.size(), 7U);

    click(to_string(crate) + " (asleep in middle)");
    click("Enabled");
    EXPECT_FALSE(world.enabled_self(crate));
    go_to(150);
    EXPECT_THAT(screen(), AllOf(HasSubstr(to_string(crate) + " Crate"), HasSubstr("In region middle")));

    inspector.select(schema.find_component("Streamed")->find(world, crate).find("region").entity());
    frames(3);
    EXPECT_THAT(screen(), AllOf(HasSubstr("(streaming's, for middle)"), Not(HasSubstr("Despawn"))));
}

TEST_F(InspectedRegions, RewindingBringsBackARegionAndWhatWasTakenFromIt) {
    stream_row();
    open_regions();
    const auto crate = [&] { return find_streamed(world, "west %s%n ##1", "crate"); };
    world.despawn(crate());
    go_to(150);
    ASSERT_EQ(list_regions(world).regions.front().state, RegionState::asleep);

    const glm::vec2 grip{400, find("Step").y};
    button(grip, true);
    frames(2);
    point_at({0, grip.y});
    button({0, grip.y}, false);
    frames(2);
    EXPECT_THAT(screen(),
                AllOf(HasSubstr("1 awake"), HasSubstr("(0 with memories)"), HasSubstr(to_string(crate()) + " Crate")));
    click("Resume");
    go_to(50);
    EXPECT_THAT(screen(), AllOf(HasSubstr("2 asleep"), HasSubstr("1 awake")));
    EXPECT_TRUE(crate());
    EXPECT_EQ(world.query<const EntityName>().include_disabled().count(), 3U);
}

}  // namespace
}  // namespace kitloft
