#pragma once

#include <algorithm>

#include <kitloft/media/sprite_sheet.hpp>

namespace kitloft::tool {

/// Copies a frame out of its page: upright, and at its untrimmed size. A renderer would round translucent colours.
inline Image picture_of_frame(const SpriteSheet& sheet, const SheetFrame& frame, glm::ivec2 size) {
    const Image& page = frame.image.empty() ? *sheet.image : *frame.image;
    const glm::ivec2 corner{frame.source.x, frame.source.y};
    const glm::ivec2 stored{frame.source.width, frame.source.height};
    const glm::ivec2 shown = frame.rotated ? glm::ivec2{stored.y, stored.x} : stored;
    // Clamped first, since a file may give any offset.
    const auto whole = [](float offset) { return static_cast<int>(std::clamp(offset, -1e9F, 1e9F)); };
    const glm::ivec2 offset{whole(frame.offset.x), whole(frame.offset.y)};

    Image picture = Image::filled(size.x, size.y);
    for (int y = std::max(-offset.y, 0); y < std::min(shown.y, size.y - offset.y); ++y) {
        for (int x = std::max(-offset.x, 0); x < std::min(shown.x, size.x - offset.x); ++x) {
            glm::ivec2 from = frame.rotated ? glm::ivec2{stored.x - 1 - y, x} : glm::ivec2{x, y};
            if (frame.upside_down) from = stored - 1 - from;
            picture.at(offset.x + x, offset.y + y) = page.at(corner.x + from.x, corner.y + from.y);
        }
    }
    return picture;
}

}  // namespace kitloft::tool
