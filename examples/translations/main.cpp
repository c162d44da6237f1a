// One screen in four languages, drawn with the system's fonts. Space changes the language, and the arrows the number.
// Edit a .po file while it runs to see the text change.

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <kitloft/app.hpp>
#include <kitloft/media.hpp>

using namespace kitloft;

namespace {

struct Language {
    Handle<TranslationCatalog> catalog{};  ///< Empty for English, which is in the code.
    Handle<Font> font{};                   ///< Empty for the built-in font.
};

std::optional<Language> load_language(App& app, const std::string& tag) {
    const Result<FallbackFont> system = app.system_font(tag);
    if (!system) return std::nullopt;  // Its text could not be drawn, so the language is not offered.
    const FontSettings settings{.size = 10, .built_in_first = true};
    const Handle<Font> font = app.assets().load<Font>(system->path, {.settings = settings});
    const Handle<TranslationCatalog> catalog = app.assets().load<TranslationCatalog>("lang/" + tag + ".po");
    return Language{catalog, font};
}

std::string story(const Handle<TranslationCatalog>& catalog, const std::string& player, int keys) {
    const std::string greeting = translate(catalog, "Welcome, {name}!", {{"name", player}});
    const std::string found = translate_plural(catalog, "You have {count} key.", "You have {count} keys.", keys);
    // TRANSLATORS: Says that the door is open. It is not a command.
    const std::string door = translate_in(catalog, "door", "Open");
    return greeting + '\n' + found + '\n' + door;
}

class Welcome : public Screen {
public:
    explicit Welcome(App& app) : Screen(app) {
        for (const char* tag : {"de", "ja", "ar"}) {
            const std::optional<Language> language = load_language(app, tag);
            if (!language) continue;
            languages_.push_back(*language);
            tags_.emplace_back(tag);
        }
        std::vector<std::string> preferred = app.preferred_languages();
        if (const auto asked = app.argument("--language")) preferred = {std::string{*asked}};
        chosen_ = match_language(preferred, tags_).value_or(0);
    }

    void step() override {
        if (input().pressed(Key::space)) chosen_ = (chosen_ + 1) % languages_.size();
        if (input().pressed(Key::up)) ++keys_;
        if (input().pressed(Key::down) && keys_ > 0) --keys_;

        const auto& [catalog, font] = languages_[chosen_];
        Text& text = world().get<Text>(text_);
        text.text = story(catalog, "Ada (2)", keys_);
        text.font = font;
        text.format.direction = is_right_to_left(catalog) ? BaseDirection::right_to_left : BaseDirection::left_to_right;
        text.format.language = tags_[chosen_];
    }

private:
    std::vector<Language> languages_{Language{}};
    std::vector<std::string> tags_{"en"};
    std::size_t chosen_ = 0;
    int keys_ = 3;
    Entity text_ = world().spawn(Transform{{10, 20}},
                                 Text{.format = {.wrap_width = 140, .align = TextAlign::start, .line_spacing = 1.6F}});
};

}  // namespace

int main(int argc, char** argv) {
    const AppOptions options{
        .title = "Translations",
        .logical_size = {160, 90},
        .background = {32, 40, 72},
        .mounts = {ASSETS_FOLDER},
        .arguments = {{"--language", "Start in this language, and not in the system's", "TAG"}},
    };
    return run_app(argc, argv, options, [](App& app) { app.screens().push(std::make_unique<Welcome>(app)); });
}
