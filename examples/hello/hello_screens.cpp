// A stack of screens: type a name, play, and pause to choose another key.

#include <kitloft/app.hpp>

using namespace kitloft;

namespace {

class Pause : public Screen {
public:
    explicit Pause(App& app) : Screen(app, {.overlay = true}) {}

private:
    void step() override {
        if (input().pressed("confirm")) input().set_capturing(true);
        if (const auto control = input().captured()) input().bind("spin", {*control});
        if (input().pressed("pause")) screens().pop();
    }

    void draw(DrawList& list) override {
        list.fill_rect({0, 0, 320, 180}, {.color = {0, 0, 0, 160}});
        const std::string key = input().capturing() ? "..." : control_name(input().bindings("spin").front());
        list.text("Paused. Enter changes the key that spins: " + key, Affine::move({8, 160}));
    }
};

class Play : public Screen {
public:
    Play(App& app, std::string name) : Screen(app), name_(std::move(name)) {}

private:
    Result<void> start() override {
        star_ = world().spawn(Transform{.position = {160, 90}, .scale = {4, 4}}, Sprite{picture_});
        world().spawn(Transform{{160, 124}}, Text{.text = "Hello, " + name_, .origin = {0.5F, 0}});
        return {};
    }

    void step() override {
        if (input().pressed("spin")) audio().play(pop_);
        if (input().held("spin")) world().get<Transform>(star_).rotation += 4 * time().step_seconds;
        if (input().pressed("pause")) screens().push(std::make_unique<Pause>(app()));
    }

    Handle<Image> picture_ = load<Image>("star.png");
    Handle<AudioClip> pop_ = load<AudioClip>("pop.wav");
    std::string name_;
    Entity star_;
};

class Title : public Screen {
public:
    using Screen::Screen;

private:
    Result<void> start() override {
        input().set_typing(true);
        return {};
    }

    void step() override {
        input().edit(name_);
        if (input().pressed("confirm")) screens().replace(std::make_unique<Play>(app(), name_), {.fade_seconds = 0.6F});
    }

    void draw(DrawList& list) override { list.text("Your name: " + name_ + "_", Affine::move({100, 84})); }
    void stop() override { input().set_typing(false); }

    std::string name_{*app().argument("--name")};
};

}  // namespace

int main(int argc, char** argv) {
    const AppOptions options{
        .title = "Screens",
        .logical_size = {320, 180},
        .background = {32, 40, 72},
        .mounts = {HELLO_ASSETS},
        .arguments = {{.name = "--name", .help = "the name to start from", .value_name = "TEXT", .value = "Ada"}},
    };
    return run_app(argc, argv, options, [](App& app) {
        app.input().bind("confirm", {Key::enter, Pad::south});
        app.input().bind("pause", {Key::escape, Pad::start});
        app.input().bind("spin", {Key::space, Pad::west});
        app.screens().push(std::make_unique<Title>(app));
    });
}
