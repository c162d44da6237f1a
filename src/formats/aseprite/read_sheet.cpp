#include "formats/aseprite/read_sheet.hpp"

#include <algorithm>

#include "assets/paths.hpp"
#include "formats/document/document.hpp"
#include "formats/errors.hpp"

namespace kitloft::detail {
namespace {

constexpr std::string_view sheet_description = "a sprite sheet as Aseprite exports it, in JSON with \"frames\"";

/// Floats hold every whole number up to here.
constexpr int most_pixels = 1 << 24;

Rect read_rect(const Fields& rect, int least_corner = -most_pixels) {
    rect.require({"x", "y", "w", "h"});
    const auto field = [&](std::string_view key, int least) {
        return static_cast<float>(rect.integer(key, 0, least, most_pixels));
    };
    return {field("x", least_corner), field("y", least_corner), field("w", 0), field("h", 0)};
}

SheetFrame read_frame(const Fields& fields) {
    SheetFrame frame{.name = std::string{fields.text("filename", fields.node().name)},
                     .rotated = fields.boolean("rotated"),
                     .duration_ms = fields.integer("duration", 100, 0)};
    fields.require({"frame"});
    if (const auto rect = fields.child("frame")) frame.source = read_rect(*rect, 0);
    frame.size = {frame.source.width, frame.source.height};
    // The file gives the sides as they are shown, not as they lie.
    if (frame.rotated) std::swap(frame.source.width, frame.source.height);
    if (const auto trimmed = fields.child("spriteSourceSize")) frame.offset = trimmed->pair("x", "y");
    if (const auto size = fields.child("sourceSize")) frame.size = size->pair("w", "h", frame.size);
    return frame;
}

SheetTag read_tag(const Fields& fields, int frame_count) {
    fields.require({"from", "to"});
    SheetTag tag{.name = std::string{fields.text("name")},
                 .first = fields.integer("from"),
                 .last = fields.integer("to"),
                 .direction = static_cast<PlayDirection>(
                     fields.choice("direction", {"forward", "reverse", "pingpong", "pingpong_reverse"})),
                 .repeats = fields.integer("repeat", 0, 0),
                 .color = fields.color("color", AlphaDigits::last).value_or(Color{}),
                 .data = std::string{fields.text("data")}};
    if (tag.first < 0 || tag.first > tag.last || tag.last >= frame_count) {
        fields.fail("tag " + in_quotes(tag.name) + " plays frames " + std::to_string(tag.first) + " to " +
                    std::to_string(tag.last) + ", but the sheet has frames 0 to " + std::to_string(frame_count - 1) +
                    ". Export all frames, with \"Ignore Empty\" off.");
    }
    return tag;
}

SheetSlice read_slice(const Fields& fields) {
    SheetSlice slice{.name = std::string{fields.text("name")},
                     .color = fields.color("color", AlphaDigits::last).value_or(Color{}),
                     .data = std::string{fields.text("data")}};
    for (const Fields& item : fields.list("keys")) {
        SliceKey& key = slice.keys.emplace_back();
        key.frame = item.integer("frame", 0, 0);
        item.require({"bounds"});
        if (const auto bounds = item.child("bounds")) key.bounds = read_rect(*bounds);
        if (const auto center = item.child("center")) key.center = read_rect(*center);
        if (const auto pivot = item.child("pivot")) key.pivot = pivot->pair("x", "y");
    }
    std::ranges::sort(slice.keys, {}, &SliceKey::frame);
    return slice;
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

std::size_t size_in_memory(const SpriteSheet& sheet) {
    return sizeof(sheet) + sheet.frames.size() * sizeof(SheetFrame) + sheet.tags.size() * sizeof(SheetTag) +
           sheet.slices.size() * (sizeof(SheetSlice) + sizeof(SliceKey));
}

}  // namespace

Result<SheetDraft> read_sheet(LoadContext& in, const FormatLimits& limits) {
    const Result<Node> root = parse_document(in, limits, sheet_description);
    if (!root) return root.error();
    std::optional<Error> fault;
    const Document document{in, fault};
    const Fields top{*root, document};
    const std::optional<Fields> frames = top.child("frames");
    if (!frames) return unknown_contents(in.text(), sheet_description);

    SheetDraft draft;
    SpriteSheet& sheet = draft.sheet;
    for (const Fields& frame : frames->objects()) {
        sheet.frames.push_back(read_frame(frame));
        draft.frame_lines.push_back(frame.node().line);
    }
    if (sheet.frames.size() < frames->node().children.size()) frames->fail("each of \"frames\" must be an object.");
    if (sheet.frames.empty()) frames->fail("the sheet has no frames. Export at least one.");
    const auto frame_count = static_cast<int>(sheet.frames.size());
    sheet.main_tag.last = frame_count - 1;

    std::string_view picture;
    if (const auto meta = top.child("meta")) {
        for (const Fields& tag : meta->list("frameTags")) sheet.tags.push_back(read_tag(tag, frame_count));
        for (const Fields& slice : meta->list("slices")) sheet.slices.push_back(read_slice(slice));
        picture = meta->text("image");
    }
    if (fault) return *fault;
    sheet.image = in.load<Image>(find_picture(in, picture));
    in.set_size_bytes(size_in_memory(sheet));
    return draft;
}

Result<SpriteSheet> finish_sheet(SheetDraft& draft) {
    const Image& image = *draft.sheet.image;
    for (std::size_t i = 0; i < draft.sheet.frames.size(); ++i) {
        const SheetFrame& frame = draft.sheet.frames[i];
        const auto right = static_cast<int>(frame.source.right());
        const auto bottom = static_cast<int>(frame.source.bottom());
        if (right <= image.width && bottom <= image.height) continue;
        const bool wide = right > image.width;
        return Error{.message = "frame " + in_quotes(frame.name) + (wide ? " ends at x=" : " ends at y=") +
                                std::to_string(wide ? right : bottom) + ", but " +
                                std::string{name_of(draft.sheet.image.path())} + " is " +
                                std::to_string(wide ? image.width : image.height) + (wide ? " wide" : " high") +
                                ". Move the frame or export a larger image.",
                     .line = draft.frame_lines[i]};
    }
    return std::move(draft.sheet);
}

SpriteSheet sheet_of_tag(const SpriteSheet& whole, const SheetTag& tag) {
    SpriteSheet part{.image = whole.image,
                     .frames = {whole.frames.begin() + tag.first, whole.frames.begin() + tag.last + 1},
                     .slices = whole.slices,
                     .main_tag = tag};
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
    return part;
}

}  // namespace kitloft::detail
