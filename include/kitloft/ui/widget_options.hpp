#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>

#include <kitloft/core/color.hpp>
#include <kitloft/core/detail/fnv.hpp>
#include <kitloft/media/text_layout.hpp>

namespace kitloft::ui {

/// Names a widget, by a text or a number. It keeps only a hash. `WidgetId{}` is no name.
class WidgetId {
public:
    constexpr WidgetId() noexcept = default;
    template <std::integral Number>
    constexpr WidgetId(Number number) noexcept : hash_(static_cast<std::uint64_t>(number) * 2 + 1) {}
    template <std::convertible_to<std::string_view> Text>
    constexpr WidgetId(const Text& name) noexcept : hash_(detail::fnv1a_64(name) << 2U | 2U) {}

    [[nodiscard]] constexpr std::uint64_t hash() const noexcept { return hash_; }
    friend constexpr bool operator==(WidgetId, WidgetId) noexcept = default;

private:
    std::uint64_t hash_ = 0;
};

/// `start` is the top, or the side at which a line of text starts: the left, unless the menu is mirrored.
enum class Align { start, center, end, stretch };

/// A place in the menu's area. `fill` is all of it.
enum class Anchor { top_start, top, top_end, start, center, end, bottom_start, bottom, bottom_end, fill };

/// What any widget or container takes. Lengths are in the units of `MenuInput::area`.
struct WidgetOptions {
    /// Without one, a widget is known by the place of its call in the source, and by how many that call has made in
    /// the same container; never by its text. Give one to items of a loop that come and go, and for `Menu::focus`.
    WidgetId id{};
    /// A style of the theme, such as "title", in place of the widget's own. One that the theme lacks is ignored.
    std::string_view style{};
    float width = 0;   ///< 0 fits the contents, or is stretched by a column. It shrinks if there is no room.
    float height = 0;  ///< 0 fits the contents, or is stretched by a row.
    float grow = 0;    ///< Its share of the room that its row or column does not need for those with no `grow`.
    /// Where a container puts its children across its direction, by default `stretch`; or a label or button its text.
    std::optional<Align> align{};
    /// Where a container puts its children along its direction. `stretch` spreads the room between them.
    Align justify = Align::start;
    std::optional<float> gap{};      ///< Between a container's children, in place of the theme's.
    std::optional<float> padding{};  ///< Inside its edges, in place of the style's. An anchor's is its margin.
    /// Of a label's or button's text, a picture's tint or a progress bar's filling, in place of the style's.
    std::optional<Color> color{};
    bool enabled = true;       ///< False greys it out, with all that it holds, and the focus passes it by.
    bool focusable = true;     ///< False leaves it, and all that it holds, to the pointer, as for a HUD's buttons.
    bool first_focus = false;  ///< It gets the focus when its page or dialog opens, in place of the first widget.
    /// Colours and inline icons for its text, as from `parse_text_markup`. They are copied. A text field has none.
    std::span<const StyledSpan> spans{};
};

struct SliderRange {
    float min = 0;
    float max = 1;
    /// The value is `min` plus a multiple of this, or `max`. With 0 it is continuous, and a key moves it a twentieth.
    float step = 0;
};

struct TextFieldOptions {
    std::string_view placeholder{};  ///< Shown while the text is empty.
    /// The player can make it no longer, in graphemes (what a reader takes for characters). Each may be 64 bytes.
    std::size_t max_length = 256;
    /// The keys of the on-screen keyboard, a line for each row. Space, backspace and "done" are added.
    std::string_view keyboard = "ABCDEFGHIJKLM\nNOPQRSTUVWXYZ\nabcdefghijklm\nnopqrstuvwxyz\n0123456789-'.";
};

struct TextFieldResult {
    bool changed = false;
    bool submitted = false;  ///< The player ended the editing with `MenuKey::accept` or "done".
};

/// A parameter that takes texts in braces, or any array or vector of them. It is a non-owning reference: do not store
/// one.
class TextsRef {
public:
    TextsRef(const std::initializer_list<std::string_view>& texts) noexcept
        : TextsRef(std::data(texts), texts.size()) {}
    template <class Texts>
        requires requires(const Texts& texts) { std::string_view{*std::data(texts)}; }
    TextsRef(const Texts& texts) noexcept : TextsRef(std::data(texts), std::size(texts)) {}

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] std::string_view operator[](std::size_t index) const { return at_(first_, index); }

private:
    template <class Text>
    TextsRef(const Text* first, std::size_t size) noexcept
        : first_(static_cast<const void*>(first)), size_(size), at_([](const void* texts, std::size_t index) {
              return std::string_view{static_cast<const Text*>(texts)[index]};
          }) {}

    const void* first_;
    std::size_t size_;
    std::string_view (*at_)(const void*, std::size_t);
};

/// A parameter that takes the lambda which declares a container's widgets. It is called before the container's
/// function returns. It is a non-owning reference: do not store one.
template <class... Arguments>
class Contents {
public:
    template <class Declare>
        requires std::is_invocable_v<const Declare&, Arguments...>
    Contents(const Declare& declare) noexcept
        : declare_(&declare), call_([](const void* erased, Arguments... arguments) {
              (*static_cast<const Declare*>(erased))(arguments...);
          }) {}

    void operator()(Arguments... arguments) const { call_(declare_, arguments...); }

private:
    const void* declare_;
    void (*call_)(const void*, Arguments...);
};

}  // namespace kitloft::ui
