#include "formats/font/bmfont.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "formats/bytes.hpp"
#include "formats/document/document.hpp"
#include "formats/errors.hpp"
#include "formats/text.hpp"

namespace kitloft::detail {
namespace {

/// Some tools write fractions. The range is that of the binary encoding.
float bmfont_pixels(const Fields& record, std::string_view key, float least = -UINT16_MAX) {
    const float value = record.number(key);
    if (value >= least && value <= UINT16_MAX) return value;
    record.fail(in_quotes(key) + " must be from " + std::to_string(std::lround(least)) + " to 65535 pixels.");
    return 0;
}

std::uint32_t bmfont_id(const Fields& record, std::string_view key) {
    return static_cast<std::uint32_t>(record.whole(key, 0, INT32_MIN, UINT32_MAX));
}

void read_bmfont_info(const Fields& info, BmFont& font) {
    font.size = std::abs(bmfont_pixels(info, "size"));
    font.has_outline = info.number("outline") > 0;
    // Hiero and others write unicode=0, with no charset, over ids that are Unicode. msdf-bmfont lists its characters
    // here.
    const Node* charset = info.node().find("charset");
    font.has_code_page =
        charset != nullptr && !charset->text.empty() && charset->text != "ANSI" && !info.boolean("unicode", true);
}

void read_bmfont_common(const Fields& common, BmFont& font) {
    common.require({"lineHeight"});
    font.line_height = bmfont_pixels(common, "lineHeight", 0);
    font.base = common.has("base") ? bmfont_pixels(common, "base") : font.line_height;
    font.packed = common.boolean("packed");
    const auto channel = [&](std::string_view key) { return static_cast<BmChannel>(common.integer(key, 0, 0, 4)); };
    font.alpha = channel("alphaChnl");
    font.rgb = {channel("redChnl"), channel("greenChnl"), channel("blueChnl")};
}

BmChar read_bmfont_char(const Fields& glyph) {
    glyph.require({"id", "x", "y", "width", "height", "xadvance"});
    const auto whole = [&](std::string_view key) { return static_cast<int>(std::lround(bmfont_pixels(glyph, key))); };
    return {.id = bmfont_id(glyph, "id"),
            .x = whole("x"),
            .y = whole("y"),
            .width = std::max(whole("width"), 0),
            .height = std::max(whole("height"), 0),
            .x_offset = bmfont_pixels(glyph, "xoffset"),
            .y_offset = bmfont_pixels(glyph, "yoffset"),
            .advance = bmfont_pixels(glyph, "xadvance"),
            .page = glyph.integer("page"),
            .channels = glyph.integer("chnl")};
}

void read_distance_field(const Fields& field, BmFont& font) {
    const int type = field.choice("fieldType", {"none", "sdf", "psdf", "msdf", "mtsdf"});
    if (type == 0) return;
    font.field = type < 3 ? DistanceField::single_channel : DistanceField::multi_channel;
    field.require({"distanceRange"});
    font.distance_range = bmfont_pixels(field, "distanceRange", 1);
}

Result<BmFont> read_bmfont_document(const AssetFile& file, const FormatLimits& limits) {
    const Result<Node> root = parse_document(file, limits, bmfont_description);
    if (!root) return root.error();
    if (!is_bmfont(*root)) return unknown_contents(file.text(), bmfont_description);
    std::optional<Error> fault;
    const Document document{file, fault, !root->name.empty()};
    const Fields top{*root, document};
    BmFont font{.encoding = document.xml ? "xml" : "json"};
    for (const Fields& record : top.objects()) read_bmfont_record(record.node().name, record, font);
    if (document.xml) {
        for (const Fields& page : top.list("pages")) read_bmfont_record("page", page, font);
    } else if (const std::optional<Fields> pages = top.child("pages")) {
        for (const Fields& page : pages->children()) {
            font.pages.emplace(static_cast<int>(font.pages.size()), page.text(Fields::itself));
        }
    }
    for (const Fields& glyph : top.list("chars")) read_bmfont_record("char", glyph, font);
    for (const Fields& pair : top.list("kernings")) read_bmfont_record("kerning", pair, font);
    if (fault) return *fault;
    return font;
}

bool is_text_bmfont(std::string_view text) {
    text = without_indent(text);
    const std::string_view tag = text.substr(0, text.find_first_of(" \t\r\n"));
    return tag == "info" || tag == "common";
}

bool starts_as_bmfont(std::string_view text) {
    return text.starts_with("BMF") || is_text_bmfont(text);
}

Result<void> check_bmfont_glyphs(const BmFont& font, const FormatLimits& limits) {
    if (font.chars.empty()) return broken_file("a BMFont", "it has no glyphs");
    for (const BmChar& glyph : font.chars) {
        const auto name = [&] { return "glyph " + std::to_string(static_cast<std::int32_t>(glyph.id)); };
        if (const int side = std::max(glyph.width, glyph.height); side > limits.image_side_pixels) {
            return past_limit(name() + " has a side of " + std::to_string(side) + " pixels", "image_side_pixels",
                              limits.image_side_pixels);
        }
        const auto page = font.pages.find(glyph.page);
        if (glyph.width > 0 && glyph.height > 0 && (page == font.pages.end() || page->second.empty())) {
            return broken_file("a BMFont",
                               name() + " is on page " + std::to_string(glyph.page) + ", which has no file");
        }
    }
    return {};
}

}  // namespace

void read_bmfont_record(std::string_view tag, const Fields& record, BmFont& font) {
    if (tag == "char") {
        font.chars.push_back(read_bmfont_char(record));
    } else if (tag == "kerning") {
        record.require({"first", "second", "amount"});
        font.kernings.push_back(
            {bmfont_id(record, "first"), bmfont_id(record, "second"), bmfont_pixels(record, "amount")});
    } else if (tag == "page") {
        record.require({"file"});
        const int id = record.integer("id", 0, 0, UINT16_MAX);
        if (!font.pages.emplace(id, record.text("file")).second) {
            record.fail("there are two pages with the id " + std::to_string(id) + ". Give each its own.");
        }
    } else if (tag == "info") {
        read_bmfont_info(record, font);
    } else if (tag == "common") {
        read_bmfont_common(record, font);
    } else if (tag == "distanceField") {
        read_distance_field(record, font);
    }
}

bool looks_like_bmfont(const AssetFile& file) {
    return starts_as_bmfont(file.text()) || file.text().find("lineHeight") != std::string_view::npos;
}

bool is_bmfont(const AssetFile& file) {
    const std::string_view text = file.text();
    if (starts_as_bmfont(text)) return true;
    const bool has_outlines = text.starts_with({"\0\1\0\0", 4}) || text.starts_with("OTTO");
    const std::string extension = file.extension();
    return !has_outlines && (extension == "fnt" || extension == "xml" || extension == "json");
}

bool is_bmfont(const Node& root) {
    const Node* common = root.find("common");
    return common != nullptr && common->find("lineHeight") != nullptr && root.find("chars") != nullptr;
}

Result<BmFont> read_bmfont(const AssetFile& in, const FormatLimits& limits) {
    const std::string_view file = as_text(in.bytes());
    Result<BmFont> font = file.starts_with("BMF")     ? read_binary_bmfont(file)
                          : is_text_bmfont(in.text()) ? read_text_bmfont(in)
                                                      : read_bmfont_document(in, limits);
    if (!font) return font;
    if (const Result<void> sound = check_bmfont_glyphs(*font, limits); !sound) return sound.error();
    const auto is_past_ascii = [](const BmChar& glyph) { return glyph.id > 127 && glyph.id < 256; };
    if (font->has_code_page && std::ranges::any_of(font->chars, is_past_ascii)) {
        font->warnings.push_back(
            {"its glyphs are numbered by a Windows code page, so those past ASCII stand for the wrong characters. "
             "Export it as Unicode."});
    }
    return font;
}

}  // namespace kitloft::detail
