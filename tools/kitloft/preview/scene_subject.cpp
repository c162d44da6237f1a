#if KITLOFT_HAS_SAVE

#include <climits>
#include <limits>
#include <utility>
#include <vector>

#include <kitloft/save/prefab.hpp>

#include "preview/subject.hpp"
#include "preview/viewpoints.hpp"
#include "scene/sprite_quad.hpp"
#include "scenes.hpp"

#if KITLOFT_HAS_EFFECTS
#include <kitloft/effects.hpp>
#endif

namespace kitloft::tool {
namespace {

/// The axis-aligned box (AABB) around the points that it is given.
struct Extent {
    glm::vec3 low{std::numeric_limits<float>::infinity()};
    glm::vec3 high{-std::numeric_limits<float>::infinity()};

    void include(glm::vec3 point) {
        if (!std::isfinite(point.x + point.y + point.z)) return;
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    void include(const Rect& area) {
        if (area.empty()) return;
        include(glm::vec3{area.x, area.y, 0});
        include(glm::vec3{area.right(), area.bottom(), 0});
    }
    [[nodiscard]] bool empty() const { return low.x > high.x; }
};

/// Rounded outwards to whole units, so that pixel art stays on its pixels.
Rect bounds_2d(const World& world) {
    Extent extent;
    world.each([&](const Sprite& sprite, const Animation* animation, const WorldTransform& placed) {
        const detail::SpritePicture picture = detail::choose_picture({sprite, animation}, {});
        if (!sprite.visible || picture.shows == detail::SpriteShows::nothing) return;
        for (const glm::vec2 corner : corners_of(sprite, picture.cutout, placed.affine())) extent.include({corner, 0});
    });
    world.each([&](const Text& text, const WorldTransform& placed) {
        if (!text.visible || text.text.empty()) return;
        const glm::vec2 size =
            measure_text(text.font.ready() ? *text.font : Font{}, text.text, text.format, text.spans);
        const glm::vec2 corner = -text.origin * size - 1.0F;  // With room for an outline.
        extent.include(placed.affine().bounds({corner.x, corner.y, size.x + 2, size.y + 2}));
    });
    world.each([&](const Level& level, const WorldTransform& placed) {
        if (level.visible && level.map.ready()) extent.include(placed.affine().bounds(level.map->bounds()));
    });
#if KITLOFT_HAS_EFFECTS
    world.each([&](const ParticleEmitter& emitter, const WorldTransform& placed) {
        if (emitter.visible && emitter.effect.ready()) extent.include(placed.affine().bounds(emitter.effect->bounds()));
    });
#endif
    if (extent.empty()) return {};
    const glm::vec3 low = glm::floor(extent.low);
    const glm::vec3 size = glm::ceil(extent.high) - low;
    return {low.x, low.y, size.x, size.y};
}

Extent bounds_3d(const World& world) {
    Extent extent;
    world.each([&](const ModelInstance& instance, const WorldTransform3d& placed) {
        if (!instance.visible || instance.model.empty()) return;
        const ModelBounds box =
            instance.model.ready() ? instance.model->bounds : ModelBounds{glm::vec3{-0.5F}, glm::vec3{0.5F}};
        for (unsigned corner = 0; corner < 8; ++corner) {
            const glm::bvec3 far_side{corner & 1U, corner & 2U, corner & 4U};
            extent.include(glm::vec3{placed.matrix() * glm::vec4{glm::mix(box.min, box.max, far_side), 1}});
        }
    });
    return extent;
}

/// All of a scene, as an editor would show it rather than through its own cameras. One with models is orbited.
class SceneSubject final : public Subject {
public:
    explicit SceneSubject(const Handle<Scene>& scene) : Subject(scene) { refresh(); }

    [[nodiscard]] glm::vec2 own_size() const override {
        return bounds_3d_.empty() ? glm::vec2{bounds_2d_.width, bounds_2d_.height} : Orbit::picture_size;
    }

    void fit(glm::vec2 pixels) override {
        refresh();
        pan_.fit(bounds_2d_, pixels);
        orbit_.fit(pixels);
    }

    void step(App& app, float seconds) override {
        refresh();
        pan_.step(app);
        orbit_.step(app);
        begin_step(world_);
#if KITLOFT_HAS_EFFECTS
        // A tween may name one of the game's components, which the schema lacks.
        step_effects(world_, schema_, seconds, {.level = LogLevel::off});
#endif
        end_step(world_, seconds);
    }

    void draw(DrawList& list, glm::ivec2 pixels) override {
        if (bounds_3d_.empty()) {
            const Transform placed = pan_.placed(pixels);
            world_.add(camera_, Transform{-placed.position / placed.scale});
            world_.add(camera_, Camera{.zoom = placed.scale.x, .last_layer = INT_MAX, .screen_space = true});
        } else {
            const float radius = glm::length(bounds_3d_.high / 2.0F - bounds_3d_.low / 2.0F);
            orbit_.aim(world_, camera_, bounds_3d_.low / 2.0F + bounds_3d_.high / 2.0F, radius > 0 ? radius : 1);
        }
        painter_.paint(world_, list, {.pixels = pixels});
    }

    [[nodiscard]] std::string caption() const override {
        const std::size_t entities = world_.size() - 1;
        return std::to_string(entities) + (entities == 1 ? " entity" : " entities") +
               (bounds_3d_.empty() ? PanAndZoom::hint : Orbit::hint);
    }

private:
    void refresh() {
        if (std::exchange(version_, asset().version()) == asset().version()) return;
        world_.clear();
        spawn_scene(world_, asset().as<Scene>());
        world_.each([&](Entity entity, const Camera&) { world_.remove<Camera>(entity); });
        world_.each([&](Entity entity, const Camera3d&) { world_.remove<Camera3d>(entity); });
        world_.each([](Level& level) { level.parallax = false; });
        camera_ = world_.spawn();
#if KITLOFT_HAS_EFFECTS
        warm_emitters_up();
#endif
        end_step(world_, 0);
        bounds_2d_ = bounds_2d(world_);
        bounds_3d_ = bounds_3d(world_);
    }

#if KITLOFT_HAS_EFFECTS
    /// So that a still picture has particles. Tweens stay at their start.
    void warm_emitters_up() {
        std::vector<std::pair<Entity, float>> speeds;
        world_.each(
            [&](Entity entity, Tweens& tweens) { speeds.emplace_back(entity, std::exchange(tweens.speed, 0.F)); });
        step_effects(world_, schema_, 1);
        for (const auto& [entity, speed] : speeds) world_.get<Tweens>(entity).speed = speed;
    }

    Schema schema_ = scene_schema();
#endif
    World world_;
    Painter painter_;
    Entity camera_;
    std::uint32_t version_ = 0;
    Rect bounds_2d_;
    Extent bounds_3d_;
    PanAndZoom pan_;
    Orbit orbit_;
};

}  // namespace

std::unique_ptr<Subject> scene_subject(const AnyHandle& scene) {
    return std::make_unique<SceneSubject>(scene.as<Scene>());
}

}  // namespace kitloft::tool

#endif
