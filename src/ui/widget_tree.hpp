#pragma once

// What one step of a menu declared, and where it went.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include <glm/vec2.hpp>

#include <kitloft/assets/handle.hpp>
#include <kitloft/core/rect.hpp>
#include <kitloft/draw/style.hpp>
#include <kitloft/media/image.hpp>
#include <kitloft/ui/widget_options.hpp>

#include "ui/skin.hpp"

namespace kitloft::detail::inline menus {

/// Identifies a widget from step to step. 0 is none.
using WidgetKey = std::uint64_t;
/// The index of no widget in a tree.
inline constexpr int no_widget = -1;

[[nodiscard]] constexpr std::uint64_t mix_hash(std::uint64_t hash, std::uint64_t value) noexcept {
    hash = (hash * 0x100000001b3U ^ value) * 0x9e3779b97f4a7c15U + 1;
    return hash ^ hash >> 29U;
}

enum class WidgetKind {
    label,
    picture,
    progress,
    space,
    button,
    toggle,
    slider,
    choice,
    field,
    row,
    column,
    panel,
    scroll,
    anchor
};

/// What a button of the on-screen keyboard does.
enum class KeyCap { none, letter, space, backspace, done };

/// A text with its sizes, which are kept from step to step while it is the same.
struct MeasuredText {
    std::string text{};
    std::vector<StyledSpan> spans{};
    std::uint64_t icon_versions = 0;
    bool measured = false;
    glm::vec2 unwrapped{0, 0};
    float wrap_width = 0;  ///< 0 if it fits unwrapped.
    glm::vec2 size{0, 0};
    Rect area{};
};

/// How a text field shows its text. Offsets are bytes of the text that is shown, which has the composition in it.
struct FieldView {
    bool editing = false;
    bool placeholder = false;
    bool caret_lit = false;
    bool composing = false;
    std::size_t caret = 0;
    std::size_t mark_begin = 0;  ///< The selection, or while `composing` the composition.
    std::size_t mark_end = 0;
    float shift = 0;  ///< From the left of the text's area to the left of the text.
    Rect caret_area{};
    std::vector<Rect> marks{};
};

/// Of a scroll or an anchor. Distances are doubles, since a list may be longer than a float can count.
struct ScrollState {
    double offset = 0;    ///< At which the children were placed.
    double wanted = 0;    ///< At which they will be.
    double overflow = 0;  ///< The greatest offset.
    float speed = 0;      ///< Of a fling, in units a second.
    bool is_list = false;
    std::size_t rows = 0;
    float row_pitch = 0;
};

struct Widget {
    WidgetKind kind = WidgetKind::space;
    WidgetKey key = 0;
    WidgetKey scope = 0;          ///< The key of the nearest widget with an id: itself, or one that it was declared in.
    ui::WidgetOptions options{};  ///< Without its views. `enabled` and `focusable` count its containers' too.
    const ScaledStyle* style = nullptr;

    int parent = no_widget;  ///< An anchor has none.
    int first_child = no_widget;
    int last_child = no_widget;
    int next_sibling = no_widget;
    int anchor = no_widget;    ///< The one that it is in, or itself.
    int dialog = no_widget;    ///< Likewise, the modal anchor.
    int scroller = no_widget;  ///< Its nearest ancestor that overflows.

    MeasuredText text{};
    MeasuredText value{};  ///< The current one of a choice.
    std::uint64_t choices_hash = 0;
    float widest_choice = 0;
    float fraction = 0;  ///< Of a toggle, slider or progress bar.
    Handle<Image> image{};
    ImageStyle image_style{};
    ui::Anchor place = ui::Anchor::center;
    std::size_t row_index = 0;  ///< Of a list's child.
    KeyCap cap = KeyCap::none;
    FieldView field{};
    ScrollState scroll{};

    glm::vec2 padding{0, 0};
    float gap = 0;
    glm::vec2 natural{0, 0};  ///< The size that it asks for.
    glm::vec2 least{0, 0};    ///< The size below which it is not shrunk.
    glm::vec2 size{0, 0};
    Rect area{};
    Rect clip{};     ///< What its ancestors let it show in.
    Rect control{};  ///< The switch, track or arrows and value; a scroller's bar.
    bool takes_focus = false;

    [[nodiscard]] bool is_control() const noexcept { return kind >= WidgetKind::button && kind <= WidgetKind::field; }
    [[nodiscard]] bool overflows() const noexcept { return scroll.overflow > 0; }
    [[nodiscard]] Rect visible() const noexcept { return intersection(area, clip); }
};

struct WidgetTree {
    std::shared_ptr<const Skin> skin{};
    Rect area{};
    std::vector<Widget> widgets{};  ///< As declared, so a parent comes before its children.
    std::unordered_map<WidgetKey, int> index_of{};
    std::vector<int> anchors{};  ///< From the back to the front, once laid out.
    int top_dialog = no_widget;
    std::vector<int> focusable{};  ///< Those that take the focus and are behind no dialog, as declared.

    [[nodiscard]] Widget& operator[](int index) noexcept { return widgets[index]; }
    [[nodiscard]] const Widget& operator[](int index) const noexcept { return widgets[index]; }
    [[nodiscard]] int count() const noexcept { return static_cast<int>(widgets.size()); }
    [[nodiscard]] bool mirrored() const noexcept { return skin->settings.mirrored; }
    [[nodiscard]] bool takes_keys() const noexcept { return !focusable.empty() || top_dialog != no_widget; }

    [[nodiscard]] int find(WidgetKey key) const;
    /// The same, but only if it can have the focus now.
    [[nodiscard]] int find_focusable(WidgetKey key) const;
    [[nodiscard]] int find_id(ui::WidgetId id) const;
    /// Whether `index` is `ancestor` or inside it. Every widget is inside `no_widget`.
    [[nodiscard]] bool is_within(int index, int ancestor) const;
    /// The first or last of `focusable` that is within `ancestor`.
    [[nodiscard]] int end_focusable(int ancestor, bool last) const;
    /// The front one under the point, of those that stop the pointer.
    [[nodiscard]] int hit(glm::vec2 point) const;

    void clear();
};

}  // namespace kitloft::detail::inline menus
