#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/assets.hpp>
#include <kitloft/draw.hpp>

namespace drawing_test {

using namespace kitloft;

/// The colours of pictures written as text; '.' is transparent and '?' any other colour.
inline constexpr std::string_view letters = ".rgbywkm";
inline constexpr std::array<Color, 8> palette{{{0, 0, 0, 0},
                                               {255, 0, 0, 255},
                                               {0, 255, 0, 255},
                                               {0, 0, 255, 255},
                                               {255, 255, 0, 255},
                                               {255, 255, 255, 255},
                                               {0, 0, 0, 255},
                                               {255, 0, 255, 255}}};

constexpr Color color(char letter) {
    return palette.at(letters.find(letter));
}

/// Rows of letters with a space between rows: "rg by".
inline Image picture(std::string_view rows) {
    Image image{static_cast<int>(rows.substr(0, rows.find(' ')).size()), 1};
    for (const char letter : rows) {
        if (letter == ' ') {
            ++image.height;
        } else {
            image.pixels.push_back(color(letter));
        }
    }
    return image;
}

inline std::string text_of(const Image& image) {
    std::string rows;
    for (std::size_t at = 0; at < image.pixels.size(); ++at) {
        if (at > 0 && at % image.width == 0) rows += ' ';
        std::size_t found = 0;
        while (found < palette.size() && palette[found] != image.pixels[at]) ++found;
        rows += found < palette.size() ? letters[found] : '?';
    }
    return rows;
}

/// Assets that load on this thread, are freed as soon as they are unheld, and log into `messages`.
/// An image file holds a picture written as text.
struct Pictures {
    Pictures() {
        static_cast<void>(assets->mount(std::shared_ptr<Source>{files}));
        assets->add_loader<Image>([](LoadContext& in) -> Result<Image> { return picture(in.text()); });
    }

    [[nodiscard]] Log log() {
        return {.sink = [this](LogLevel, std::string_view message) { messages.emplace_back(message); }};
    }

    Handle<Image> add(Image image) { return assets->insert("made/" + std::to_string(++made), std::move(image)); }
    Handle<Image> add(std::string_view rows) { return add(picture(rows)); }

    void save(std::string_view path, std::string_view contents) const {
        files->write(path, contents);
        assets->reload_changed();
        assets->wait();
    }

    std::vector<std::string> messages;
    std::shared_ptr<MemorySource> files = std::make_shared<MemorySource>();
    std::unique_ptr<Assets> assets =
        std::make_unique<Assets>(AssetOptions{.budget_bytes = 0, .workers = 0, .log = log()});
    int made = 0;
};

}  // namespace drawing_test
