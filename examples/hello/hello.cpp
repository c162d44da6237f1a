// A whole game with one world: steer a star, and click to leave more.

#include <kitloft/app.hpp>

using namespace kitloft;

namespace {

struct Player {
    float speed = 90;
};

void steer(Query<Transform, const Player> players, Resource<const Input> input, Resource<const Time> time) {
    const glm::vec2 way = input->direction("x", "y");
    players.each([&](Transform& at, const Player& player) { at.position += way * player.speed * time->step_seconds; });
}

void drop(Commands& commands, Resource<const Input> input, Resource<Assets> assets, Resource<Audio> audio) {
    if (!input->pressed("drop")) return;
    commands.spawn(Transform{input->mouse().world}, Sprite{assets->load<Image>("star.png")});
    audio->play(assets->load<AudioClip>("pop.wav"), {.position = input->mouse().world, .limit = ClipLimit{}});
}

void set_up(App& app) {
    app.input().bind_axis("x", {Key::a, Key::left, Pad::left_stick_left}, {Key::d, Key::right, Pad::left_stick_right});
    app.input().bind_axis("y", {Key::w, Key::up, Pad::left_stick_up}, {Key::s, Key::down, Pad::left_stick_down});
    app.input().bind("drop", {MouseButton::left});

    const Handle<Image> star = app.assets().load<Image>("star.png");
    app.world().spawn(Player{}, Transform{.position = {160, 90}, .scale = {2, 2}}, Sprite{star});
    app.world().spawn(Transform{{8, 8}}, Text{"Arrows steer. Click for a star."});
    app.schedule().add("steer", steer);
    app.schedule().add("drop", drop);
}

}  // namespace

int main(int argc, char** argv) {
    const AppOptions options{
        .title = "Hello",
        .logical_size = {320, 180},
        .background = {32, 40, 72},
        .mounts = {HELLO_ASSETS},
    };
    return run_app(argc, argv, options, set_up);
}
