#include <memory>
#include <optional>
#include <string>
#include <utility>

#include <kitloft/pack/game_source.hpp>

#include "game.hpp"

namespace platformer {
namespace {

constexpr glm::vec2 canvas{384, 216};
constexpr float middle = canvas.x / 2;
constexpr Color ink{43, 29, 58};
constexpr Color cream{255, 246, 224};
constexpr Color gold{255, 224, 92};

/// Spawns text that stays on the screen, centred below `position`.
Entity label(World& world, std::string text, glm::vec2 position, float scale = 1, Color color = cream) {
    return world.spawn(
        Transform{.position = position, .scale = {scale, scale}},
        Text{.text = std::move(text), .color = color, .outline = ink, .origin = {0.5F, 0}, .layer = hud_layer});
}

/// Spawns a dark patch for text to stand on.
void panel(World& world, const Rect& area) {
    world.spawn(
        Transform{{area.x, area.y}},
        Sprite{.size = {area.width, area.height}, .origin = {0, 0}, .tint = ink * Color{.a = 200}, .layer = hud_layer});
}

/// Spawns a line that is shown only while there is something to tell.
void notice(World& world) {
    world.add(label(world, "", {middle, 28}, 1, gold), Readout{Readout::Shows::notice});
}

void show_title(App& app, std::optional<int> final_score = {});
void play_saved(App& app, SavedRound saved);

class Loading : public Screen {
public:
    explicit Loading(App& app) : Screen(app) { label(world(), "Loading", {middle, 92}); }

private:
    void draw_behind(DrawList& list) override {
        list.clear(ink);
        list.outline_rect({middle - 62, 108, 124, 8}, {.color = cream});
        list.fill_rect({middle - 60, 110, 120 * screens().progress().fraction(), 4}, {.color = gold});
    }
};

void fade_to(App& app, std::unique_ptr<Screen> screen, float seconds = 0.6F) {
    app.screens().replace_all(
        std::move(screen),
        {.fade_seconds = seconds, .fade_color = ink, .loading_screen = std::make_unique<Loading>(app)});
}

/// A screen with a map and music. It starts once these, and all prefabs and sounds, have loaded.
class MapScreen : public Screen {
protected:
    MapScreen(App& app, const char* map, const char* music)
        : Screen(app), map_(load<TileMap>(map)), music_(load<AudioStream>(music)) {
        group().add(assets().load_folder<Scene>("prefabs"));
        group().add(assets().load_folder<AudioClip>("sounds"));
        observe_actors(world());
        schedule().add("update prefabs", update_scenes);
        schedule().add("show notice", [this] { show_notice(); });
    }

    Result<Round> spawn_map() { return spawn_actors(world(), map_, group()); }

    void start_music() {
        hush_music(false);
        audio().play_music(music_, {.volume = 0.6F, .fade_seconds = 1.5F});
    }

    void hush_music(bool hushed) { audio().set_bus_volume("music", hushed ? 0.3F : 1); }

    void tell(std::string text) {
        notice_ = std::move(text);
        notice_seconds_ = 1.5F;
    }

    void tell_failure(const char* text, const Error& cause) {
        tell(text);
        app().options().log.write(LogLevel::warning, cause.message);
    }

    void quick_load() {
        Result<SavedRound> saved = read_quick_save(app());
        if (saved) {
            play_saved(app(), std::move(*saved));
        } else if (saved.error().code == ErrorCode::not_found) {
            tell("Nothing is saved yet");
        } else {
            tell_failure("The save cannot be loaded", saved.error());
        }
    }

private:
    void show_notice() {
        notice_seconds_ -= time().step_seconds;
        world().each([&](const Readout& readout, Text& text) {
            if (readout.shows != Readout::Shows::notice) return;
            text.text = notice_;
            text.visible = notice_seconds_ > 0;
        });
    }

    Handle<TileMap> map_;
    Handle<AudioStream> music_;
    std::string notice_;
    float notice_seconds_ = 0;
};

class Title : public MapScreen {
public:
    Title(App& app, std::optional<int> final_score)
        : MapScreen(app, "levels/title.tmx", chapters[0].music), final_score_(final_score) {
        world().spawn(Transform{{middle, 48}}, Sprite{.image = load<Image>("sprites/title.png"), .layer = hud_layer});
    }

private:
    Result<void> start() override {
        const Result<Round> round = spawn_map();
        if (!round) return round.error();
        start_music();
        notice(world());
        world().spawn(Transform{{middle, 212}}, Camera{});
        panel(world(), {middle - 60, 108, 120, 16});
        prompt_ = label(world(), "Press Enter or Start", {middle, 112});
        panel(world(), {0, 200, canvas.x, 16});
        label(world(), "Arrows: run   Space: jump   Esc: pause   F5: save   F9: load", {middle, 204});
        if (final_score_) {
            panel(world(), {middle - 90, 84, 180, 16});
            label(world(), "Home at last, with " + std::to_string(*final_score_) + " points!", {middle, 88}, 1, gold);
            if (auto* animation = world().find<Animation>(round->player)) animation->play("cheer");
        }
        return {};
    }

    void step() override {
        if (auto* prompt = world().find<Text>(prompt_)) prompt->visible = time().steps % 60 < 45;
        if (input().pressed("confirm")) {
            play_chapter(app(), 0, 0);
        } else if (input().pressed("load")) {
            quick_load();
        }
        if (input().pressed("quit") || input().pressed(Key::escape)) app().quit();
    }

    std::optional<int> final_score_;
    Entity prompt_;
};

class Pause : public Screen {
public:
    Pause(App& app, std::size_t chapter, int score) : Screen(app, {.overlay = true}), chapter_(chapter), score_(score) {
        panel(world(), {0, 0, canvas.x, canvas.y});
        label(world(), "Paused", {middle, 62}, 3, gold);
        label(world(), "Esc or Start: play on", {middle, 108});
        label(world(), "R or Back: restart", {middle, 122});
        label(world(), "Q or B: quit to the title", {middle, 136});
    }

private:
    void step() override {
        if (input().pressed("restart")) {
            play_chapter(app(), chapter_, score_);
        } else if (input().pressed("quit")) {
            show_title(app());
        } else if (input().pressed("pause") || input().pressed("confirm")) {
            screens().pop();
        }
    }

    std::size_t chapter_;
    int score_;
};

class Play : public MapScreen {
public:
    /// With a saved world, it goes on from there.
    Play(App& app, std::size_t chapter, int score, Snapshot saved = {})
        : MapScreen(app, chapters.at(chapter).map, chapters.at(chapter).music),
          chapter_(chapter),
          score_(score),
          saved_(std::move(saved)) {}

private:
    Result<void> start() override {
        if (saved_) {
            world().restore(std::exchange(saved_, {}));
            score_ = world().get_resource<Round>().starting_score;
            tell("Loaded");
        } else if (Result<void> begun = begin_round(); !begun) {
            return begun;
        }
        start_music();
        add_rules(schedule());
        schedule().add("show score", [this] { show_score(); });
        return {};
    }

    Result<void> begin_round() {
        const Result<Round> spawned = spawn_map();
        if (!spawned) return spawned.error();
        Round& round = world().set_resource(*spawned);
        if (!playable(world())) {
            return Error{std::string{chapters[chapter_].map} + " cannot be played: it must have a whole Player."};
        }
        round.chapter = chapter_;
        round.starting_score = round.score = score_;

        world().spawn(world().get<Transform>(round.player),
                      Camera{.follow = round.player, .follow_seconds = 0.16F, .bounds = round.map->bounds()});
        panel(world(), {4, 4, 70, 16});
        panel(world(), {canvas.x - 74, 4, 70, 16});
        world().spawn(Transform{{13, 12}}, Sprite{.layer = hud_layer},
                      Animation{load<SpriteSheet>("sprites/coin.json")});
        world().add(label(world(), "", {47, 8}), Readout{Readout::Shows::coins});
        world().add(label(world(), "", {canvas.x - 39, 8}, 1, gold), Readout{Readout::Shows::score});
        world().add(label(world(), "", {middle, 56}, 2), Readout{Readout::Shows::banner});
        notice(world());
        return {};
    }

    [[nodiscard]] const Player* winner() const {
        const auto* player = world().find<const Player>(world().get_resource<Round>().player);
        return player != nullptr && player->state == Player::State::won ? player : nullptr;
    }

    void show_score() {
        const Round& round = world().get_resource<Round>();
        const char* praise = round.coins == round.coins_in_level ? "Every coin!" : "Well run!";
        world().each([&](const Readout& readout, Text& text) {
            if (readout.shows == Readout::Shows::coins) {
                text.text = std::to_string(round.coins) + " / " + std::to_string(round.coins_in_level);
            } else if (readout.shows == Readout::Shows::score) {
                text.text = "Score " + std::to_string(round.score);
            } else if (readout.shows == Readout::Shows::banner) {
                text.text = winner() != nullptr ? praise : chapters[chapter_].name;
                text.visible = winner() != nullptr || (time().seconds < 2 && !pausing_);
            }
        });
    }

    void step() override {
        if (const Player* player = winner()) {
            hush_music(true);
            if (player->state_seconds > 2.5F) go_on(world().get_resource<Round>().score);
        } else if (input().pressed("restart")) {
            play_chapter(app(), chapter_, score_);
        } else if (input().pressed("pause")) {
            pausing_ = true;
            screens().push(std::make_unique<Pause>(app(), chapter_, score_));
        } else if (input().pressed("save")) {
            save();
        } else if (input().pressed("load")) {
            quick_load();
        }
    }

    void save() {
        if (const Result<void> saved = quick_save(app()); saved) {
            tell("Saved");
        } else {
            tell_failure("The game cannot be saved", saved.error());
        }
    }

    void go_on(int score) {
        if (chapter_ + 1 < chapters.size()) {
            play_chapter(app(), chapter_ + 1, score);
        } else {
            show_title(app(), score);
        }
    }

    void pause() override { hush_music(true); }
    void resume() override {
        pausing_ = false;
        hush_music(false);
    }

    std::size_t chapter_;
    int score_;  // What the chapter began with.
    Snapshot saved_;
    bool pausing_ = false;
};

void play_saved(App& app, SavedRound saved) {
    fade_to(app, std::make_unique<Play>(app, saved.chapter, 0, std::move(saved.world)), 0.2F);
}

void show_title(App& app, std::optional<int> final_score) {
    fade_to(app, std::make_unique<Title>(app, final_score));
}

}  // namespace

AppOptions game_options() {
    return {.title = "Kit Aloft",
            .window = {.keep_gl_state = false},
            .logical_size = canvas,
            .background = ink,
            .mounts = {game_source("platformer-assets")}};
}

void start_game(App& app) {
    Input& input = app.input();
    input.bind_axis("run", {Key::left, Key::a, Pad::left, Pad::left_stick_left},
                    {Key::right, Key::d, Pad::right, Pad::left_stick_right});
    input.bind("jump", {Key::space, Key::up, Key::w, Key::z, Pad::south});
    input.bind("confirm", {Key::enter, Key::space, Pad::south, Pad::start});
    input.bind("pause", {Key::escape, Key::p, Pad::start});
    input.bind("restart", {Key::r, Pad::back});
    input.bind("quit", {Key::q, Pad::east});
    input.bind("save", {Key::f5});
    input.bind("load", {Key::f9});
    add_touch_buttons(app);
    add_scene_loader(app.assets(), game_schema());
    show_title(app);
}

void play_chapter(App& app, std::size_t chapter, int score) {
    fade_to(app, std::make_unique<Play>(app, chapter, score));
}

}  // namespace platformer
