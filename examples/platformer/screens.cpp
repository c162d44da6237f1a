#include <memory>
#include <optional>
#include <string>
#include <utility>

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

void show_title(App& app, std::optional<int> final_score = {});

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

void fade_to(App& app, std::unique_ptr<Screen> screen) {
    app.screens().replace_all(
        std::move(screen), {.fade_seconds = 0.6F, .fade_color = ink, .loading_screen = std::make_unique<Loading>(app)});
}

/// A screen with a map and music. It starts once these, and all sprites and sounds, have loaded.
class MapScreen : public Screen {
protected:
    MapScreen(App& app, const char* map, const char* music)
        : Screen(app), map_(load<TileMap>(map)), music_(load<AudioStream>(music)) {
        group().add(assets().load_folder<SpriteSheet>("sprites"));
        group().add(assets().load_folder<AudioClip>("sounds"));
    }

    Round open_map() {
        hush_music(false);
        audio().play_music(music_, {.volume = 0.6F, .fade_seconds = 1.5F});
        return spawn_actors(world(), map_);
    }

    void hush_music(bool hushed) { audio().set_bus_volume("music", hushed ? 0.3F : 1); }

private:
    Handle<TileMap> map_;
    Handle<AudioStream> music_;
};

class Title : public MapScreen {
public:
    Title(App& app, std::optional<int> final_score)
        : MapScreen(app, "levels/title.tmx", chapters[0].music), final_score_(final_score) {
        world().spawn(Transform{{middle, 48}}, Sprite{.image = load<Image>("sprites/title.png"), .layer = hud_layer});
    }

private:
    Result<void> start() override {
        const Round round = open_map();
        world().spawn(Transform{{middle, 212}}, Camera{});
        panel(world(), {middle - 60, 108, 120, 16});
        prompt_ = label(world(), "Press Enter or Start", {middle, 112});
        panel(world(), {0, 200, canvas.x, 16});
        label(world(), "Arrows: run    Space: jump    Esc: pause    R: restart", {middle, 204});
        if (final_score_) {
            panel(world(), {middle - 90, 84, 180, 16});
            label(world(), "Home at last, with " + std::to_string(*final_score_) + " points!", {middle, 88}, 1, gold);
            if (auto* animation = world().find<Animation>(round.player)) animation->play("cheer");
        }
        return {};
    }

    void step() override {
        world().get<Text>(prompt_).visible = time().steps % 60 < 45;
        if (input().pressed("confirm")) play_chapter(app(), 0, 0);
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
    Play(App& app, std::size_t chapter, int score)
        : MapScreen(app, chapters.at(chapter).map, chapters.at(chapter).music), chapter_(chapter), score_(score) {}

private:
    Result<void> start() override {
        Round& round = world().set_resource(open_map());
        if (!world().alive(round.player)) {
            return Error{std::string{chapters[chapter_].map} + " cannot be played: it must load, and have a Player."};
        }
        round.score = score_;
        add_rules(schedule());

        world().spawn(world().get<Transform>(round.player),
                      Camera{.follow = round.player, .follow_seconds = 0.16F, .bounds = round.map->bounds()});
        panel(world(), {4, 4, 70, 16});
        panel(world(), {canvas.x - 74, 4, 70, 16});
        world().spawn(Transform{{13, 12}}, Sprite{.layer = hud_layer},
                      Animation{load<SpriteSheet>("sprites/coin.json")});
        coins_label_ = label(world(), "", {47, 8});
        score_label_ = label(world(), "", {canvas.x - 39, 8}, 1, gold);
        banner_ = label(world(), chapters[chapter_].name, {middle, 56}, 2);
        schedule().add("show score", [this] { show_score(); });
        return {};
    }

    void show_score() {
        const Round& round = world().get_resource<Round>();
        world().get<Text>(coins_label_).text =
            std::to_string(round.coins) + " / " + std::to_string(round.coins_in_level);
        world().get<Text>(score_label_).text = "Score " + std::to_string(round.score);
    }

    void step() override {
        const Round& round = world().get_resource<Round>();
        const Player& player = world().get<const Player>(round.player);
        Text& banner = world().get<Text>(banner_);
        banner.visible = time().seconds < 2 || player.state == Player::State::won;

        if (player.state == Player::State::won) {
            banner.text = round.coins == round.coins_in_level ? "Every coin!" : "Well run!";
            hush_music(true);
            if (player.state_seconds > 2.5F) go_on(round.score);
        } else if (input().pressed("restart")) {
            play_chapter(app(), chapter_, score_);
        } else if (input().pressed("pause")) {
            banner.visible = false;
            screens().push(std::make_unique<Pause>(app(), chapter_, score_));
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
    void resume() override { hush_music(false); }

    std::size_t chapter_;
    int score_;  // What the chapter began with.
    Entity coins_label_;
    Entity score_label_;
    Entity banner_;
};

void show_title(App& app, std::optional<int> final_score) {
    fade_to(app, std::make_unique<Title>(app, final_score));
}

}  // namespace

AppOptions game_options() {
    return {.title = "Kit Aloft", .logical_size = canvas, .background = ink, .mounts = {PLATFORMER_ASSETS}};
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
    show_title(app);
}

void play_chapter(App& app, std::size_t chapter, int score) {
    fade_to(app, std::make_unique<Play>(app, chapter, score));
}

}  // namespace platformer
