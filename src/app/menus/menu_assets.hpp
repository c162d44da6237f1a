#pragma once

#include <cstdint>

#include <kitloft/assets/handle.hpp>
#include <kitloft/media/audio.hpp>
#include <kitloft/media/font.hpp>
#include <kitloft/media/text_layout.hpp>
#include <kitloft/media/translation_catalog.hpp>
#include <kitloft/ui/theme.hpp>

namespace kitloft::detail {

/// One language's assets. Any may be empty.
struct LanguageAssets {
    TextLanguage tag{};
    Handle<TranslationCatalog> translations{};
    Handle<Font> font{};

    [[nodiscard]] bool loading() const noexcept {
        return translations.state() == AssetState::loading || font.state() == AssetState::loading;
    }
    friend bool operator==(const LanguageAssets&, const LanguageAssets&) = default;
};

/// What all of an app's menus share. Any may be empty.
struct MenuAssets {
    Handle<ui::Theme> theme{};
    Handle<AudioClip> move_sound{};
    Handle<AudioClip> press_sound{};
    LanguageAssets language{};

    [[nodiscard]] bool loading() const noexcept { return theme.state() == AssetState::loading || language.loading(); }
    /// It changes when a file that shapes a menu reloads.
    [[nodiscard]] std::uint32_t version() const noexcept {
        return theme.version() + language.translations.version() + language.font.version();
    }
};

}  // namespace kitloft::detail
