// Whole frames: a step with a movement system, painting halfway between steps, and the null renderer.

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include <kitloft/assets.hpp>
#include <kitloft/draw.hpp>
#include <kitloft/ecs.hpp>
#include <kitloft/scene.hpp>

#include "rows.hpp"
#include "support/compare.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace bench {
namespace {

using namespace kitloft;

constexpr glm::ivec2 canvas_size{1920, 1080};
constexpr int sprite_side = 16;
constexpr int kinds = 8;
constexpr float step_seconds = 1.F / 60;

struct Speed {
    glm::vec2 value;
};

struct Mover {
    glm::vec2 position;
    glm::vec2 speed;
    int image;
};

/// The same ones every time. They stay in view, since they turn back halfway through each pass.
std::vector<Mover> movers(std::size_t count) {
    std::mt19937 random{1};
    const auto between = [&](float least, float most) { return std::uniform_real_distribution{least, most}(random); };
    std::vector<Mover> made(count);
    for (Mover& mover : made) {
        mover = {{between(32, canvas_size.x - 32), between(32, canvas_size.y - 32)},
                 {between(-60, 60), between(-60, 60)},
                 static_cast<int>(random() % kinds)};
    }
    return made;
}

float step_in_frame(int frame) {
    return frame < frames_in_a_pass / 2 ? step_seconds : -step_seconds;
}

/// An array that is moved and written out as vertices, which is close to the limit.
class ByHand {
public:
    ByHand(std::size_t count, bool sorts) : movers_(movers(count)), vertices_(4 * count), sorts_(sorts) {}

    Sample pass() {
        Sample sample;
        sample.cost = seconds([&] {
            for (int frame = 0; frame < frames_in_a_pass; ++frame) sample.checksum += run_frame(step_in_frame(frame));
        });
        return sample;
    }

private:
    struct HandVertex {
        glm::vec2 position;
        glm::vec2 uv;
        Color color;
    };

    static HandVertex* write(const Mover& mover, HandVertex* out) {
        const glm::vec2 low = mover.position - sprite_side / 2.F;
        const glm::vec2 high = mover.position + sprite_side / 2.F;
        const float left = static_cast<float>(mover.image) / kinds;
        const float right = left + 1.F / kinds;
        out[0] = {low, {left, 0}, {}};
        out[1] = {{high.x, low.y}, {right, 0}, {}};
        out[2] = {high, {right, 1}, {}};
        out[3] = {{low.x, high.y}, {left, 1}, {}};
        return out + 4;
    }

    std::size_t run_frame(float step) {
        HandVertex* out = vertices_.data();
        order_.clear();
        for (Mover& mover : movers_) {
            mover.position += mover.speed * step;
            if (sorts_) {
                order_.emplace_back(mover.position.y, static_cast<std::uint32_t>(order_.size()));
            } else {
                out = write(mover, out);
            }
        }
        std::sort(order_.begin(), order_.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
        for (const auto& [y, index] : order_) out = write(movers_[index], out);
        return static_cast<std::size_t>(out - vertices_.data()) / 4;
    }

    std::vector<Mover> movers_;
    std::vector<HandVertex> vertices_;
    std::vector<std::pair<float, std::uint32_t>> order_;
    bool sorts_;
};

struct Setting {
    std::size_t moving = 100'000;
    std::size_t scenery = 0;  ///< Out of view.
    bool sorts = false;
    bool families = false;  ///< Only one in five is moved; the other four are its children.
    bool in_3d = false;
    bool flashes = false;
    unsigned threads = 1;
    bool spawns_last = false;  ///< After the system, which ends the life of its references before painting.
};

Model triangle_model() {
    return Model::from_mesh({.vertices = {{.position = {0, 0, 0}}, {.position = {8, 0, 0}}, {.position = {0, 8, 0}}},
                             .indices = {0, 1, 2}});
}

class Game {
public:
    explicit Game(const Setting& setting) : setting_(setting), schedule_({.threads = setting.threads}) {
        for (int kind = 0; kind < kinds; ++kind) {
            images_[kind] =
                assets_.insert("image " + std::to_string(kind), Image::filled(sprite_side, sprite_side, {}));
            models_[kind] = assets_.insert("model " + std::to_string(kind), triangle_model());
        }
        if (setting.in_3d) {
            world_.spawn(Transform3d{.position = {glm::vec2{canvas_size} / 2.F, 1100}}, Camera3d{.farthest = 2000});
            schedule_.add("move", [this](Query<Transform3d, const Speed> moving) {
                moving.each([step = step_](Transform3d& at, const Speed& speed) {
                    at.position += glm::vec3{speed.value * step, 0};
                });
            });
        } else if (setting.sorts) {
            schedule_.add("move", [this](Query<Transform, Sprite, const Speed> moving) {
                moving.each([step = step_](Transform& at, Sprite& sprite, const Speed& speed) {
                    at.position += speed.value * step;
                    sprite.depth = at.position.y;
                });
            });
        } else {
            schedule_.add("move", [this](Query<Transform, const Speed> moving) {
                moving.each([step = step_](Transform& at, const Speed& speed) { at.position += speed.value * step; });
            });
        }
    }

    void populate() {
        for (const Mover& still : movers(setting_.scenery))
            spawn(still.position * 12.F + glm::vec2{2000, 0}, still.image);
        Entity parent;
        for (std::size_t number = 0; const Mover& mover : movers(setting_.moving)) {
            if (setting_.families && number % 5 != 0) {
                static_cast<void>(world_.set_parent(spawn(mover.speed / 8.F, mover.image), parent));
            } else {
                parent = spawn(mover.position, mover.image, Speed{mover.speed});
            }
            if (setting_.flashes && number % 2 == 0) world_.get<Sprite>(parent).flash = {};
            ++number;
        }
    }

    Sample pass() {
        Sample sample;
        sample.cost = seconds([&] {
            for (int frame = 0; frame < frames_in_a_pass; ++frame) sample.checksum += run_frame(step_in_frame(frame));
        });
        return sample;
    }

    [[nodiscard]] std::size_t draw_calls() const noexcept { return renderer_.stats().draw_calls; }
    /// Frees what a frame needs beside the world.
    void drop_buffers() {
        painter_ = Painter{};
        list_ = DrawList{};
        renderer_ = make_null_renderer();
    }
    void shrink() { world_.shrink_to_fit(); }

private:
    template <class... More>
    Entity spawn(glm::vec2 position, int kind, More... more) {
        if (setting_.in_3d)
            return world_.spawn(Transform3d{.position = {position, 0}}, ModelInstance{models_[kind]}, more...);
        return world_.spawn(Transform{position}, Sprite{.image = images_[kind]}, more...);
    }

    std::size_t run_frame(float step) {
        step_ = step;
        begin_step(world_);
        if (setting_.spawns_last) schedule_.run(world_);
        world_.despawn(std::exchange(other_, world_.spawn(Transform{})));
        if (!setting_.spawns_last) schedule_.run(world_);
        end_step(world_, step_seconds);
        list_.reset();
        painter_.paint(world_, list_, {.pixels = canvas_size}, 0.5F);
        static_cast<void>(renderer_.render(list_, canvas_size));
        return renderer_.stats().quads + renderer_.stats().models;
    }

    Setting setting_;
    Assets assets_{{.workers = 0}};
    std::array<Handle<Image>, kinds> images_;
    std::array<Handle<Model>, kinds> models_;
    World world_;
    Schedule schedule_;
    float step_ = 0;
    Entity other_;
    Painter painter_;
    DrawList list_;
    Renderer renderer_ = make_null_renderer({.upload_allowance = RendererOptions::unlimited});
};

/// The game is made at the first pass, so a row that is not selected costs nothing.
Side game_side(std::string name, const Setting& setting, double target = 0) {
    const auto game = std::make_shared<std::unique_ptr<Game>>();
    const auto pass = [game, setting] {
        if (!*game) (*game = std::make_unique<Game>(setting))->populate();
        return (*game)->pass();
    };
    return {std::move(name), pass, target};
}

Side hand_side(std::string name, bool sorts, double target) {
    return {std::move(name), [hand = std::make_shared<ByHand>(Setting{}.moving, sorts)] { return hand->pass(); },
            target};
}

void frame_row(std::string title, const std::vector<Side>& sides) {
    compare({std::move(title), "us a frame", 1e6 / frames_in_a_pass, 7}, sides);
}

void flash_row() {
    const std::string title = "Draw calls for 5,000 sprites of which half flash white (target: 1)";
    if (!selected(title)) return;
    Game game{{.moving = 5000, .flashes = true}};
    game.populate();
    game.pass();
    report(title, std::to_string(game.draw_calls()));
}

void memory_row() {
#ifdef __GLIBC__
    const std::string title = "Bytes for a moving sprite, without and with the frame's buffers (targets: 220 and 350)";
    if (!selected(title)) return;
    const auto heap = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
    Game game{{}};
    const std::size_t before = heap();
    game.populate();
    game.pass();
    game.shrink();
    const std::size_t with_buffers = heap() - before;
    game.drop_buffers();
    report(title, std::to_string((heap() - before) / Setting{}.moving) + " and " +
                      std::to_string(with_buffers / Setting{}.moving));
#endif
}

}  // namespace

Side sprites_by_hand(double target) {
    return hand_side("sprites by hand", false, target);
}

void frame_rows() {
    frame_row(
        "a frame of 100,000 moving sprites",
        {game_side("Kitloft", {}), hand_side("by hand", false, 0.25), game_side("Kitloft, two threads", {.threads = 2}),
         game_side("Kitloft, spawning after the system", {.spawns_last = true})});
    frame_row("a frame of 100,000 moving sprites with depth = y",
              {game_side("Kitloft", {.sorts = true}), hand_side("by hand, with std::sort", true, 1.5),
               game_side("Kitloft, two threads", {.sorts = true, .threads = 2})});
    for (const bool in_3d : {false, true}) {
        const std::string things = in_3d ? "models" : "sprites";
        frame_row("a frame of 100,000 " + things + " as parents with four children each",
                  {game_side("Kitloft", {.families = true, .in_3d = in_3d}),
                   game_side("with no parents", {.in_3d = in_3d}, 0.7)});
        frame_row("a frame of 2,000 moving " + things + " in view and 500,000 of scenery out of it",
                  {game_side("Kitloft", {.moving = 2000, .scenery = 500'000, .in_3d = in_3d}),
                   game_side("without the scenery", {.moving = 2000, .in_3d = in_3d}, 0.5)});
    }
    flash_row();
    memory_row();
}

}  // namespace bench
