// A small picture of the whole island, for the HUD.

#include <array>

#include "island.hpp"

namespace island {

void write_chart(const Island& island, Files& files) {
    constexpr int side = 96;
    constexpr std::array<unsigned, 14> colors{0x2a5c9c, 0x2f7ab6, 0x42a2c8, 0x42a2c8, 0xeed9a2, 0x72b556, 0x9cba68,
                                              0xe8f0f8, 0x88c05a, 0x3c8450, 0xcdab74, 0xb1b7ae, 0x7a5038, 0x7a5038};
    std::string& file = files["chart.bmp"] = "BM";
    const auto put = [&file](unsigned value, int bytes) {
        for (; bytes > 0; --bytes, value >>= 8U) file += static_cast<char>(value & 0xffU);
    };
    // The file's size, where its pixels start, and a header for 24 bits a pixel.
    for (const int word : {54 + side * side * 3, 0, 54, 40, side, side, 0x180001, 0, 0, 0, 0, 0, 0}) put(word, 4);
    for (int row = side - 1; row >= 0; --row) {
        for (int column = 0; column < side; ++column) {
            const Cell& cell = island.at(column * island.size / side, row * island.size / side);
            std::size_t top = colors.size() - 1;
            while (!cell.has(static_cast<Terrain>(top))) --top;
            put(colors[top], 3);
        }
    }
}

}  // namespace island
