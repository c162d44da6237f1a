#include "formats/aseprite/read_sheet.hpp"

#include <algorithm>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "assets/paths.hpp"
#include "formats/aseprite/parse_sheet.hpp"
#include "formats/aseprite/read_tags.hpp"
#include "formats/document/document.hpp"
#include "formats/errors.hpp"
#include "formats/memory_size.hpp"

namespace kitloft::detail {
namespace {

constexpr std::string_view sheet_description =
    "a sprite sheet as Aseprite or TexturePacker exports it, in JSON with \"frames\"";

SheetFrame read_frame(const Fields& fields) {
    SheetFrame frame{.name = std::string{fields.text("filename", fields.node().name)},
                     .rotated = fields.boolean("rotated"),
                     .duration_ms = fields.integer("duration", 100, 0)};
    fields.require({"frame"});
    Rect& source = frame.source;
    if (const auto rect = fields.child("frame")) source = read_sheet_rect(*rect, false);
    if (const auto trimmed = fields.child("spriteSourceSize")) {
        frame.offset = trimmed->pair("x", "y");
        // Aseprite's Inner Padding is counted in "frame" alone.
        const glm::vec2 size = trimmed->pair("w", "h");
        const float padding = (source.width - size.x) / 2;
        if (size.x > 0 && size.y > 0 && padding >= 1 && source.height - size.y == 2 * padding) {
            source = {source.x + padding, source.y + padding, size.x, size.y};
        }
    }
    frame.size = {source.width, source.height};
    // The file gives the sides as they are shown, not as they lie.
    if (frame.rotated) std::swap(source.width, source.height);
    if (const auto size = fields.child("sourceSize")) frame.size = size->pair("w", "h", frame.size);
    if (const auto pivot = fields.child(fields.has("anchor") ? "anchor" : "pivot"); pivot && pivot->has("x")) {
        frame.pivot = pivot->pair("x", "y");
    }
    return frame;
}

/// Aseprite's Split Grid gives a cell's place in the sprite as its offset in the cell.
bool is_grid_cell(const SheetFrame& frame) {
    return frame.size == glm::vec2{frame.source.width, frame.source.height} &&
           (frame.offset.x >= frame.size.x || frame.offset.y >= frame.size.y);
}

/// Aseprite writes the path that the artist exported to, which often means nothing here.
std::string find_picture(LoadContext& in, std::string_view written) {
    std::vector<std::string> places;
    if (!written.empty()) places = {std::string{written}, std::string{name_of(normalise(written))}};
    // "hero.aseprite.json" goes with "hero.aseprite.png" or "hero.png".
    for (std::string_view stem = in.name(); stem.rfind('.') != std::string_view::npos;) {
        stem = stem.substr(0, stem.rfind('.'));
        places.push_back(std::string{stem} + ".png");
    }
    places.push_back(std::string{in.name()} + ".png");
    const auto found = std::ranges::find_if(places, [&](const std::string& place) { return in.exists(place); });
    return found != places.end() ? *found : places[is_absolute(written) ? 1 : 0];
}

/// Reads a sheet, which may be spread over several pictures (pages).
class SheetReader {
public:
    SheetReader(LoadContext& in, const FormatLimits& limits) : in_(in), limits_(limits) {}

    Result<SheetDraft> read(const Node& root) && {
        const Document document{in_, fault_};
        const Fields top{root, document};
        const std::optional<Fields> meta = top.child("meta");
        if (top.has("frames")) {
            read_page(top, meta ? meta->text("image") : "");
        } else if (is_sprite_sheet(root)) {
            for (const Fields& page : top.list("textures")) read_page(page, page.text("image"));
        } else {
            return unknown_contents(in_.text(), sheet_description);
        }
        if (sheet_.frames.empty())
            top.child("frames").value_or(top).fail("the sheet has no frames. Export at least one.");
        sheet_.main_tag.last = static_cast<int>(sheet_.frames.size()) - 1;

        if (meta && !fault_) read_tags_and_slices(in_, *meta, sheet_);
        if (meta && written_by_aseprite(*meta)) {
            for (SheetFrame& frame : sheet_.frames) {
                if (is_grid_cell(frame)) frame.offset = {0, 0};
            }
        }
        if (const std::optional<Fields> animations = top.child("animations")) {
            if (meta && !animations->node().children.empty()) read_related_pages(*meta);
            read_animations(*animations);
        }
        if (fault_) return *fault_;
        sheet_.frames.shrink_to_fit();
        in_.set_size_bytes(sizeof(sheet_) + heap_bytes(sheet_));
        return SheetDraft{std::move(sheet_), std::move(frame_lines_)};
    }

private:
    void read_page(const Fields& page, std::string_view picture) {
        page.require({"frames"});
        const std::optional<Fields> frames = page.child("frames");
        if (!frames) return;
        const std::size_t first = sheet_.frames.size();
        const bool in_own_file = &page.file() == &in_;
        for (const Fields& frame : frames->objects()) {
            sheet_.frames.push_back(read_frame(frame));
            frame_lines_.push_back(in_own_file ? frame.node().line : 0);
        }
        if (sheet_.frames.size() - first < frames->node().children.size()) {
            frames->fail("each of \"frames\" must be an object.");
        }
        if (fault_ || sheet_.frames.size() == first) return;

        // Only the first page's picture can be guessed from the sheet's name.
        if (first == 0) {
            sheet_.image = in_.load<Image>(find_picture(in_, picture));
            return;
        }
        if (picture.empty()) return page.fail("the page names no \"image\". Export the sheet again.");
        const Handle<Image> image = in_.load<Image>(page.file().resolve(picture));
        for (std::size_t at = first; at < sheet_.frames.size(); ++at) sheet_.frames[at].image = image;
    }

    /// Of the files of a PixiJS multipack, the first has the animations, which may play the frames of them all.
    void read_related_pages(const Fields& meta) {
        const std::optional<Fields> related = meta.child("related_multi_packs");
        if (!related) return;
        std::unordered_set<std::string> seen{in_.path()};
        for (const Fields& name : related->children()) {
            if (fault_) return;
            const Result<AssetFile> file = in_.read(name.text(Fields::itself));
            if (!file) {
                in_.warn(file.error());
            } else if (seen.insert(file->path()).second) {
                const Result<Node> root = parse_document(*file, limits_, sheet_description);
                if (!root) return name.fail(root.error());
                const Document document{*file, fault_};
                const Fields page{*root, document};
                read_page(page, page.child("meta").value_or(page).text("image"));
            }
        }
    }

    /// Each is a list of the names of frames.
    void read_animations(const Fields& animations) {
        std::unordered_map<std::string, int> by_name;
        for (int at = 0; at < std::ssize(sheet_.frames); ++at) by_name.emplace(sheet_.frames[at].name, at);
        for (const Node& animation : animations.node().children) {
            if (animation.kind != Node::Kind::array || animation.name.empty()) continue;
            std::vector<int> played;
            for (const Node& name : animation.children) {
                const auto found = name.kind == Node::Kind::text ? by_name.find(name.text) : by_name.end();
                if (found == by_name.end()) {
                    const std::string frame = name.kind == Node::Kind::text ? in_quotes(name.text) : name.summary();
                    in_.warn("the animation " + in_quotes(animation.name) +
                                 " is left out, since the sheet has no frame " + frame + ". Export the sheet again.",
                             name.line);
                    played.clear();
                    break;
                }
                played.push_back(found->second);
            }
            if (!played.empty()) add_tag_of_frames(sheet_, animation.name, played);
        }
    }

    LoadContext& in_;
    const FormatLimits& limits_;
    std::optional<Error> fault_;
    SpriteSheet sheet_;
    std::vector<int> frame_lines_;
};

}  // namespace

Result<SheetDraft> read_sheet(LoadContext& in, const FormatLimits& limits) {
    const Result<Node> root = parse_document(in, limits, sheet_description);
    if (root) return SheetReader{in, limits}.read(*root);
    const std::optional<Node> mended = parse_unescaped_sheet(in.text(), limits);
    if (!mended) return root.error();
    in.warn(
        "a text has a line break or tab that is not escaped, as Aseprite writes user data. It is read, but other "
        "programs will refuse the file.",
        root.error().line);
    return SheetReader{in, limits}.read(*mended);
}

void add_tag_of_frames(SpriteSheet& sheet, std::string_view name, const std::vector<int>& played) {
    int first = played.front();
    if (std::ranges::adjacent_find(played, [](int a, int b) { return b != a + 1; }) != played.end()) {
        first = static_cast<int>(sheet.frames.size());
        for (const int frame : played) sheet.frames.push_back(sheet.frames[frame]);
    }
    sheet.tags.push_back({std::string{name}, first, first + static_cast<int>(played.size()) - 1});
}

Result<SpriteSheet> finish_sheet(SheetDraft& draft) {
    for (std::size_t i = 0; i < draft.frame_lines.size(); ++i) {
        const SheetFrame& frame = draft.sheet.frames[i];
        const Handle<Image>& page = frame.image.empty() ? draft.sheet.image : frame.image;
        const Image& image = *page;
        const auto right = static_cast<int>(frame.source.right());
        const auto bottom = static_cast<int>(frame.source.bottom());
        if (right <= image.width && bottom <= image.height) continue;
        const bool wide = right > image.width;
        return Error{.message = "frame " + in_quotes(frame.name) + (wide ? " ends at x=" : " ends at y=") +
                                std::to_string(wide ? right : bottom) + ", but " + std::string{name_of(page.path())} +
                                " is " + std::to_string(wide ? image.width : image.height) +
                                (wide ? " wide" : " high") + ". Move the frame or export a larger image.",
                     .line = draft.frame_lines[i]};
    }
    return std::move(draft.sheet);
}

SpriteSheet sheet_of_tag(LoadContext& in, const SpriteSheet& whole, const SheetTag& tag) {
    SpriteSheet part{.image = whole.image,
                     .frames = {whole.frames.begin() + tag.first, whole.frames.begin() + tag.last + 1},
                     .slices = whole.slices,
                     .main_tag = tag,
                     .layers = whole.layers,
                     .color = whole.color,
                     .data = whole.data,
                     .properties = whole.properties,
                     .tilesets = whole.tilesets};
    part.main_tag.first = 0;
    part.main_tag.last = tag.last - tag.first;
    part.tags = {part.main_tag};
    for (SheetSlice& slice : part.slices) {
        std::vector<SliceKey> kept;
        for (SliceKey key : slice.keys) {
            if (key.frame > tag.last) break;
            if (key.frame <= tag.first) kept.clear();
            key.frame = std::max(key.frame - tag.first, 0);
            kept.push_back(key);
        }
        slice.keys = std::move(kept);
    }
    for (SheetLayer& layer : part.layers) {
        std::erase_if(layer.cels, [&](const SheetCel& cel) { return cel.frame < tag.first || cel.frame > tag.last; });
        layer.cels.shrink_to_fit();
        for (SheetCel& cel : layer.cels) cel.frame -= tag.first;
    }
    in.set_size_bytes(sizeof(part) + heap_bytes(part));
    return part;
}

}  // namespace kitloft::detail
