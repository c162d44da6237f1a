#pragma once

#include <functional>
#include <map>
#include <string>

#include <glm/vec2.hpp>

#include <kitloft/assets/handle.hpp>
#include <kitloft/core/color.hpp>
#include <kitloft/core/rect.hpp>
#include <kitloft/draw/style.hpp>
#include <kitloft/media/font.hpp>
#include <kitloft/media/image.hpp>

namespace kitloft {
class Assets;
}

namespace kitloft::ui {

/// A nine-patch picture, which fits any box: its corners keep their size, and its edges and middle stretch.
struct StylePicture {
    Handle<Image> image{};
    Rect source{};  ///< In the image's pixels; `Rect{}` is all of it.
    /// The widths of its edges, in the image's pixels. A mirrored menu flips the picture.
    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;
    Color tint{};
    Filter filter = Filter::nearest;
};

/// How a widget is drawn in one state.
struct Look {
    Color text{};
    Color fill{0, 0, 0, 0};
    Color border{0, 0, 0, 0};
    Color accent{};          ///< The filled part of a slider, toggle or bar; arrows, a scroll bar's thumb, a selection.
    Color track{};           ///< The unfilled part.
    StylePicture picture{};  ///< If it has an image, it is drawn in place of the fill and the border.
};

/// How one kind of widget is drawn. Its lengths are multiplied by `Theme::scale`.
struct WidgetStyle {
    Look normal{};
    Look focused{};  ///< Also under the mouse.
    Look pressed{};  ///< Also a text field that is being edited.
    Look disabled{};
    glm::vec2 padding{0, 0};
    float border_width = 1;
    float corner_radius = 0;
    Handle<Font> font{};  ///< Empty is the theme's.
    float text_scale = 1;
    Color text_outline{0, 0, 0, 0};
    Color text_shadow{0, 0, 0, 0};
};

/// The look of menus, as plain data. Load one from a `*.theme.json` file, or change a `Theme{}`, which is the default
/// look.
struct Theme {
    Theme();

    /// Drawn at the size that it was loaded at. Empty is the built-in font, which is multiplied by `scale`.
    Handle<Font> font{};
    /// Multiplies the theme's lengths and pictures. 0 picks a whole number that suits the menu's area: 1 for each 270
    /// units of its shorter side.
    float scale = 0;
    float gap = 4;     ///< Between the children of a container.
    float margin = 8;  ///< Between an anchor's contents and the edges of the area.
    float scroll_bar_width = 4;
    Color dim{0, 0, 0, 160};            ///< Covers what is behind a dialog.
    float repeat_delay_seconds = 0.4F;  ///< From a key's press to its first repeat.
    float repeat_seconds = 0.08F;       ///< Between repeats.

    /// By name: "label", "panel", "button", "toggle", "slider", "choice", "field", "list" and "progress" for those
    /// widgets, "key" for the on-screen keyboard, "title" and "note" for labels, and any of your own for
    /// `WidgetOptions::style`.
    std::map<std::string, WidgetStyle, std::less<>> styles{};
};

/// Adds the loader of `Theme`s, for `*.theme.json`. Fonts and pictures need their own loaders, such as those of
/// `formats`. Without nlohmann-json each load fails with `ErrorCode::unsupported`.
void add_theme_loader(Assets& assets);

}  // namespace kitloft::ui
