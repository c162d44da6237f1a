#pragma once

#include <string>
#include <utility>

#include <kitloft/ecs/world.hpp>
#include <kitloft/scene.hpp>

#include "preview/subject.hpp"
#include "preview/viewpoints.hpp"

namespace kitloft::tool {

inline std::string size_text(int width, int height) {
    return std::to_string(width) + " x " + std::to_string(height);
}

/// A 2D asset, which the mouse drags and zooms.
template <class T>
class Subject2d : public Subject {
public:
    explicit Subject2d(const AnyHandle& asset) : Subject(asset) {}

    [[nodiscard]] glm::vec2 own_size() const final { return {bounds().width, bounds().height}; }

    void fit(glm::vec2 pixels) final { view_.fit(bounds(), pixels); }

    void step(App& app, float seconds) final {
        view_.step(app);
        advance(app, seconds);
    }

    void draw(DrawList& list, glm::ivec2 pixels) final {
        world_.clear();
        arrange(world_, world_.spawn(view_.placed(pixels)));
        painter_.paint(world_, list, {.pixels = pixels});
    }

    [[nodiscard]] std::string caption() const final { return facts() + PanAndZoom::hint; }

protected:
    [[nodiscard]] const T& value() const noexcept { return *asset().template as<T>(); }
    [[nodiscard]] virtual Rect bounds() const = 0;
    [[nodiscard]] virtual std::string facts() const = 0;
    virtual void advance(App& /*app*/, float /*seconds*/) {}

    /// Fills `world`, under `root`, with what there is to see now.
    virtual void arrange(World& world, Entity root) const = 0;

    static void add_sprite(World& world, Entity root, glm::vec2 position, Sprite sprite) {
        sprite.origin = {0, 0};
        world.set_parent(world.spawn(Transform{position}, std::move(sprite)), root);
    }

private:
    World world_;
    Painter painter_;
    PanAndZoom view_;
};

inline Rect rect_of(glm::vec2 size) noexcept {
    return {0, 0, size.x, size.y};
}

}  // namespace kitloft::tool
