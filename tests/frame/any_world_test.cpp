// Random worlds under random edits, against a painter that caches nothing.

#include <algorithm>
#include <optional>
#include <random>
#include <utility>

#include <glm/geometric.hpp>

#include "frame/frames.hpp"

namespace frame_test {
namespace {

struct Drifting {};
struct Marked {
    static constexpr auto storage = Storage::sparse;
};

class AnyWorld : public Frames, public testing::WithParamInterface<unsigned> {
protected:
    AnyWorld() {
        for (int kind = 0; kind < 3; ++kind) {
            images.push_back(square(8 + 8 * kind));
            models.push_back(assets.insert("model " + std::to_string(kind), model_of_size(4)));
        }
        images.emplace_back();
        cameras = {
            world.spawn(Camera{.viewport = {0, 0, 0.5F, 1}, .order = 0}),
            world.spawn(Camera{.zoom = 0.5F, .viewport = {0.5F, 0, 0.5F, 1}, .first_layer = 1, .order = 1}),
            world.spawn(Camera{.first_layer = hud_layer, .last_layer = INT_MAX, .screen_space = true, .order = 2})};
        eye = world.spawn(Camera3d{.farthest = 300});
    }

    bool one_in(unsigned count) { return random() % count == 0; }
    float up_to(float most) { return static_cast<float>(random() % 4096) / 4096 * most; }
    glm::vec2 any_point() { return glm::vec2{up_to(800), up_to(800)} - 400.F; }
    template <class List>
    auto any_of(const List& list_of) {
        return list_of[random() % list_of.size()];
    }

    Transform any_transform() {
        return {any_point(), one_in(3) ? up_to(6) : 0, one_in(4) ? glm::vec2{up_to(2) + 0.1F, -1} : glm::vec2{1}};
    }
    Transform3d any_transform_3d() {
        Transform3d made{.position = {any_point(), up_to(400) - 300}, .scale = glm::vec3{up_to(3) + 0.1F}};
        if (one_in(2)) made.set_angles(up_to(6), up_to(1));
        return made;
    }
    Sprite any_sprite() {
        return {.image = any_of(images),
                .source = one_in(4) ? Rect{1, 2, 4, 4} : Rect{},
                .size = one_in(3) ? glm::vec2{16 << random() % 4, 8} : glm::vec2{0},
                .origin = {0.5F, one_in(3) ? 1 : 0.5F},
                .flip_x = one_in(4),
                .flip_y = one_in(8),
                .tint = {static_cast<std::uint8_t>(random()), 255, 255, 255},
                .layer = one_in(20) ? hud_layer : static_cast<int>(random() % 3) - 1,
                .depth = one_in(2) ? up_to(8) - 4 : 0,
                .visible = !one_in(10),
                .blend = one_in(8) ? Blend::additive : Blend::alpha,
                .flash = {255, 255, 255, static_cast<std::uint8_t>(one_in(8) ? 200 : 0)}};
    }

    void spawn_one(bool in_3d) {
        entities.push_back(in_3d ? world.spawn(any_transform_3d(), ModelInstance{any_of(models)})
                                 : world.spawn(any_transform(), any_sprite()));
    }

    void populate(int sprites, int instances) {
        for (int made = 0; made < sprites + instances; ++made) {
            spawn_one(made >= sprites);
            if (one_in(12)) world.add(entities.back(), Drifting{});
            if (one_in(6)) static_cast<void>(world.set_parent(entities.back(), any_of(entities)));
        }
    }

    void write_to(Entity entity) {
        if (auto* transform = world.find<Transform>(entity); transform != nullptr && one_in(2))
            *transform = any_transform();
        if (auto* sprite = world.find<Sprite>(entity); sprite != nullptr && one_in(2)) *sprite = any_sprite();
        if (auto* transform = world.find<Transform3d>(entity)) *transform = any_transform_3d();
        if (auto* instance = world.find<ModelInstance>(entity)) instance->visible = !one_in(4);
    }

    /// These end the life of every reference.
    void restructure(Entity entity) {
        kept = {};
        switch (random() % 12) {
            case 0:
                spawn_one(one_in(3));
                break;
            case 1:
                world.despawn(entity);
                break;
            case 2:
                world.has<Drifting>(entity) ? world.remove<Drifting>(entity) : world.add(entity, Drifting{});
                break;
            case 3:
                world.has<Marked>(entity) ? world.remove<Marked>(entity) : world.add(entity, Marked{});
                break;
            case 4:
                world.has<Sprite>(entity) && one_in(2) ? world.remove<Sprite>(entity) : world.add(entity, any_sprite());
                break;
            case 5:
                strip_transforms(world.parent(entity));
                break;
            case 6:
                world.add(world.parent(entity), any_transform());
                break;
            case 7:
                world.add(one_in(2) ? entity : world.parent(entity),
                          DrawGroup{.visible = !one_in(4),
                                    .tint = {200, 100, 255, 255},
                                    .sort_together = !one_in(3),
                                    .layer = one_in(2) ? std::optional{1} : std::nullopt});
                break;
            case 8:
                disabled.push_back(one_in(2) ? entity : world.parent(entity));
                world.set_enabled(disabled.back(), false);
                break;
            case 9:
                if (!disabled.empty()) world.set_enabled(any_of(disabled), true);
                break;
            case 10:
                if (const Result<Entity> twin = world.clone(entity)) entities.push_back(*twin);
                break;
            default:
                world.add(entity, any_transform_3d());
                break;
        }
    }

    void reparent(Entity child, Entity parent) {
        const bool was_enabled = world.enabled(child);
        static_cast<void>(world.set_parent(child, parent));
        if (world.enabled(child) != was_enabled) kept = {};
    }

    void strip_transforms(Entity entity) {
        world.remove<Transform>(entity);
        world.remove<Transform3d>(entity);
        if (one_in(2)) return;
        world.remove<Sprite>(entity);
        world.remove<ModelInstance>(entity);
        world.remove<WorldTransform>(entity);
        world.remove<WorldTransform3d>(entity);
    }

    void change_an_asset() {
        const std::string name = "file " + std::to_string(images.size());
        switch (random() % 4) {
            case 0:
                static_cast<void>(assets.insert("square 8", Image::filled(4 + static_cast<int>(random() % 200), 8)));
                break;
            case 1:
                static_cast<void>(assets.insert("model 0", model_of_size(1 + up_to(150))));
                break;
            case 2:
                if (!one_in(4)) files->write(name, "40");
                images.push_back(assets.load<Image>(name));
                break;
            default:
                assets.update();
                break;
        }
    }

    void edit() {
        world.query<Transform>().with<Drifting>().each([](Transform& transform) {
            transform.position.x += 3;
            transform.rotation += 0.01F;
        });
        world.query<Transform3d>().with<Drifting>().each([](Transform3d& transform) { transform.position.y -= 2; });
        world.query<Sprite>().with<Marked>().each([&](Sprite& sprite) { sprite.size = any_point(); });
        for (auto count = random() % 3; count != 0; --count) write_to(any_of(entities));
        if (one_in(2)) restructure(any_of(entities));
        if (one_in(2)) reparent(any_of(entities), one_in(4) ? Entity{} : any_of(entities));
        if (one_in(3)) write_to(world.parent(any_of(entities)));
        if (one_in(3)) change_an_asset();
        if (one_in(2)) kept = {world.find<Transform>(any_of(entities)), world.find<Sprite>(any_of(entities))};
        if (one_in(4)) world.get<Transform>(any_of(cameras)) = {any_point(), one_in(3) ? up_to(6) : 0};
        if (one_in(4)) world.get<Transform3d>(eye).set_angles(up_to(6));
        if (one_in(70)) world.each([&](Sprite& sprite) { sprite.origin.x = up_to(1); });
        if (one_in(8)) edit_inside_a_loop();
    }

    void edit_inside_a_loop() {
        const World::Loop loop{world};
        for (int count = 0; count < 3; ++count) restructure(any_of(entities));
        write_to(any_of(entities));
        update_transforms(world);
        write_to(world.parent(any_of(entities)));
    }

    void write_through_kept_references() {
        if (kept.first != nullptr && one_in(3)) kept.first->position = any_point();
        if (kept.second != nullptr && one_in(3)) *kept.second = any_sprite();
    }

    void save_or_restore() {
        if (!saved && one_in(10)) saved.emplace(*world.snapshot(), plain);
        if (!saved || !one_in(50)) return;
        kept = {};
        world.restore(saved->first);
        plain = saved->second;
    }

    void expect_placed(const std::map<Entity, glm::vec2>& at_start) {
        std::as_const(world).each([&](Entity entity, const Transform&, const WorldTransform& placed) {
            const Affine expected = placed_anew(world, entity);
            ASSERT_LT(glm::distance(placed.affine() * glm::vec2{1}, expected * glm::vec2{1}), 0.01F)
                << to_string(entity);
            const auto start = at_start.find(entity);
            if (start == at_start.end()) return;
            const glm::vec2 from = placed.between_steps(0).translation;
            // One that lost its transform and got another is not interpolated.
            ASSERT_TRUE(from == start->second || from == placed.position()) << to_string(entity);
        });
        std::as_const(world).each([&](Entity entity, const Transform3d&, const WorldTransform3d& placed) {
            const glm::vec4 point{1};
            ASSERT_LT(glm::distance(placed.matrix() * point, placed_anew_3d(world, entity) * point), 0.01F)
                << to_string(entity);
        });
    }

    void expect_same_picture(float fraction) {
        const std::vector<DrawnQuad> quads = paint(fraction);
        std::vector<DrawnQuad> expected;
        for (const DrawnQuad& quad : plain.quads(world, canvas, fraction)) {
            const bool is_next = expected.size() < quads.size() && quads[expected.size()] == quad;
            if (is_next || !quad.misses_view) expected.push_back(quad);
        }
        const auto [ours, theirs] = std::ranges::mismatch(quads, expected);
        if (ours != quads.end() && theirs != expected.end()) {
            ASSERT_EQ(*ours, *theirs);
        }
        ASSERT_EQ(quads.size(), expected.size());
        quads_compared += quads.size();

        ASSERT_TRUE(renderer.render(list, canvas.pixels));
        const std::size_t models_drawn = renderer.stats().models;
        list.reset();
        PlainPainter::add_models(world, list, canvas, fraction);
        ASSERT_TRUE(renderer.render(list, canvas.pixels));
        ASSERT_EQ(models_drawn, renderer.stats().models);
        models_compared += models_drawn;
    }

    void run_frame() {
        save_or_restore();
        update_transforms(world);
        std::map<Entity, glm::vec2> at_start;
        std::as_const(world).each([&](Entity entity, const Transform&, const WorldTransform& placed) {
            at_start[entity] = placed.position();
        });
        begin_step(world);
        schedule.run(world);
        edit();
        write_through_kept_references();
        end_step(world, 0.1F);
        write_through_kept_references();
        expect_same_picture(one_in(2) ? 0.5F : 1);
        expect_placed(at_start);
    }

    std::mt19937 random{GetParam()};
    std::vector<Handle<Image>> images;
    std::vector<Handle<Model>> models;
    std::vector<Entity> entities;
    std::vector<Entity> cameras;
    std::vector<Entity> disabled;
    Entity eye;
    std::pair<Transform*, Sprite*> kept{};
    PlainPainter plain;
    std::optional<std::pair<Snapshot, PlainPainter>> saved;
    Schedule schedule;
    Renderer renderer = make_null_renderer({.upload_allowance = RendererOptions::unlimited});
    std::size_t quads_compared = 0;
    std::size_t models_compared = 0;
};

TEST_P(AnyWorld, IsPaintedAsByAPainterThatCachesNothing) {
    populate(700, 650);
    int frames_with_scenery = 0;
    for (int frame = 0; frame < 70; ++frame) {
        SCOPED_TRACE(frame);
        ASSERT_NO_FATAL_FAILURE(run_frame());
        if (painter.stats().scenery > 0) ++frames_with_scenery;
    }
    EXPECT_GT(frames_with_scenery, 5);
    EXPECT_GT(quads_compared, 2000U);
    EXPECT_GT(models_compared, 200U);
}

INSTANTIATE_TEST_SUITE_P(Seeds, AnyWorld, testing::Values(1, 2, 3));

using AnyLargeWorld = AnyWorld;

TEST_P(AnyLargeWorld, IsPaintedTheSameOnThreeThreads) {
    schedule.set_threads(3);
    populate(17'000, 10);
    for (int frame = 0; frame < 2; ++frame) {
        world.each([](Transform& transform) { transform.position.y += 1; });
        ASSERT_NO_FATAL_FAILURE(run_frame());
    }
    EXPECT_GT(quads_compared, 2000U);
}

INSTANTIATE_TEST_SUITE_P(Seeds, AnyLargeWorld, testing::Values(4));

}  // namespace
}  // namespace frame_test
