// Reads `*.theme.json`, as docs/menus.md describes it.

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <kitloft/assets/assets.hpp>
#include <kitloft/assets/load_context.hpp>
#include <kitloft/ui/theme.hpp>

#include "assets/paths.hpp"
#include "core/color_text.hpp"
#include "core/quote.hpp"
#include "core/word_list.hpp"
#include "json/node.hpp"
#include "json/small_file.hpp"

namespace kitloft::detail::inline menus {
namespace {

constexpr std::size_t most_styles = 256;
constexpr std::size_t most_fallbacks = 16;
constexpr int theme_format = 1;

constexpr std::string_view theme_keys =
    "kitloft_theme font scale gap margin scroll_bar_width dim repeat_delay_seconds repeat_seconds styles";
constexpr std::string_view look_keys = "text fill border accent track picture";
constexpr std::string_view style_keys =
    "like padding border_width corner_radius font text_scale text_outline text_shadow text fill border accent track "
    "picture normal focused pressed disabled";

struct Bounds {
    double low = 0;
    double high = 4096;
};

/// A picture as the file gave it, to be checked once its image has loaded.
struct PictureUse {
    ui::StylePicture picture;
    int line;
};

struct ThemeDraft {
    ui::Theme theme{};
    std::vector<PictureUse> pictures{};
};

/// Keeps the first error, and reads on harmlessly. Each `read` leaves its target alone if the key is missing.
class ThemeReader {
public:
    explicit ThemeReader(LoadContext& in) : in_(in) {}

    Result<ThemeDraft> read_theme(const Node& top) {
        const Node* format = top.find("kitloft_theme");
        if (format == nullptr || format->kind != Node::Kind::number || format->number < 1)
            return Error{R"(it is not marked as a theme. Start it with {"kitloft_theme": 1, ...)", ErrorCode::bad_data,
                         top.line};
        if (format->number > theme_format)
            return Error{"it was written for a newer Kitloft. Use a newer release.", ErrorCode::unsupported,
                         format->line};
        if (!is_object(top, theme_keys)) return *error_;
        ui::Theme& theme = draft_.theme;
        read(top, "font", theme.font);
        // Lengths that go with a font of a given size must not follow the area.
        if (!theme.font.empty()) theme.scale = 1;
        read(top, "scale", theme.scale, {0, 64});
        read(top, "gap", theme.gap);
        read(top, "margin", theme.margin);
        read(top, "scroll_bar_width", theme.scroll_bar_width);
        read(top, "dim", theme.dim);
        read(top, "repeat_delay_seconds", theme.repeat_delay_seconds, {0, 60});
        read(top, "repeat_seconds", theme.repeat_seconds, {0, 60});
        if (const Node* styles = top.find("styles")) read_styles(*styles);
        if (error_) return *error_;
        return std::move(draft_);
    }

private:
    void fail(const Node& at, std::string message, ErrorCode code = ErrorCode::bad_data) {
        if (!error_)
            error_ = Error{(style_.empty() ? "" : "style " + style_ + ": ") + std::move(message), code, at.line};
    }

    static std::string name_of(const Node& node) { return node.name.empty() ? "the value" : in_quotes(node.name); }

    void expect(const Node& node, const std::string& what) {
        fail(node, name_of(node) + " is " + node.summary() + ". It must be " + what + ".");
    }

    bool is_object(const Node& node, std::string_view keys) {
        if (node.kind != Node::Kind::object) {
            expect(node, "an object, in braces");
            return false;
        }
        for (const Node& member : node.children) {
            bool known = false;
            std::string listed;
            for (std::string_view left = keys; !left.empty();) {
                const std::string_view key = take_listed_word(left);
                known = known || key == member.name;
                listed.append(key).append(left.empty() ? "." : ", ");
            }
            if (!known) fail(member, in_quotes(member.name) + " means nothing here. The keys are: " + listed);
        }
        return !error_;
    }

    static std::optional<float> number_in(const Node& node, Bounds bounds) {
        const bool fits = node.kind == Node::Kind::number && node.number >= bounds.low && node.number <= bounds.high;
        return fits ? std::optional{static_cast<float>(node.number)} : std::nullopt;
    }

    void read(const Node& object, std::string_view key, float& out, Bounds bounds = {}) {
        const Node* node = object.find(key);
        if (node == nullptr) return;
        const std::optional<float> value = number_in(*node, bounds);
        if (!value) expect(*node, "a number from " + short_number(bounds.low) + " to " + short_number(bounds.high));
        out = value.value_or(out);
    }

    /// A list of as many numbers as `out` has, or with `one_for_all` a single number.
    void read(const Node& object, std::string_view key, std::initializer_list<float*> out, bool one_for_all,
              std::string_view form) {
        const Node* node = object.find(key);
        if (node == nullptr) return;
        const bool is_list = node->kind == Node::Kind::array && node->children.size() == out.size();
        std::size_t at = 0;
        for (float* target : out) {
            const std::optional<float> value = number_in(is_list ? node->children[at++] : *node, {0, 16384});
            if (!value || !(is_list || one_for_all))
                expect(*node, (one_for_all ? "a number or " : "") + std::string{form} + ", from 0 to 16384");
            *target = value.value_or(0);
        }
    }

    void read(const Node& object, std::string_view key, bool& out) {
        const Node* node = object.find(key);
        if (node == nullptr) return;
        if (node->kind == Node::Kind::boolean) {
            out = node->integer != 0;
        } else {
            expect(*node, "true or false");
        }
    }

    void read(const Node& object, std::string_view key, Color& out) {
        const Node* node = object.find(key);
        if (node == nullptr) return;
        const std::optional<Color> color = node->kind == Node::Kind::text ? color_in_text(node->text) : std::nullopt;
        if (!color) expect(*node, R"(a colour, as "#rrggbb" or "#rrggbbaa")");
        out = color.value_or(out);
    }

    /// Empty after an error, so that nothing more is loaded.
    std::string_view path_in(const Node& node) {
        if (node.kind != Node::Kind::text || node.text.empty()) expect(node, "the path of a file");
        return error_ ? std::string_view{} : node.text;
    }

    std::string_view file_of(const Node& object) {
        const Node* file = object.find("file");
        if (file == nullptr) fail(object, name_of(object) + R"( has no "file". Add its path.)");
        return file != nullptr ? path_in(*file) : std::string_view{};
    }

    void read_typeface(const Node& node, FontSettings& settings) {
        read(node, "size", settings.size, {1, 512});
        read(node, "smooth", settings.smooth);
        float face = 0;
        read(node, "face", face, {0, 255});
        settings.face = static_cast<int>(face);
    }

    void read_fallbacks(const Node& list, FontSettings& settings) {
        if (list.kind != Node::Kind::array || list.children.size() > most_fallbacks) {
            expect(list, "a list of up to " + std::to_string(most_fallbacks) + " fonts");
            return;
        }
        for (const Node& node : list.children) {
            const bool is_path = node.kind == Node::Kind::text;
            if (!is_path && !is_object(node, "file size smooth face")) return;
            FontSettings own{.size = settings.size};
            read_typeface(node, own);
            const std::string_view path = is_path ? path_in(node) : file_of(node);
            if (path.empty()) return;
            // The chain loads it too. This makes one that is missing a warning of the theme's, where a check finds it.
            static_cast<void>(in_.load_optional<Font>(path, {.settings = own}));
            settings.fallbacks.push_back(
                {normalise(join(folder_of(in_.path()), path)), own.face, own.size, own.smooth});
        }
    }

    void read(const Node& object, std::string_view key, Handle<Font>& out) {
        const Node* node = object.find(key);
        if (node == nullptr || !is_object(*node, "file size smooth face fallbacks")) return;
        FontSettings settings;
        read_typeface(*node, settings);
        if (const Node* fallbacks = node->find("fallbacks")) read_fallbacks(*fallbacks, settings);
        if (const std::string_view path = file_of(*node); !path.empty())
            out = in_.load<Font>(path, {.settings = settings});
    }

    void read(const Node& object, std::string_view key, ui::StylePicture& out) {
        const Node* node = object.member(key);
        if (node == nullptr) return;
        if (node->kind == Node::Kind::null) {
            out = {};
            return;
        }
        if (!is_object(*node, "file source edges tint smooth")) return;
        Rect& source = out.source;
        read(*node, "source", {&source.x, &source.y, &source.width, &source.height}, false, "[x, y, width, height]");
        read(*node, "edges", {&out.left, &out.top, &out.right, &out.bottom}, true, "[left, top, right, bottom]");
        read(*node, "tint", out.tint);
        bool smooth = out.filter != Filter::nearest;
        read(*node, "smooth", smooth);
        out.filter = smooth ? Filter::linear : Filter::nearest;
        if (out.image.empty() || node->find("file") != nullptr) {
            if (const std::string_view path = file_of(*node); !path.empty()) out.image = in_.load<Image>(path);
        }
        draft_.pictures.push_back({out, node->line});
    }

    void read_look(const Node& node, ui::Look& look) {
        read(node, "text", look.text);
        read(node, "fill", look.fill);
        read(node, "border", look.border);
        read(node, "accent", look.accent);
        read(node, "track", look.track);
        read(node, "picture", look.picture);
    }

    ui::WidgetStyle starting_style(const Node& node) {
        const auto& styles = draft_.theme.styles;
        const Node* like = node.find("like");
        if (const auto found = styles.find(like != nullptr ? like->text : node.name); found != styles.end())
            return found->second;
        if (like != nullptr) expect(*like, R"(the name of a built-in style, such as "button", or of one above this)");
        return styles.find("label")->second;
    }

    void read_style(const Node& node) {
        if (!is_object(node, style_keys)) return;
        ui::WidgetStyle style = starting_style(node);
        read(node, "padding", {&style.padding.x, &style.padding.y}, true, "[x, y]");
        read(node, "border_width", style.border_width);
        read(node, "corner_radius", style.corner_radius);
        read(node, "font", style.font);
        read(node, "text_scale", style.text_scale, {0.125, 16});
        read(node, "text_outline", style.text_outline);
        read(node, "text_shadow", style.text_shadow);
        for (const auto& [name, look] :
             {std::pair{"normal", &style.normal}, std::pair{"focused", &style.focused},
              std::pair{"pressed", &style.pressed}, std::pair{"disabled", &style.disabled}}) {
            read_look(node, *look);
            if (const Node* own = node.find(name); own != nullptr && is_object(*own, look_keys)) read_look(*own, *look);
        }
        draft_.theme.styles[node.name] = std::move(style);
    }

    void read_styles(const Node& styles) {
        if (styles.kind != Node::Kind::object) expect(styles, "an object, with a member for each style");
        if (styles.children.size() > most_styles) {
            fail(styles,
                 "it has " + std::to_string(styles.children.size()) + " styles, and the limit is " +
                     std::to_string(most_styles) + ". Split it into several themes.",
                 ErrorCode::over_limit);
        }
        for (const Node& style : styles.children) {
            if (error_) return;
            style_ = in_quotes(style.name);
            read_style(style);
        }
    }

    LoadContext& in_;
    ThemeDraft draft_;
    std::string style_;
    std::optional<Error> error_;
};

Result<ThemeDraft> decode_theme(LoadContext& in) {
    if (const Result<void> fits = check_small_file_size(in.bytes().size(), "a theme"); !fits) return fits.error();
    const Result<Node> top = parse_small_json_file(in.text());
    if (!top) return top.error();
    return ThemeReader{in}.read_theme(*top);
}

Result<void> check_picture(const PictureUse& use) {
    const ui::StylePicture& picture = use.picture;
    if (!picture.image.ready()) return {};
    const Rect whole{0, 0, static_cast<float>(picture.image->width), static_cast<float>(picture.image->height)};
    const Rect source = picture.source == Rect{} ? whole : picture.source;
    const auto size_of = [](const Rect& area) { return short_number(area.width) + " x " + short_number(area.height); };
    if (source.empty() || source.right() > whole.width || source.bottom() > whole.height) {
        return Error{R"(a picture's "source" is empty or not inside )" + in_quotes(picture.image.path()) +
                         ", which is " + size_of(whole) + ". Give [x, y, width, height] in its pixels.",
                     ErrorCode::bad_data, use.line};
    }
    if (picture.left + picture.right >= source.width || picture.top + picture.bottom >= source.height) {
        return Error{
            R"(a picture's "edges" leave no middle in its )" + size_of(source) + " pixels. Make them narrower.",
            ErrorCode::bad_data, use.line};
    }
    return {};
}

Result<ui::Theme> finish_theme(LoadContext& /*in*/, ThemeDraft& draft) {
    for (const PictureUse& use : draft.pictures) {
        if (const Result<void> checked = check_picture(use); !checked) return checked.error();
    }
    return std::move(draft.theme);
}

}  // namespace
}  // namespace kitloft::detail::inline menus

namespace kitloft::ui {

void add_theme_loader(Assets& assets) {
    assets.add_loader<Theme>(detail::decode_theme, detail::finish_theme, {.extensions = {"theme.json"}});
}

}  // namespace kitloft::ui
