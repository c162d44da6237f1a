#include "soak/game.hpp"

#include <chrono>
#include <string>
#include <utility>

#include <kitloft/app.hpp>
#include <kitloft/pack.hpp>
#include <kitloft/save.hpp>

using namespace kitloft;

namespace soak {
namespace {

constexpr double frame_seconds = 1.0 / 30;
constexpr int frames_in_a_level = 20;

struct Fading {
    int steps_left = 12;
};

struct Glowing {
    static constexpr auto storage = Storage::sparse;
};

}  // namespace

class Game::Playing : public Screen {
public:
    Playing(Game& game, const std::string& name)
        : Screen(game.app()),
          game_(&game),
          map_(load<TileMap>("levels/" + name + ".tmx")),
          music_(load<AudioStream>(name == "woods" ? "music/woods.ogg" : "music/meadow.ogg")) {}

private:
    Result<void> start() override {
        ++game_->counts_.levels;
        spawn_level(world(), map_, {{"coin", [](Entity, const MapObject&) {}}});
        world().spawn(Transform{.position = {160, 150}}, Camera{});
        world().spawn(Transform3d{.position = {0, 2, 12}}, Camera3d{});
        for (const char* path : {"banner.png", "packed.png"}) world().spawn(Sprite{.image = load<Image>(path)});
        spawn_scene(world(), load<Scene>("gate.scene.json"), Transform{.position = {100, 100}});
        schedule().add("prefabs", update_scenes);
        schedule().add("fade", [](World& world) {
            world.each([&](Entity entity, Fading& fading) {
                if (!world.remove<Glowing>(entity)) world.add(entity, Glowing{});
                if (--fading.steps_left == 0) world.despawn(entity);
            });
        });
        resume();
        return {};
    }

    void resume() override { audio().play_music(music_, {.fade_seconds = 0.1F}); }

    void step() override {
        const std::uint64_t now = app().steps();
        const auto x = static_cast<float>(now * 37 % 300);
        const Entity coin = spawn(Transform{.position = {x, 120}},
                                  Animation{.sheet = assets().load<SpriteSheet>("sprites/coin.json"), .tag = "spin"});
        const auto size = static_cast<float>(8 + now / 8 % 24);
        const Entity label = spawn(Text{.text = std::to_string(now) + " AV",
                                        .font = assets().load<Font>("font.ttf", {FontSettings{.size = size}})});
        if (Result<void> joined = world().set_parent(label, coin); !joined) app().fail(joined.error());
        spawn(Transform3d{.position = {x / 30 - 5, 0, 0}}, ModelInstance{assets().load<Model>("models/pine.obj")});
        if (now % 4 == 0) audio().play(assets().load<AudioClip>("sounds/coin.wav"), {.pitch = 16});
        if (now % 2 == 0) spawn_scene(world(), assets().load<Scene>("gate.scene.json"), Fading{});
        if (now % 8 == 0) {
            spawn(Transform{.position = {x, 90}}, Sprite{.image = assets().load<Image>(game_->editor_->add_picture())});
            spawn(Transform{.position = {x, 70}}, Sprite{.image = assets().load<Image>("sprites/cion.png")});
        }
    }

    template <class... Components>
    Entity spawn(Components... components) {
        ++game_->counts_.spawns;
        return world().spawn(Fading{}, std::move(components)...);
    }

    Game* game_;
    Handle<TileMap> map_;
    Handle<AudioStream> music_;
};

Game::Game(Editor& editor) : editor_(&editor) {
    schema_.component<Fading>("Fading").field("steps_left", &Fading::steps_left);
    schema_.component<Glowing>("Glowing");
    Traveller::describe(schema_);
    const Log log{LogLevel::error, [this](LogLevel, std::string_view) { ++counts_.errors_logged; }};
    app_ = *App::create({.window = {.size = {320, 180}, .vsync = false},
                         .display = Display::hidden,
                         .logical_size = {320, 180},
                         .assets = {.workers = 2, .hot_reload = true, .poll_interval = std::chrono::milliseconds{10}},
                         .log = log});
    Assets& assets = app_->assets();
    add_scene_loader(assets, schema_);
    counting_ = assets.subscribe([this](const AssetEvent& event) {
        if (event.kind == AssetEventKind::reloaded && event.type == type_id<Scene>()) ++counts_.prefab_reloads;
    });
    for (const Result<void>& step :
         {editor.restore_files(), assets.mount(zip_source(editor.pack())), assets.mount(editor.live_folder())}) {
        if (!step) app_->fail(step.error());
    }
    app_->screens().push(std::make_unique<Playing>(*this, "title"));
    traveller_ = std::make_unique<Traveller>(assets, schema_, editor, log);
}

Result<void> Game::play_level() {
    App& app = *app_;
    while (app.screens().changing()) {
        app.assets().wait();
        if (!app.frame(frame_seconds)) return app.result();
    }
    for (int frame = 0; frame < frames_in_a_level; ++frame) {
        if (frame % 3 == 0) editor_->edit();
        if (frame == frames_in_a_level / 4) {
            if (Result<void> saved = save_world(app.world(), schema_, editor_->saved_game()); !saved) return saved;
        } else if (frame == frames_in_a_level / 2) {
            Result<void> loaded = load_world(app.world(), schema_, app.assets(), editor_->saved_game());
            if (!loaded) return loaded;
            ++counts_.saves;
        }
        app.frame(frame_seconds);
    }
    return app.result();
}

/// Frees all that nobody holds, and has the renderer and the sound notice.
void Game::settle() {
    // Voices play in real time, so it is chance which of them still hold their files.
    app_->audio().stop_music();
    app_->audio().stop_bus("sounds");
    app_->audio().update(frame_seconds);
    app_->assets().wait();
    app_->assets().free_unused();
    static_cast<void>(app_->screenshot());
    app_->audio().update(frame_seconds);
}

Result<void> Game::play_round() {
    Screens& screens = app_->screens();
    Assets& assets = app_->assets();
    assets.set_budget_bytes(std::size_t{2} << 20);
    screens.push(std::make_unique<Playing>(*this, "meadow"), {.fade_seconds = 0.1F});
    if (Result<void> played = play_level(); !played) return played;
    screens.replace(std::make_unique<Playing>(*this, "woods"));
    if (Result<void> played = play_level(); !played) return played;
    screens.pop();
    if (Result<void> played = play_level(); !played) return played;
    if (Result<void> travelled = traveller_->go_round(); !travelled) return travelled;

    World& world = app_->world();
    world.each([&](Entity entity, const Fading&) { world.despawn(entity); });
    if (Result<void> restored = editor_->restore_files(); !restored) return restored;
    assets.reload_changed();
    assets.wait();
    update_scenes(world);
    if (Result<void> counted = traveller_->count_animals(); !counted) return counted;
    counts_.regions_woken = traveller_->regions_woken;
    counts_.bytes_spilled = traveller_->bytes_spilled;
    settle();
    for (const AssetInfo& asset : assets.list()) {
        if (asset.error) return Error{"an error outlasts the repair of its file: " + asset.error->message};
    }
    return {};
}

Result<void> Game::finish() {
    traveller_.reset();
    app_->screens().replace_all(std::make_unique<Screen>(*app_));
    app_->frame(frame_seconds);
    settle();
    std::string left;
    for (const AssetInfo& asset : app_->assets().list()) left.append(" ").append(asset.path);
    const AudioStats sound = app_->audio().stats();
    if (app_->renderer().stats().images != 0) left += " (pictures on the graphics device)";
    if (sound.voices_playing + sound.buffers_resident != 0) left += " (voices or sound buffers)";
    if (!left.empty()) return Error{"still in memory after the last level:" + left};
    return app_->result();
}

}  // namespace soak
