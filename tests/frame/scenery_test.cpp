#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <random>

#include "draw/recording.hpp"
#include "frame/frames.hpp"
#include "scene/painting/draw_key.hpp"

namespace frame_test {
namespace {

class StillWorld : public Frames {
protected:
    static constexpr std::size_t count = 1000;

    /// In a row, of which the first four are in view.
    StillWorld() {
        for (std::size_t at = 0; at < count; ++at) {
            props.push_back(world.spawn(Transform{{100 * at, 50}}, Sprite{.image = image}));
        }
    }

    /// With a spawn, which ends the life of every reference.
    std::size_t run_frames(int frames) {
        std::size_t drawn = 0;
        for (int frame = 0; frame < frames; ++frame) {
            begin_step(world);
            world.despawn(world.spawn());
            end_step(world, 0.1F);
            drawn = paint().size();
        }
        return drawn;
    }

    Handle<Image> image = square(8);
    std::vector<Entity> props;
};

TEST_F(StillWorld, CostsWhatIsInViewFromTheFirstFrame) {
    EXPECT_EQ(paint().size(), 4U);
    EXPECT_EQ(painter.stats().scenery, count);
    EXPECT_EQ(painter.stats().examined, 4U);
    EXPECT_EQ(painter.stats().sprites, 4U);
    EXPECT_GT(painter.stats().paint_time.count(), 0);
}

TEST_F(StillWorld, WakesOnlyWhatIsWrittenAndThenSleepsAgain) {
    paint();
    world.get<Transform>(props[500]).position.x = 10;
    EXPECT_EQ(paint().size(), 5U);
    EXPECT_EQ(painter.stats().scenery, count - 1);
    EXPECT_EQ(run_frames(12), 5U);
    EXPECT_EQ(painter.stats().scenery, count);
}

TEST_F(StillWorld, SeesAWriteThroughAReferenceHoweverLongItHasBeenKept) {
    auto& from_get = world.get<Transform>(props[500]);
    for (int frame = 0; frame < 30; ++frame) paint();
    from_get.position.x = 10;
    EXPECT_EQ(paint().size(), 5U);

    Sprite* from_loop = nullptr;
    world.each([&](Sprite& sprite) { from_loop = &sprite; });
    for (int frame = 0; frame < 30; ++frame) paint();
    from_loop->size = {1e6F, 8};
    EXPECT_EQ(paint().size(), 6U);
}

TEST_F(StillWorld, StaysAsleepUnderLoopsThatOnlyRead) {
    paint();
    world.each([](const Transform&, const Sprite&) {});
    paint();
    EXPECT_EQ(painter.stats().scenery, count);
}

TEST_F(StillWorld, FollowsAParentThatMovesOrLosesItsTransform) {
    const Entity root = world.spawn(Transform{});
    for (const Entity prop : props) ASSERT_TRUE(world.set_parent(prop, root));
    paint();
    static_cast<void>(world.get<Transform>(root));
    paint();
    EXPECT_EQ(painter.stats().scenery, count);

    world.get<Transform>(root).position.x = 150;
    EXPECT_EQ(paint().size(), 2U);
    run_frames(40);
    ASSERT_EQ(painter.stats().scenery, count);
    world.remove<Transform>(root);
    world.remove<WorldTransform>(root);
    EXPECT_EQ(paint().size(), 4U);
}

TEST_F(StillWorld, GrowsWithAReloadedImageAndKeepsNoAssetAlive) {
    paint();
    static_cast<void>(assets.insert("square 8", Image::filled(1000, 8)));
    EXPECT_EQ(paint().size(), 9U);
    run_frames(40);
    ASSERT_EQ(painter.stats().scenery, count);

    for (const Entity prop : props) world.despawn(prop);
    image.reset();
    list.reset();
    assets.set_budget_bytes(0);
    assets.update();
    EXPECT_TRUE(assets.list().empty());
    EXPECT_EQ(paint().size(), 0U);
}

TEST_F(StillWorld, TellsChangeFiltersOfTheWorldTransformsThatMoved) {
    auto changed = world.query<const WorldTransform>().changed<WorldTransform>();
    const auto any_changed = [&changed] {
        bool any = false;
        changed.each([&any](const WorldTransform&) { any = true; });
        return any;
    };
    run_frames(1);
    any_changed();
    run_frames(1);
    EXPECT_FALSE(any_changed());
    world.get<Transform>(props[7]).position.y = 0;
    update_transforms(world);
    EXPECT_TRUE(any_changed());
}

TEST_F(Frames, SleepingModelsKeepTheirOrderWhicheverIsFirstInView) {
    const std::array models{assets.insert("floor", model_of_size(1)), assets.insert("road", model_of_size(1))};
    for (int at = 0; at < 600; ++at)
        world.spawn(Transform3d{.position = {at * 2, 0, -4}}, ModelInstance{models[at % 2]});
    const Entity eye = world.spawn(Camera3d{});
    for (const float x : {100.F, 102.F}) {
        world.get<Transform3d>(eye).position.x = x;
        paint();
        EXPECT_LT(painter.stats().examined, 10U);
        EXPECT_EQ(detail::DrawAccess::recording(list).models, (std::vector{models[0], models[1]}));
    }
}

TEST_F(Frames, SleepingModelsKeepTheirOrderWhicheverFellAsleepFirst) {
    struct Far {};
    const std::array models{assets.insert("floor", model_of_size(1)), assets.insert("road", model_of_size(1))};
    for (int at = 0; at < 600; ++at)
        world.spawn(Transform3d{.position = {at * 2, 0, -4}}, ModelInstance{models[at % 2]});
    world.query<ModelInstance>().each([](ModelInstance& instance) { instance.visible = true; });
    for (int at = 0; at < 600; ++at) world.spawn(Transform3d{.position = {0, 900, 0}}, ModelInstance{models[0]}, Far{});
    const Entity eye = world.spawn(Camera3d{});
    for (int frame = 0; frame < 20; ++frame) {
        world.get<Transform3d>(eye).position.x = frame % 2 == 0 ? 100.F : 102.F;
        paint();
        if (painter.stats().scenery < 1200) continue;
        EXPECT_EQ(detail::DrawAccess::recording(list).models, (std::vector{models[0], models[1]})) << frame;
    }
    EXPECT_EQ(painter.stats().scenery, 1200U);
}

TEST_F(Frames, AChainOfAnyDepthIsPlacedAndGroupedWhateverTheOrderOfItsRows) {
    constexpr int depth = 20'000;
    const Entity leaf = world.spawn(Transform{{-depth + 10, 0}}, Sprite{.size = {2, 2}});
    Entity top = leaf;
    for (int level = 0; level < depth; ++level) {
        const Entity parent = world.spawn(Transform{{1, 0}}, DrawGroup{});
        ASSERT_TRUE(world.set_parent(std::exchange(top, parent), parent));
    }
    EXPECT_EQ(paint().size(), 1U);
    EXPECT_EQ(world.get<WorldTransform>(leaf).position().x, 10);
}

TEST(DrawKeys, SortAsAStableSortWould) {
    using detail::DrawKey;
    constexpr float infinity = std::numeric_limits<float>::infinity();
    EXPECT_LT(DrawKey::of(-1, infinity, 9), DrawKey::of(0, -infinity, 1));
    EXPECT_LT(DrawKey::of(0, -2, 9), DrawKey::of(0, -1, 1));
    EXPECT_EQ(DrawKey::of(0, -0.F, 1), DrawKey::of(0, std::nanf(""), 1));

    std::mt19937_64 random{1};
    detail::KeySorter sorter;
    for (int round = 0; round < 40; ++round) {
        DrawKey varies{random(), random() & (round % 2 == 0 ? 0xfff : random())};
        for (int thinning = 0; thinning < 2; ++thinning) varies.place &= random();
        std::vector<DrawKey> keys(random() % 1500);
        for (DrawKey& key : keys) key = {round % 3 == 0 ? 0 : random() & varies.place, random() & varies.number};
        std::vector<std::uint64_t> order(keys.size());
        std::iota(order.begin(), order.end(), 0);
        std::vector<std::uint64_t> expected = order;
        std::ranges::sort(expected, {}, [&](std::uint64_t index) { return std::pair{keys[index], index}; });
        sorter.sort(order, keys.data());
        for (std::uint64_t& entry : order) entry = detail::KeySorter::index_of(entry);
        ASSERT_EQ(order, expected);
    }
}

}  // namespace
}  // namespace frame_test
