#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <gtest/gtest.h>

#include <kitloft/assets.hpp>
#include <kitloft/draw_gl.hpp>
#include <kitloft/ecs/world.hpp>
#include <kitloft/scene.hpp>

#include "support/gl_context.hpp"

namespace scene_test {

using namespace kitloft;

/// Pictures are written as rows of letters, with '/' between rows.
inline constexpr std::string_view letters = ".rgbwkm";
inline constexpr Color palette[] = {{0, 0, 0, 0},         {255, 0, 0, 255}, {0, 255, 0, 255},  {0, 0, 255, 255},
                                    {255, 255, 255, 255}, {0, 0, 0, 255},   {255, 0, 255, 255}};
inline constexpr Color red = palette[1];
inline constexpr Color green = palette[2];
inline constexpr Color blue = palette[3];

inline Image image_of(std::string_view rows) {
    Image image;
    image.width = static_cast<int>(std::min(rows.find('/'), rows.size()));
    for (const char letter : rows) {
        if (letter != '/') image.pixels.push_back(palette[letters.find(letter)]);
    }
    image.height = static_cast<int>(image.pixels.size()) / image.width;
    return image;
}

inline std::string rows_of(const Image& image) {
    std::string rows;
    for (int y = 0; y < image.height; ++y) {
        if (y != 0) rows += '/';
        for (int x = 0; x < image.width; ++x) {
            char found = '?';
            for (std::size_t at = 0; at < letters.size(); ++at)
                found = palette[at] == image.at(x, y) ? letters[at] : found;
            rows += found;
        }
    }
    return rows;
}

/// A world, and a real renderer to look at it with. Files in `files` hold pictures as rows of letters.
class Painted : public testing::Test {
protected:
    Painted() {
        assets.mount(std::shared_ptr<Source>{files});
        assets.add_loader<Image>([](LoadContext& in) -> Result<Image> { return image_of(in.text()); });
    }

    Handle<Image> picture(std::string_view rows) {
        return assets.insert("made/" + std::to_string(++made_), image_of(rows));
    }

    Image capture(const Canvas& canvas, float fraction = 1) {
        list.reset();
        painter.paint(world, list, canvas, fraction);
        return *renderer.capture(list, canvas.pixels);
    }

    std::string shot(int width, int height = 1, float fraction = 1) {
        return rows_of(capture({.pixels = {width, height}}, fraction));
    }

    Entity block(Color color, glm::vec2 position, glm::vec2 size = {1, 1}, int layer = 0) {
        return world.spawn(Transform{position}, Sprite{.size = size, .origin = {0, 0}, .tint = color, .layer = layer});
    }

    /// A map of 1 by 1 cells whose tiles 1, 2 and 3 are red, green and blue.
    TileMap dots(int width, int height) {
        TileMap map{.width = width, .height = height, .tile_width = 1, .tile_height = 1};
        map.tilesets.push_back(
            {.tile_width = 1, .tile_height = 1, .tile_count = 3, .columns = 3, .image = picture("rgb")});
        return map;
    }

    static MapLayer& add_tiles(TileMap& map, std::initializer_list<std::uint32_t> raw_cells) {
        std::vector<TileCell> cells;
        for (const std::uint32_t raw : raw_cells) cells.push_back({raw});
        return map.layers.emplace_back(MapLayer{.cells = TileGrid{map.width, map.height, cells}});
    }

    std::vector<std::string> logged;
    Log log{.sink = [this](LogLevel, std::string_view message) { logged.emplace_back(message); }};
    support::GlContext context;
    Renderer renderer = *make_gl_renderer({.atlas_size = 256});
    std::shared_ptr<MemorySource> files = std::make_shared<MemorySource>();
    Assets assets{{.workers = 0, .log = log}};
    World world;
    DrawList list;
    Painter painter{log};

private:
    int made_ = 0;
};

}  // namespace scene_test
