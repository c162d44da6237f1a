// Steer the kite and catch the stars.

#include <random>
#include <string>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <kitloft/app.hpp>
#include <kitloft/pack.hpp>

using namespace kitloft;

namespace {

constexpr glm::ivec2 screen_size{320, 180};

// Components are plain structs.
struct Kite {
    float speed = 110;
};
struct Star {};
struct ScoreLabel {};

// So are resources, which are singletons: a world has one of each type.
struct Round {
    int caught = 0;
    std::minstd_rand random{};
};

// A system is a function whose parameters say what it needs.
void steer(Query<Transform, const Kite> kites, Resource<const Input> input, Resource<const Time> time) {
    kites.each([&](Transform& at, const Kite& kite) {
        glm::vec2 way = input->direction("x", "y");
        for (const Touch& touch : input->touches()) way = glm::clamp((touch.world - at.position) / 8.F, -1.F, 1.F);
        const glm::vec2 moved = at.position + way * kite.speed * time->step_seconds;
        at.position = glm::clamp(moved, {0, 0}, glm::vec2{screen_size});
        at.rotation = way.x * 0.3F;
    });
}

void scatter_stars(World& world) {
    auto& random = world.get_resource<Round>().random;
    const auto within = [&](int size) { return static_cast<float>(16 + random() % static_cast<unsigned>(size - 32)); };
    for (std::size_t stars = world.query<Star>().count(); stars < 8; ++stars) {
        // Every star shares one picture, which is read once.
        const Handle<Image> picture = world.get_resource<Assets>().load<Image>("star.png");
        world.spawn(Star{}, Transform{{within(screen_size.x), within(screen_size.y)}}, Sprite{picture});
    }
}

void catch_stars(World& world) {
    int& caught = world.get_resource<Round>().caught;
    world.each([&](const Transform& kite, const Kite&) {
        world.each([&](Entity star, const Transform& at, const Star&) {
            if (glm::distance(kite.position, at.position) > 12) return;
            world.despawn(star);  // Any change is safe inside a loop.
            world.get_resource<Audio>().play(world.get_resource<Assets>().load<AudioClip>("pop.wav"));
            ++caught;
        });
    });
    world.each([&](Text& label, const ScoreLabel&) { label.text = "Stars: " + std::to_string(caught); });
}

void set_up(App& app) {
    app.input().bind_axis("x", {Key::a, Key::left, Pad::left_stick_left}, {Key::d, Key::right, Pad::left_stick_right});
    app.input().bind_axis("y", {Key::w, Key::up, Pad::left_stick_up}, {Key::s, Key::down, Pad::left_stick_down});

    World& world = app.world();
    world.set_resource(Round{.random = std::minstd_rand{static_cast<unsigned>(app.seed())}});
    world.spawn(Kite{}, Transform{{160, 90}}, Sprite{.image = app.assets().load<Image>("kite.png"), .layer = 1});
    world.spawn(ScoreLabel{}, Transform{{6, 6}}, Text{.layer = 2});

    app.schedule().add("steer", steer);
    app.schedule().add("catch stars", catch_stars);
    app.schedule().add("scatter stars", scatter_stars);
}

}  // namespace

int main(int argc, char** argv) {
    const AppOptions options{
        .title = "@NAME@",
        .window = {.keep_gl_state = false},  // This game makes no OpenGL calls of its own.
        .logical_size = screen_size,
        .background = {32, 40, 72},
        .mounts = {game_source()},
    };
    return run_app(argc, argv, options, set_up);
}
