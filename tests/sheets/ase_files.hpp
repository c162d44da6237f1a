#pragma once

// Writes Aseprite files, chunk by chunk.

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "draw/pictures.hpp"
#include "formats/files.hpp"
#include "formats/png_files.hpp"

namespace kitloft::test::ase {

using drawing_test::color;
using drawing_test::picture;
using drawing_test::text_of;
using pictures::zlib_of;

/// A frame's pixels as they lie on its page.
inline std::string stored_letters(const SpriteSheet& sheet, std::size_t index) {
    const SheetFrame& frame = sheet.frames.at(index);
    const Image& page = frame.image.empty() ? *sheet.image : *frame.image;
    const glm::ivec2 corner{frame.source.x, frame.source.y};
    Image part = Image::filled(static_cast<int>(frame.source.width), static_cast<int>(frame.source.height));
    for (int y = 0; y < part.height; ++y) {
        for (int x = 0; x < part.width; ++x) part.at(x, y) = page.at(corner.x + x, corner.y + y);
    }
    return text_of(part);
}

inline std::string u8(int value) {
    return little_endian(value, 1);
}

inline std::string u16(std::int64_t value) {
    return little_endian(value, 2);
}

inline std::string u32(std::int64_t value) {
    return little_endian(value, 4);
}

inline std::string u32s(std::initializer_list<std::int64_t> values) {
    std::string bytes;
    for (const std::int64_t value : values) bytes += u32(value);
    return bytes;
}

inline std::string zeros(std::size_t count) {
    std::string bytes(count, '\0');
    return bytes;
}

inline std::string text(const std::string& letters) {
    return u16(std::ssize(letters)) + letters;
}

inline std::string rgba(Color pixel) {
    return u8(pixel.r) + u8(pixel.g) + u8(pixel.b) + u8(pixel.a);
}

inline std::string chunk(int type, const std::string& body) {
    return u32(std::ssize(body) + 6) + u16(type) + body;
}

inline constexpr int hidden = 0;
inline constexpr int background = 1 | 8;
inline constexpr int reference = 1 | 64;
inline constexpr int group = 1;
inline constexpr int tile_map = 2;
inline constexpr int multiply = 1;

struct Layer {
    std::string name = "layer";
    int flags = 1;
    int type = 0;
    int level = 0;
    int blend = 0;
    int opacity = 255;
};

/// A tile map uses the tileset with id 7.
inline std::string layer(const Layer& made = {}) {
    return chunk(0x2004, u16(made.flags) + u16(made.type) + u16(made.level) + zeros(4) + u16(made.blend) +
                             u8(made.opacity) + zeros(3) + text(made.name) + (made.type == tile_map ? u32(7) : ""));
}

struct Place {
    int layer = 0;
    int x = 0;
    int y = 0;
    int opacity = 255;
    int z = 0;
};

inline std::string any_cel(const Place& at, int type, const std::string& rest) {
    return chunk(0x2005,
                 u16(at.layer) + u16(at.x) + u16(at.y) + u8(at.opacity) + u16(type) + u16(at.z) + zeros(5) + rest);
}

inline std::string cel(const Place& at, int width, int height, const std::string& pixels) {
    return any_cel(at, 2, u16(width) + u16(height) + zlib_of(pixels));
}

inline std::string pixels_of(const Image& image) {
    return {reinterpret_cast<const char*>(image.bytes().data()), image.bytes().size()};
}

inline std::string cel(const Place& at, std::string_view letters) {
    const Image image = picture(letters);
    return cel(at, image.width, image.height, pixels_of(image));
}

inline std::string linked_cel(const Place& at, int frame) {
    return any_cel(at, 1, u16(frame));
}

inline constexpr std::int64_t flip_x = 0x80000000;
inline constexpr std::int64_t flip_y = 0x40000000;
inline constexpr std::int64_t flip_diagonal = 0x20000000;

inline std::string tiles_cel(const Place& at, int width, int height, const std::string& cells) {
    return any_cel(at, 3,
                   u16(width) + u16(height) + u16(32) + u32s({0x1FFFFFFF, flip_x, flip_y, flip_diagonal}) + zeros(10) +
                       zlib_of(cells));
}

/// Square tiles, one below another.
inline std::string tileset(const Image& tiles, int flags = 2 | 4) {
    const std::string packed = zlib_of(pixels_of(tiles));
    return chunk(0x2023, u32s({7, flags, tiles.height / tiles.width}) + u16(tiles.width) + u16(tiles.width) +
                             zeros(16) + text("tiles") + ((flags & 1) != 0 ? u32s({1, 0}) : "") +
                             ((flags & 2) != 0 ? u32(std::ssize(packed)) + packed : ""));
}

/// The first colour has a name.
inline std::string palette(int size, int first, const std::vector<Color>& colors) {
    std::string body = u32s({size, first, first + std::ssize(colors) - 1}) + zeros(8);
    for (std::size_t at = 0; at < colors.size(); ++at) {
        body += at == 0 ? u16(1) + rgba(colors[at]) + text("ink") : u16(0) + rgba(colors[at]);
    }
    return chunk(0x2019, body);
}

inline std::string tags(const std::vector<SheetTag>& all) {
    std::string body = u16(std::ssize(all)) + zeros(8);
    for (const SheetTag& tag : all) {
        body += u16(tag.first) + u16(tag.last) + u8(static_cast<int>(tag.direction)) + u16(tag.repeats) + zeros(6) +
                rgba(tag.color) + text(tag.name);
    }
    return chunk(0x2018, body);
}

inline std::string user_text(const std::string& letters) {
    return chunk(0x2020, u32(1) + text(letters));
}

inline std::string property(const std::string& name, int type, const std::string& value) {
    return text(name) + u16(type) + value;
}

inline std::string user_properties(const std::vector<std::string>& properties, int key = 0) {
    std::string map = u32s({key, std::ssize(properties)});
    for (const std::string& one : properties) map += one;
    return chunk(0x2020, u32s({4, std::ssize(map) + 8, 1}) + map);
}

inline std::string frame(const std::vector<std::string>& chunks, int duration_ms = 100) {
    std::string body;
    for (const std::string& one : chunks) body += one;
    return u32(std::ssize(body) + 16) + u16(0xF1FA) + u16(std::ssize(chunks)) + u16(duration_ms) + zeros(6) + body;
}

inline constexpr int isolated_groups = 1 | 2;

struct Canvas {
    int width = 1;
    int height = 1;
    int depth = 32;
    int flags = 1;
    int transparent_index = 0;
};

/// The header's own frame duration is 70.
inline std::string file(const Canvas& canvas, const std::vector<std::string>& frames) {
    std::string body;
    for (const std::string& one : frames) body += one;
    return u32(std::ssize(body) + 128) + u16(0xA5E0) + u16(std::ssize(frames)) + u16(canvas.width) +
           u16(canvas.height) + u16(canvas.depth) + u32(canvas.flags) + u16(70) + zeros(8) +
           u8(canvas.transparent_index) + zeros(99) + body;
}

/// A frame of 9 x 9 for each letter. The tag "run" has all frames but the first.
inline std::string runner_of(std::string_view letters) {
    std::vector<std::string> frames;
    for (const char letter : letters) {
        const std::string filled = cel({}, 9, 9, pixels_of(Image::filled(9, 9, color(letter))));
        const int last = static_cast<int>(letters.size()) - 1;
        frames.push_back(frames.empty() ? frame({layer(), last > 0 ? tags({{"run", 1, last}}) : tags({}), filled})
                                        : frame({filled}));
    }
    return file({9, 9}, frames);
}

}  // namespace kitloft::test::ase
