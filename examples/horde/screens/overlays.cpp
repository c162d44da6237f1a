// The menus that are shown over a night: pause, level up, and the ending.

#include <array>
#include <string>
#include <utility>

#include <kitloft/app/options_screen.hpp>

#include "screens.hpp"

namespace horde {
namespace {

constexpr ui::WidgetOptions heading{.style = "title", .align = ui::Align::center};
constexpr ui::WidgetOptions centred{.align = ui::Align::center};
constexpr ui::WidgetOptions small_print{.style = "note", .align = ui::Align::center};

class Pause : public MenuScreen {
public:
    Pause(App& app, const World& played) : MenuScreen(app, {.overlay = true}), played_(played) {}

private:
    void widgets(ui::Menu& menu) override {
        menu.dialog({.width = 180}, [&] {
            menu.label(translated("Paused"), heading);
            if (menu.button(translated("Resume"))) back();
            if (menu.button(translated("Options"))) screens().push(std::make_unique<OptionsScreen>(app()));
            if (menu.button(translated("Save and leave"))) save_and_leave();
            if (menu.button(translated("Give up"))) show_title(app());
            if (save_failed_) menu.label(translated("The night cannot be saved."), small_print);
        });
    }

    void step() override {
        if (input().pressed("pause")) back();
    }

    void back() override { screens().pop(); }

    void save_and_leave() {
        const Result<void> saved = save_night(app(), played_);
        save_failed_ = !saved;
        if (saved) return show_title(app());
        app().options().log.write(LogLevel::warning, saved.error().message);
    }

    const World& played_;
    bool save_failed_ = false;
};

struct Card {
    const char* icon;
    const char* name;
    const char* effect;
};

/// In the order of `Upgrade`.
constexpr std::array<Card, upgrade_count> cards{{
    {"ui/icon_bolts.png", translatable("Fan of sparks"), translatable("Two more bolts, which pierce deeper.")},
    {"ui/icon_haste.png", translatable("Quick wick"), translatable("Bolts and the bell come sooner.")},
    {"ui/icon_power.png", translatable("Holy oil"), translatable("Every flame burns hotter.")},
    {"ui/icon_wisps.png", translatable("Wisps"), translatable("Two more flames circle you.")},
    {"ui/icon_bell.png", translatable("Abbey bell"), translatable("Its toll throws the horde back.")},
    {"ui/icon_boots.png", translatable("Light boots"), translatable("You walk faster.")},
    {"ui/icon_heart.png", translatable("Stout heart"), translatable("More health, and all of it back.")},
    {"ui/icon_magnet.png", translatable("Lodestone"), translatable("Gems fly to you from further away.")},
}};

class LevelUp : public MenuScreen {
public:
    LevelUp(App& app, World& played, std::vector<Upgrade> offered)
        : MenuScreen(app, {.overlay = true}), played_(played), offered_(std::move(offered)) {}

private:
    void widgets(ui::Menu& menu) override {
        menu.dialog({.gap = 8}, [&] {
            menu.label(translated("Level {level}", {{"level", played_.get_resource<Night>().level}}), heading);
            menu.row({.gap = 6}, [&] {
                for (const Upgrade upgrade : offered_) {
                    if (!show_card(menu, upgrade)) continue;
                    take_upgrade(played_, upgrade);
                    screens().pop();
                }
            });
        });
    }

    bool show_card(ui::Menu& menu, Upgrade upgrade) {
        const Card& card = cards.at(static_cast<std::size_t>(upgrade));
        const int rank = played_.get_resource<Night>().rank(upgrade) + 1;
        return menu.button({.width = 128, .align = ui::Align::center, .padding = 10}, [&] {
            menu.picture(assets().load<Image>(card.icon), {}, {.width = 48, .height = 48});
            menu.label(translated(card.name), centred);
            menu.label(translated("Rank {rank} of {top}", {{"rank", rank}, {"top", top_rank}}), small_print);
            menu.label(translated(card.effect), small_print);
        });
    }

    World& played_;
    std::vector<Upgrade> offered_;
};

class Ending : public MenuScreen {
public:
    Ending(App& app, Night night) : MenuScreen(app, {.overlay = true}), night_(std::move(night)) {}

private:
    [[nodiscard]] bool won() const { return night_.seconds >= night_seconds; }

    Result<void> start() override {
        audio().stop_music(1);
        play_sound(world(), won() ? "win" : "lose", {.priority = 2});
        return {};
    }

    void widgets(ui::Menu& menu) override {
        const std::string name = night_.name.empty() ? translated("The lamplighter") : night_.name;
        menu.dialog({.width = 290}, [&] {
            menu.label(won() ? translated("Dawn breaks") : translated("The lantern is out"), heading);
            menu.label(translate_plural(app().settings().translations(), "{name} banished {count} creature.",
                                        "{name} banished {count} creatures.", night_.banished, {{"name", name}}),
                       centred);
            if (menu.button(translated("Back to the title"))) back();
        });
    }

    void back() override { show_title(app()); }

    Night night_;
};

}  // namespace

std::unique_ptr<Screen> pause_screen(App& app, const World& world) {
    return std::make_unique<Pause>(app, world);
}

std::unique_ptr<Screen> level_up_screen(App& app, World& world, std::vector<Upgrade> offered) {
    return std::make_unique<LevelUp>(app, world, std::move(offered));
}

std::unique_ptr<Screen> ending_screen(App& app, const Night& night) {
    return std::make_unique<Ending>(app, night);
}

}  // namespace horde
