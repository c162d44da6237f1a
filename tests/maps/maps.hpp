#pragma once

#include <string>

#include <kitloft/media/map_world.hpp>

#include "formats/files.hpp"

namespace kitloft::test {

/// A 3 x 2 map of 8-pixel cells. Its body starts on line 3, after a tileset of 64 tiles.
inline std::string tmx(const std::string& body, const std::string& attributes = R"(width="3" height="2")") {
    return R"(<map tilewidth="8" tileheight="8" )" + attributes + ">\n" +
           R"(<tileset firstgid="1" tilewidth="8" tileheight="8" tilecount="64"><image source="t.png"/></tileset>)" +
           "\n" + body + "\n</map>\n";
}

/// The same as JSON, with its layers from line 3.
inline std::string tmj(const std::string& layers, const std::string& fields = R"("width": 3, "height": 2)") {
    return R"({"tilewidth": 8, "tileheight": 8, )" + fields + ",\n" +
           R"("tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "t.png"}], "layers": [)" + "\n" +
           layers + "\n]}\n";
}

inline std::string base64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t bit = 0; bit < bytes.size() * 8; bit += 6) {
        const auto byte = [&](std::size_t at) { return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0; };
        text += digits[(byte(bit / 8) << 8 | byte(bit / 8 + 1)) >> (10 - bit % 8) & 63];
    }
    return text + std::string((4 - text.size() % 4) % 4, '=');
}

struct Tiled : testing::Test, Files {
    Tiled() { write("t.png", blank_png(64, 64)); }

    /// By content, so any extension of a map will do.
    Handle<TileMap> map(const std::string& text) { return load<TileMap>("m.tmx", text); }
    Error map_error(const std::string& text) { return error<TileMap>("m.tmx", text); }
};

}  // namespace kitloft::test
