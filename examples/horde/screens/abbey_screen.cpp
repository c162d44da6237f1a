#include <utility>

#include "screens.hpp"

namespace horde {

AbbeyScreen::AbbeyScreen(App& app, const char* music) : MenuScreen(app), music_(load<AudioStream>(music)) {
    group().add(assets().load_folder<Scene>("prefabs"));
    group().add(assets().load_folder<ParticleEffect>("effects"));
    group().add(assets().load_folder<AudioClip>("sounds"));
    group().add(assets().load_folder<Image>("ui"));
}

void AbbeyScreen::start_sounds() {
    audio().play_music(music_, {.volume = 0.45F, .fade_seconds = 1.5F});
    const Handle<AudioClip> fire = load<AudioClip>("sounds/fire.wav");
    world().each([&](const Brazier&, const Transform& at) {
        fires_.push_back(audio().play(fire, {.loop = true, .position = at.position, .reach = 0.25F}));
    });
}

void AbbeyScreen::stop() {
    for (const Voice fire : fires_) audio().stop(fire, 0.3F);
}

void fade_to(App& app, std::unique_ptr<Screen> screen) {
    app.screens().replace_all(std::move(screen), {.fade_seconds = 0.6F, .fade_color = ink});
}

}  // namespace horde
