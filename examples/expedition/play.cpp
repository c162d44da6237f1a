#include <memory>
#include <string>

#include <kitloft/pack/game_source.hpp>

#include "game.hpp"

namespace expedition {
namespace {

class Play : public Screen {
public:
    explicit Play(App& app) : Screen(app) {}

private:
    Result<void> start() override {
        if (!explorer_.ready()) return *explorer_.error();
        stream_world(world(), assets(), schema_, "island.world",
                     {.level = {.y_sorted_layers = {"things"}}, .log = app().options().log});
        // Its prefab has the `StreamAnchor`.
        const Entity explorer = spawn_scene(world(), explorer_);
        world().spawn(Camera{.follow = explorer, .follow_offset = {0, -16}});
        add_rules(schedule());
        return {};
    }

    void step() override {
        if (input().pressed("save")) tell(save(), "Saved", "The game cannot be saved");
        if (input().pressed("load")) tell(resume_saved(), "Loaded", "No saved game can be loaded");
        if (input().pressed("quit")) app().quit();
    }

    void draw(DrawList& list) override {
        draw_hud(list, world(), chart_, time().seconds < notice_ends_ ? notice_ : "");
    }

    void add_to_digest(Digest& digest) const override {
        world().each([&](const Explorer& explorer) { digest.add(explorer.coins, explorer.arriving); });
        world().each([&](const Wanderer& animal) { digest.add(animal.dice); });
    }

    /// The file has what every region remembers, awake or asleep.
    Result<void> save() {
        const Result<std::string> folder = app().data_folder();
        if (!folder) return folder.error();
        return save_world(world(), schema_, *folder + "quick.save");
    }

    Result<void> resume_saved() {
        const Result<std::string> folder = app().data_folder();
        if (!folder) return folder.error();
        Result<void> loaded = load_world(world(), schema_, assets(), *folder + "quick.save");
        if (loaded) world().each([](Explorer& explorer) { explorer.arriving = true; });
        return loaded;
    }

    void tell(const Result<void>& result, const char* success, const char* failure) {
        notice_ = result ? success : failure;
        notice_ends_ = time().seconds + 2;
        if (!result) app().options().log.write(LogLevel::warning, result.error().message);
    }

    Schema schema_ = game_schema();
    Handle<Scene> explorer_ = load<Scene>("explorer.scene.json");
    Handle<Image> chart_ = load<Image>("chart.bmp");
    const char* notice_ = "";
    double notice_ends_ = 0;
};

}  // namespace

AppOptions game_options() {
    return {.title = "Kitloft Expedition",
            .window = {.keep_gl_state = false},
            .logical_size = canvas,
            .background = {42, 92, 156},
            .mounts = {game_source("expedition-island"), game_source("expedition-assets")}};
}

void start_game(App& app) {
    Input& input = app.input();
    input.bind_axis("x", {Key::left, Key::a, Pad::left, Pad::left_stick_left},
                    {Key::right, Key::d, Pad::right, Pad::left_stick_right});
    input.bind_axis("y", {Key::up, Key::w, Pad::up, Pad::left_stick_up},
                    {Key::down, Key::s, Pad::down, Pad::left_stick_down});
    input.bind("travel", {Key::space, Key::enter, Pad::south});
    input.bind("save", {Key::f5});
    input.bind("load", {Key::f9});
    input.bind("quit", {Key::escape});
    use_scenes(app, game_schema());
    app.screens().push(std::make_unique<Play>(app));
}

}  // namespace expedition
