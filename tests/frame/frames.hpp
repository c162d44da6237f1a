#pragma once

#include <memory>
#include <string>

#include <gtest/gtest.h>

#include <kitloft/assets.hpp>

#include "frame/plain_painter.hpp"

namespace frame_test {

inline Model model_of_size(float side) {
    return Model::from_mesh(
        {.vertices = {{.position = {0, 0, 0}}, {.position = {side, 0, 0}}, {.position = {0, side, side}}},
         .indices = {0, 1, 2}});
}

/// A world to paint. A file holds the side of a square image.
class Frames : public testing::Test {
protected:
    static constexpr Canvas canvas{.pixels = {320, 200}};

    Frames() {
        assets.mount(std::shared_ptr<Source>{files});
        assets.add_loader<Image>([](LoadContext& in) -> Result<Image> {
            const int side = std::stoi(std::string{in.text()});
            return Image::filled(side, side);
        });
    }

    Handle<Image> square(int side) {
        return assets.insert("square " + std::to_string(side), Image::filled(side, side));
    }

    std::vector<DrawnQuad> paint(float fraction = 1) {
        list.reset();
        painter.paint(world, list, canvas, fraction);
        return quads_of(list);
    }

    std::shared_ptr<MemorySource> files = std::make_shared<MemorySource>();
    Assets assets{{.workers = 0, .log = {.sink = [](LogLevel /*level*/, std::string_view /*message*/) {}}}};
    World world;
    DrawList list;
    Painter painter;
};

}  // namespace frame_test
