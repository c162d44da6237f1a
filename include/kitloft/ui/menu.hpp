#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <source_location>
#include <string>
#include <string_view>

#include <kitloft/assets/handle.hpp>
#include <kitloft/core/rect.hpp>
#include <kitloft/draw/style.hpp>
#include <kitloft/media/font.hpp>
#include <kitloft/media/image.hpp>
#include <kitloft/media/text_layout.hpp>
#include <kitloft/ui/menu_input.hpp>
#include <kitloft/ui/widget_options.hpp>

namespace kitloft {
class DrawList;
namespace detail::inline menus {
struct MenuState;
}
}  // namespace kitloft

namespace kitloft::ui {

struct Theme;

/// An immediate-mode menu. Declare its widgets anew in each fixed step, inside `step`, and `draw` it in each frame.
/// It keeps the focus, the scrolling and the caret; the values stay yours, and texts are copied.
///
/// Input acts on what the step before laid out, which is what the player saw. So the press that opens a menu never
/// also acts in it. Nothing depends on drawing or on the clock, and a copy goes on as the original would.
///
/// Declaring a widget outside `step` stops the program, as does `step` inside `step`. One thread at a time may use a
/// menu, and not during `Assets::update`. A moved-from menu can only be assigned to or destroyed.
class Menu {
public:
    /// Where a widget is declared, by which it is known from step to step. Leave it to its default.
    using Site = std::source_location;

    Menu();
    Menu(const Menu& other);
    Menu(Menu&& other) noexcept;
    Menu& operator=(const Menu& other);
    Menu& operator=(Menu&& other) noexcept;
    ~Menu();

    /// The menu follows the asset's reloads, and has the default look while it is not ready. This and the other
    /// settings apply from the next `step`.
    void set_theme(Handle<Theme> theme);
    /// Copies the theme. All text is then measured again, so do not call it in every step.
    void set_theme(const Theme& theme);
    /// Replaces all of the theme's fonts, as for a language, while it is ready. Text has this font's size, and titles
    /// keep their ratio to it. An empty handle returns to the theme's.
    void set_font(Handle<Font> font);
    /// Mirrors the menu, for languages such as Arabic and Hebrew. A text that has any of their letters then has a
    /// right-to-left base direction.
    void set_right_to_left(bool on);
    /// As `TextFormat::language`, for all of the menu's text.
    void set_language(TextLanguage language);

    /// Applies the input, calls `widgets`, and lays out what that declared. Widgets outside any anchor are a column in
    /// the middle of the area. To hide the menu, declare none. The time is linear in the number of widgets.
    MenuReport step(const MenuInput& input, Contents<> widgets);
    /// Draws the last step's widgets, in the list's current view.
    void draw(DrawList& list) const;

    /// Text, which wraps where it has no room.
    void label(std::string_view text, const WidgetOptions& options = {}, Site site = Site::current());
    /// At the size of its source, unless the options give one. It keeps its proportions and is never mirrored.
    void picture(const Handle<Image>& image, const ImageStyle& style = {}, const WidgetOptions& options = {},
                 Site site = Site::current());
    /// A bar that is filled to `fraction`, from 0 to 1.
    void progress(float fraction, const WidgetOptions& options = {}, Site site = Site::current());
    /// Empty room: a spacer, or with `find_area` a place for drawing of your own.
    void space(const WidgetOptions& options, Site site = Site::current());

    /// Returns true in the step in which it is pressed: by `MenuKey::accept`, or by a pointer's release on it.
    bool button(std::string_view text, const WidgetOptions& options = {}, Site site = Site::current());
    /// A button that holds a column of labels, pictures and the like, such as a card.
    bool button(const WidgetOptions& options, Contents<> contents, Site site = Site::current());

    /// Each of these three shows `text` beside its control, and returns true in a step in which the player changed the
    /// value. Nothing else changes it, even if it is out of range.
    bool toggle(std::string_view text, bool& value, const WidgetOptions& options = {}, Site site = Site::current());
    bool slider(std::string_view text, float& value, const SliderRange& range = {}, const WidgetOptions& options = {},
                Site site = Site::current());
    /// Cycles through `choices`.
    bool choice(std::string_view text, int& index, TextsRef choices, const WidgetOptions& options = {},
                Site site = Site::current());

    /// One line of UTF-8. Pressing it starts the editing; accepting, going back or moving the focus ends it.
    TextFieldResult text_field(std::string& text, const TextFieldOptions& field = {}, const WidgetOptions& options = {},
                               Site site = Site::current());

    void row(const WidgetOptions& options, Contents<> contents, Site site = Site::current());
    void column(const WidgetOptions& options, Contents<> contents, Site site = Site::current());
    /// A column with a background, which takes the pointer.
    void panel(const WidgetOptions& options, Contents<> contents, Site site = Site::current());
    /// A column that scrolls if it is given a smaller height than it needs, or has no room for it.
    void scroll(const WidgetOptions& options, Contents<> contents, Site site = Site::current());
    /// The same for `count` rows, each as high as the first. It calls `declare_row`, in order, only for the rows in or
    /// near sight or the focus, and the first and the last, so its cost does not grow with `count`. It is never higher
    /// than the area. Give it a width if its rows differ in theirs, or it changes as it scrolls.
    void list(std::size_t count, const WidgetOptions& options, Contents<std::size_t> declare_row,
              Site site = Site::current());

    /// A column at a place in the area, wherever it is declared, and over the anchors declared before it.
    void anchor(Anchor place, const WidgetOptions& options, Contents<> contents, Site site = Site::current());
    /// A modal panel in the middle of the area. It dims all else, and takes every key and press. When it goes, the
    /// focus returns to where it was.
    void dialog(const WidgetOptions& options, Contents<> contents, Site site = Site::current());

    /// Gives the focus to the first widget with that id, or the first inside it, and scrolls it into view. It takes
    /// effect at the end of this step, or between steps of the next; if there is no such widget then, it does nothing.
    /// It ends the editing of any other text field. What a dialog or the on-screen keyboard covers cannot be given it.
    void focus(WidgetId id);
    /// The same for a row of the list with that id. Call it before the list is declared.
    void focus(WidgetId list_id, std::size_t row_index);
    /// Whether the focus is on a widget with that id, or inside one.
    [[nodiscard]] bool has_focus(WidgetId id) const;
    /// Where the last finished step put the first widget with that id, if it declared one. It may be scrolled out of
    /// sight.
    [[nodiscard]] std::optional<Rect> find_area(WidgetId id) const;

    /// A hash of the focus, the scrolling and the caret, for a replay's digest.
    [[nodiscard]] std::uint64_t state_hash() const;

private:
    std::unique_ptr<detail::MenuState> state_;
};

}  // namespace kitloft::ui
