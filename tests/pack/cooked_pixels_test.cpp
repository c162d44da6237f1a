#include <random>

#include <kitloft/assets/detail/cooked_pixels.hpp>

#include "formats/cooked/cooked.hpp"
#include "pack/names.hpp"
#include "pack/unpack_pixels.hpp"
#include "pack/zips.hpp"

namespace kitloft::test {
namespace {

using detail::ChannelOrder;

/// Runs of up to `longest_run` pixels, of so many colours.
Image runs_of_color(int width, int height, unsigned longest_run, unsigned colors, std::mt19937& random) {
    Image image = Image::filled(width, height);
    Color color;
    for (unsigned left = 0; Color & pixel : image.pixels) {
        if (left == 0) {
            left = 1 + static_cast<unsigned>(random() % longest_run);
            color = std::bit_cast<Color>(static_cast<std::uint32_t>(random() % colors * 0x9E3779B1U));
        }
        --left;
        pixel = color;
    }
    return image;
}

std::string plain_pixels(const std::vector<std::byte>& cooked, ChannelOrder order) {
    return text_of((*detail::unpack_pixels(cooked, order, UINT64_MAX))->bytes()).substr(sizeof(detail::PixelsHeader));
}

TEST(CookedPixels, ComeBackExactlyWhateverTheirRunsAndNumber) {
    std::mt19937 random{1};
    for (const auto& [width, height] : {std::pair{1, 1}, {63, 1}, {64, 1}, {65, 1}, {71, 9}, {256, 256}, {257, 256}}) {
        for (const unsigned longest_run : {1U, 3U, 200U, 100'000U}) {
            for (const unsigned colors : {2U, UINT32_MAX}) {
                Image image = runs_of_color(width, height, longest_run, colors, random);
                const std::vector<std::byte> cooked = detail::cook_image(image, 4);
                EXPECT_TRUE(*detail::read_cooked_image(cooked, {}) == image);
                EXPECT_TRUE(plain_pixels(cooked, ChannelOrder::rgba) == text_of(image.bytes()));
                for (Color& pixel : image.pixels) std::swap(pixel.r, pixel.b);
                EXPECT_TRUE(plain_pixels(cooked, ChannelOrder::bgra) == text_of(image.bytes()));
            }
        }
    }
}

TEST(CookedPixels, FlatColourAndRepeatedTilesStaySmall) {
    std::mt19937 random{1};
    const Image tile = runs_of_color(16, 16, 2, UINT32_MAX, random);
    Image image = Image::filled(512, 512);
    EXPECT_LT(detail::cook_image(image).size(), 400U);
    for (int y = 0; y < 512; ++y) {
        for (int x = 0; x < 512; ++x) image.at(x, y) = tile.at(x % 16, y % 16);
    }
    EXPECT_LT(detail::cook_image(image).size(), image.bytes().size() / 50);
}

TEST(CookedPixels, EveryChangedByteIsRefused) {
    std::mt19937 random{1};
    const std::vector<std::byte> whole = detail::cook_image(runs_of_color(20, 9, 3, 100, random), 4);
    for (std::size_t at = 0; at < whole.size(); ++at) {
        std::vector<std::byte> changed = whole;
        changed[at] ^= std::byte{4};
        EXPECT_FALSE(detail::read_cooked_image(changed, {})) << at;
        const auto plain = detail::unpack_pixels(changed, ChannelOrder::rgba, UINT64_MAX);
        EXPECT_TRUE(!plain || !*plain) << at;
    }
}

TEST(CookedPixels, ASizeThatTheFileCannotHoldIsRefusedBeforeMemoryIsTaken) {
    const std::vector<std::byte> cooked = detail::cook_pixels({16'000, 16'000, 4}, Image::filled(8, 8).pixels);
    EXPECT_THAT(detail::read_cooked_image(cooked, {}).error().message, testing::HasSubstr("cut short"));
    EXPECT_THAT(detail::unpack_pixels(cooked, ChannelOrder::rgba, UINT64_MAX).error().message,
                testing::HasSubstr("cut short"));
}

TEST(CookedPixels, AdaptersAreLeftTheOriginalIfItIsAmbiguousOverTheLimitOrOfFormatOne) {
    const Image image = Image::filled(8, 8);
    EXPECT_TRUE(*detail::unpack_pixels(detail::cook_image(image, 3), ChannelOrder::rgba, 256));
    EXPECT_FALSE(*detail::unpack_pixels(detail::cook_image(image, 3), ChannelOrder::rgba, 255));
    EXPECT_FALSE(*detail::unpack_pixels(detail::cook_image(image, 0), ChannelOrder::rgba, 256));
    const std::shared_ptr<Source> old = *zip_source(KITLOFT_SOURCE_DIR "/tests/pack/format1.zip");
    EXPECT_TRUE(*old->read_cooked("flag.PNG", "image", UINT64_MAX));
    EXPECT_FALSE(*old->read_cooked("flag.PNG", detail::rgba_pixels_kind, UINT64_MAX));
}

TEST(CookedPixels, AnAdapterGetsAWarningAndTheOriginalIfTheyAreDamaged) {
    const support::TempFolder folder;
    std::string cooked = text_of(detail::cook_image(Image::filled(2, 1, {'r', 'g', 'b', 'a'}), 4));
    const std::string name =
        detail::cooked_name("a", detail::add_to_crc(0, std::as_bytes(std::span{"png", 3})), 3, "image");
    for (const bool damaged : {false, true}) {
        if (damaged) cooked.back() = 'x';
        folder.write("game.zip", zip_of({{"a", "png"}, {name, cooked}}));
        Game game;
        game.mount(folder.text_path("game.zip"));
        game.assets.add_loader<std::string>(
            [](LoadContext& in) {
                return detail::from_pixels_or_original(
                    in,
                    [](const detail::CookedPixels& from) {
                        return Result<std::string>{text_of({from.pixels, from.size_bytes})};
                    },
                    [](const AssetFile& from) { return Result<std::string>{text_of(from.bytes())}; });
            },
            detail::with_cooked_pixels(detail::bgra_pixels_kind));
        EXPECT_EQ(game.text("a"), damaged ? "png" : "bgrabgra");
        EXPECT_EQ(game.warnings.size(), damaged ? 1U : 0U);
    }
}

}  // namespace
}  // namespace kitloft::test
