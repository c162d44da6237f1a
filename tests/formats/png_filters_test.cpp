// Flawless files of up to 8 bits a sample are decoded by our own code, and the rest by the PNG library.

#include <array>
#include <cstdlib>
#include <random>
#include <string>

#include "formats/image_files.hpp"

namespace kitloft::test::pictures {
namespace {

int predicted(int filter, int left, int up, int corner) {
    const auto miss = [&](int value) { return std::abs(left + up - corner - value); };
    const int nearest = miss(left) <= miss(up) && miss(left) <= miss(corner) ? left
                        : miss(up) <= miss(corner)                           ? up
                                                                             : corner;
    return std::array{0, left, up, (left + up) / 2, nearest}.at(filter);
}

/// Rows of random bytes, each under a random filter. With few levels, Paeth's ties are common.
std::string filtered_rows(std::size_t row_bytes, std::size_t rows, std::size_t pixel_bytes, std::mt19937& random) {
    const unsigned levels = random() % 2 == 0 ? 256 : 7;
    std::string filtered;
    std::vector<int> above(pixel_bytes + row_bytes);
    for (std::vector<int> row = above; rows-- > 0; above = row) {
        const auto filter = static_cast<int>(random() % 5);
        filtered += static_cast<char>(filter);
        for (std::size_t at = pixel_bytes; at < row.size(); ++at) {
            row[at] = static_cast<int>(random() % levels);
            filtered += static_cast<char>(row[at] -
                                          predicted(filter, row[at - pixel_bytes], above[at], above[at - pixel_bytes]));
        }
    }
    return filtered;
}

/// The same file with a byte after its zlib stream, which only the library takes.
std::string for_the_library(const std::string& file) {
    return file.substr(0, file.size() - 12) + chunk("IDAT", "x") + chunk("IEND", "");
}

using PngFilters = Forgiven;

TEST_F(PngFilters, EveryColourTypeDepthAndFilterDecodesAsTheLibraryDoes) {
    struct Kind {
        char type;
        char depth;
        unsigned samples;
        std::string transparency;
    };
    std::mt19937 random{1};
    for (const Kind& kind : {Kind{0, 1, 1, "\0\1"s},
                             {0, 2, 1, "\0\2"s},
                             {0, 4, 1, "\0\3"s},
                             {0, 8, 1, "\0\4"s},
                             {2, 8, 3, "\0\1\0\1\0\1"s},
                             {3, 1, 1, "\x40"},
                             {3, 2, 1, "\x40\x50"},
                             {3, 4, 1, "\1\2\3"},
                             {3, 8, 1, "\1\2\3"},
                             {4, 8, 2, ""},
                             {6, 8, 4, ""}}) {
        for (int trial = 0; trial < 40; ++trial) {
            const PngHeader header{static_cast<unsigned>(1 + random() % 19), static_cast<unsigned>(1 + random() % 9),
                                   kind.depth, kind.type};
            std::string others;
            if (kind.type == 3) {
                std::string palette(std::size_t{3} << kind.depth, 0);
                for (char& level : palette) level = static_cast<char>(random());
                others = chunk("PLTE", palette);
            }
            if (trial % 2 == 0 && !kind.transparency.empty()) others += chunk("tRNS", kind.transparency);
            const std::size_t row_bytes = (header.width * kind.samples * kind.depth + 7) / 8;
            const std::string file =
                png_file(header, filtered_rows(row_bytes, header.height, kind.samples, random), others);
            ASSERT_EQ(clean(file), clean(for_the_library(file)))
                << int{kind.type} << ' ' << int{kind.depth} << ' ' << trial;
        }
    }
}

TEST_F(PngFilters, PixelsMayBeSplitOverChunksAnywhere) {
    const std::string file = png_file({2, 1, 8, 2}, "\1\1\2\3\1\1\1");
    const std::string stream = file.substr(41, file.size() - 41 - 16);
    for (std::size_t at = 1; at < stream.size(); ++at) {
        EXPECT_THAT(clean(file.substr(0, 33) + chunk("IDAT", stream.substr(0, at)) + chunk("IDAT", stream.substr(at)) +
                          chunk("IEND", ""))
                        .pixels,
                    ElementsAre(Color{1, 2, 3}, Color{2, 3, 4}));
    }
}

TEST_F(PngFilters, AFaultInThePixelsIsLeftToTheLibrary) {
    EXPECT_THAT(refusal(png_file({1, 1, 8, 0}, "\5\1")), HasSubstr("filter"));
    EXPECT_THAT(refusal(png_file({1, 2, 8, 0}, "\0\1"s)), HasSubstr("cut short"));
    const std::string past_palette = png_file({2, 1, 8, 3}, "\0\0\7"s, chunk("PLTE", "\xFF\0\0"s));
    EXPECT_EQ(clean(past_palette), clean(for_the_library(past_palette)));
}

}  // namespace
}  // namespace kitloft::test::pictures
