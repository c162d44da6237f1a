#pragma once

// Small pictures as text: a letter for each pixel, and a slash between rows.

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include <kitloft/media/sprite_sheet.hpp>

namespace kitloft::test {

inline constexpr std::string_view color_letters = ".krgbyw";
inline constexpr std::array<Color, 7> letter_colors{{{0, 0, 0, 0},
                                                     {0, 0, 0, 255},
                                                     {255, 0, 0, 255},
                                                     {0, 255, 0, 255},
                                                     {0, 0, 255, 255},
                                                     {255, 255, 0, 255},
                                                     {255, 255, 255, 255}}};

inline Color color_of(char letter) {
    return letter_colors.at(color_letters.find(letter));
}

inline Image from_letters(std::string_view rows) {
    Image image{static_cast<int>(std::min(rows.find('/'), rows.size())),
                static_cast<int>(std::ranges::count(rows, '/')) + 1};
    for (const char letter : rows) {
        if (letter != '/') image.pixels.push_back(color_of(letter));
    }
    return image;
}

/// Any other colour is a question mark.
inline std::string to_letters(const Image& image, const Rect& part) {
    std::string rows;
    for (auto y = static_cast<int>(part.y); y < static_cast<int>(part.bottom()); ++y) {
        if (!rows.empty()) rows += '/';
        for (auto x = static_cast<int>(part.x); x < static_cast<int>(part.right()); ++x) {
            const auto at = std::ranges::find(letter_colors, image.at(x, y)) - letter_colors.begin();
            rows += at < std::ssize(letter_colors) ? color_letters[at] : '?';
        }
    }
    return rows;
}

inline std::string to_letters(const Image& image) {
    return to_letters(image, {0, 0, static_cast<float>(image.width), static_cast<float>(image.height)});
}

/// A frame's pixels as they lie on its page.
inline std::string stored_letters(const SpriteSheet& sheet, std::size_t index) {
    const SheetFrame& frame = sheet.frames.at(index);
    return to_letters(frame.image.empty() ? *sheet.image : *frame.image, frame.source);
}

}  // namespace kitloft::test
