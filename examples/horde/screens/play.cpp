#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "screens.hpp"

namespace horde {
namespace {

constexpr const char* save_name = "night.save";

class Play : public AbbeyScreen {
public:
    /// With a saved world, it goes on from there.
    Play(App& app, bool at_midnight, Snapshot saved = {})
        : AbbeyScreen(app, "music/night.ogg"), at_midnight_(at_midnight), saved_(std::move(saved)) {}

private:
    Result<void> start() override {
        if (saved_) {
            world().restore(std::exchange(saved_, {}));
        } else {
            const Night night{
                .name = app().settings().text("name"), .map = map(), .random = {app().seed() + app().steps()}};
            if (Result<void> spawned = spawn_abbey(world(), map(), group()); !spawned) return spawned;
            if (Result<void> begun = begin_night(world(), night, at_midnight_); !begun) return begun;
        }
        add_rules(schedule());
        start_sounds();
        return {};
    }

    void widgets(ui::Menu& menu) override {
        menu.anchor(ui::Anchor::bottom_start, {.focusable = false}, [&] {
            if (menu.button("II")) screens().push(pause_screen(app(), world()));
        });
        if (!playable(world())) return;
        const Night& night = world().get_resource<Night>();
        const Hero& hero = world().get<const Hero>(night.hero);
        const auto& words = app().settings().translations();
        const auto share = [](int part, int whole) { return static_cast<float>(part) / static_cast<float>(whole); };

        menu.anchor(ui::Anchor::top_start, {.width = 130, .gap = 3}, [&] {
            menu.progress(share(hero.health, hero.most_health), {.color = Color{224, 72, 88}});
            menu.progress(share(night.experience, night.experience_needed()), {.color = Color{88, 200, 232}});
            menu.label(translated("Level {level}", {{"level", night.level}}), {.style = "hud"});
        });
        menu.anchor(ui::Anchor::top, {},
                    [&] { menu.label(clock_text(night_seconds - night.seconds), {.style = "title"}); });
        menu.anchor(ui::Anchor::top_end, {.align = ui::Align::end, .gap = 1}, [&] {
            const auto abroad = static_cast<std::int64_t>(world().query<Enemy>().count());
            menu.label(translate_plural(words, "{count} creature", "{count} creatures", abroad), {.style = "hud"});
            menu.label(translated("Banished: {count}", {{"count", night.banished}}), {.style = "hud"});
        });
    }

    void step() override {
        const bool had_focus = std::exchange(has_focus_, app().window().focused());
        if (input().pressed("pause") || (had_focus && !has_focus_)) {
            screens().push(pause_screen(app(), world()));
            return;
        }
        if (!playable(world())) return;
        Night& night = world().get_resource<Night>();
        Hero& hero = world().get<Hero>(night.hero);
        if (hero.health == 0 || night.seconds >= night_seconds) {
            screens().push(ending_screen(app(), night));
        } else if (night.experience >= night.experience_needed()) {
            night.experience -= night.experience_needed();
            ++night.level;
            hero.health = std::min(hero.health + 10, hero.most_health);
            play_sound(world(), "level_up", {.priority = 2});
            std::vector<Upgrade> offered = draw_upgrades(night);
            if (!offered.empty()) screens().push(level_up_screen(app(), world(), std::move(offered)));
        }
    }

    void add_to_digest(Digest& digest) const override {
        const Night& night = world().get_resource<Night>();
        digest.add(night.random.state, night.experience, night.banished);
    }

    bool at_midnight_;
    Snapshot saved_;
    bool has_focus_ = false;
};

bool is_a_possible_night(const World& world) {
    const Night* night = world.find_resource<Night>();
    return night != nullptr && world.has<Hero>(night->hero) && night->level >= 1 && night->level <= 1000 &&
           std::ranges::all_of(night->ranks, [](int rank) { return rank >= 0 && rank <= top_rank; });
}

}  // namespace

void play_new_night(App& app, bool at_midnight) {
    fade_to(app, std::make_unique<Play>(app, at_midnight));
}

Result<void> save_night(App& app, const World& world) {
    const Result<std::string> folder = app.data_folder();
    if (!folder) return folder.error();
    return save_world(world, game_schema(), *folder + save_name);
}

Result<void> play_saved_night(App& app) {
    const Result<std::string> folder = app.data_folder();
    if (!folder) return folder.error();
    // Into a world of its own, so that the title stays if the save is bad.
    World world;
    if (Result<void> loaded = load_world(world, game_schema(), app.assets(), *folder + save_name); !loaded)
        return loaded;
    if (!is_a_possible_night(world)) return Error{*folder + save_name + " is not one of this game's."};
    const Result<Snapshot> saved = world.snapshot();
    if (!saved) return saved.error();
    fade_to(app, std::make_unique<Play>(app, false, *saved));
    return {};
}

std::string clock_text(float seconds) {
    const int whole = std::max(static_cast<int>(std::lround(seconds)), 0);
    return std::to_string(whole / 60) + (whole % 60 < 10 ? ":0" : ":") + std::to_string(whole % 60);
}

}  // namespace horde
