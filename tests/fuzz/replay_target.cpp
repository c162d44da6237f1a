#include <cstdint>
#include <fstream>
#include <memory>
#include <vector>

#include <kitloft/app.hpp>

#include "app/replay/recording.hpp"
#include "fuzz/targets.hpp"
#include "support/recording_bytes.hpp"
#include "support/temp_folder.hpp"

namespace fuzz {
namespace {

using namespace kitloft;

/// A game that uses each thing that a recording can bring.
void set_up_replayed_game(App& app) {
    app.assets().add_loader<int>([](LoadContext&) { return 1; });
    app.input().bind("jump", {Key::space, Pad::south});
    app.input().set_typing(true);
    app.world().spawn(Transform{});
    app.audio().play(app.assets().insert("pop", AudioClip{.samples = std::vector<std::int16_t>(900)}));
    app.on_event([](const SDL_Event& event) { return event.type == SDL_TEXTINPUT && event.text.text[0] == 'x'; });
    app.on_step([&app, name = std::string{}, tick = app.assets().load<int>("tick")]() mutable {
        const Input& input = app.input();
        input.edit(name);
        name.append(input.pasted()).append(input.composition().text, input.composition().cursor);
        if (input.pressed(Key::up)) tick = app.assets().load<int>(tick.ready() ? "missing" : "tick");
        app.world().each([&](Transform& at) { at.position += input.mouse().logical * input.value("jump"); });
    });
}

}  // namespace

/// An input that does not begin as a file does is given right checksums, which a fuzzer could not find.
Outcome replay(std::string_view input) {
    const std::string bytes = detail::is_recording(input) ? std::string{input} : support::recording_of(input);
    const Result<detail::RecordingReader> reader = detail::RecordingReader::parse(bytes, "input.replay");
    if (!reader) return {false, reader.error().message.empty() ? "a failure has no message" : ""};
    for (const detail::DataFile& file : reader->files()) {
        const std::string parts = '/' + file.path + '/';
        if (parts.find("/../") != std::string::npos || parts.starts_with("//")) return {true, "a file leads out"};
    }

    static const support::TempFolder folder;
    folder.write("input.replay", bytes);
    const auto files = std::make_shared<MemorySource>();
    files->write("tick", "x");
    const Result<std::unique_ptr<App>> app =
        App::create({.display = Display::none,
                     .logical_size = {40, 20},
                     .mounts = {files},
                     .assets = {.workers = 0},
                     .log = {.level = LogLevel::off},
                     .replay = folder.text_path("input.replay"),
                     .settings = SettingsOptions{.languages = {{"en"}}, .actions = {{"fire", "Fire", {Key::f}}}}});
    if (!app) return {false, app.error().code == ErrorCode::unsupported ? "" : app.error().message};
    set_up_replayed_game(**app);
    const Result<void> ran = (*app)->run();
    if (!ran && ran.error().code != ErrorCode::drift) return {true, ran.error().message};
    return {true, (*app)->steps() <= reader->steps() ? "" : "more steps ran than were recorded"};
}

}  // namespace fuzz
