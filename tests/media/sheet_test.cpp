#include <limits>

#include <gmock/gmock.h>

#include <kitloft/media/audio.hpp>
#include <kitloft/media/sprite_sheet.hpp>

namespace kitloft {
namespace {

using testing::ElementsAre;

const SpriteSheet ten_frames{.frames = std::vector<SheetFrame>(10)};

/// The frames shown every 100 ms, until the tag finishes or `most` are shown.
std::vector<int> played(const SheetTag& tag, std::size_t most = 100) {
    std::vector<int> frames;
    for (double seconds = 0; frames.size() < most; seconds += 0.1) {
        const SheetPosition position = ten_frames.position_at(tag, seconds);
        if (position.finished) {
            EXPECT_EQ(position.frame, frames.back());
            EXPECT_NEAR(ten_frames.seconds(tag), seconds, 1e-9);
            break;
        }
        frames.push_back(position.frame);
    }
    return frames;
}

TEST(SpriteSheet, PlaysInAllFourDirections) {
    EXPECT_THAT(played({"", 3, 5, PlayDirection::forward}, 7), ElementsAre(3, 4, 5, 3, 4, 5, 3));
    EXPECT_THAT(played({"", 3, 5, PlayDirection::reverse}, 7), ElementsAre(5, 4, 3, 5, 4, 3, 5));
    EXPECT_THAT(played({"", 3, 5, PlayDirection::ping_pong}, 7), ElementsAre(3, 4, 5, 4, 3, 4, 5));
    EXPECT_THAT(played({"", 3, 5, PlayDirection::ping_pong_reverse}, 7), ElementsAre(5, 4, 3, 4, 5, 4, 3));
}

TEST(SpriteSheet, RepeatsCountPassesAndThenHoldTheLastFrame) {
    EXPECT_THAT(played({"", 3, 4, PlayDirection::forward, 2}), ElementsAre(3, 4, 3, 4));
    EXPECT_THAT(played({"", 3, 5, PlayDirection::reverse, 1}), ElementsAre(5, 4, 3));
    EXPECT_THAT(played({"", 3, 5, PlayDirection::ping_pong, 1}), ElementsAre(3, 4, 5));
    EXPECT_THAT(played({"", 3, 5, PlayDirection::ping_pong, 2}), ElementsAre(3, 4, 5, 4, 3));
    EXPECT_THAT(played({"", 3, 5, PlayDirection::ping_pong_reverse, 3}), ElementsAre(5, 4, 3, 4, 5, 4, 3));
    EXPECT_THAT(played({"", 3, 4, PlayDirection::ping_pong, 2}), ElementsAre(3, 4, 3));
    EXPECT_THAT(played({"", 7, 7, PlayDirection::ping_pong, 2}), ElementsAre(7, 7));
}

TEST(SpriteSheet, EachFrameLastsItsOwnDurationAndOneOfNoneIsSkipped) {
    const SpriteSheet sheet{.frames = {{.duration_ms = 50}, {.duration_ms = 0}, {.duration_ms = 200}}};
    const SheetTag all{.last = 2};
    EXPECT_EQ(sheet.position_at(all, 0.049).frame, 0);
    EXPECT_EQ(sheet.position_at(all, 0.05).frame, 2);
    EXPECT_EQ(sheet.position_at(all, 0.249).frame, 2);
    EXPECT_EQ(sheet.position_at(all, 86400.25).frame, 0);
    EXPECT_EQ(sheet.seconds(all), 0.25);
    EXPECT_EQ(sheet.position_at({"", 1, 1}, 5).frame, 1);
}

TEST(SpriteSheet, AnyTimeGivesAFrameOfTheTag) {
    const SheetTag tag{"", 2, 6, PlayDirection::ping_pong, std::numeric_limits<int>::max()};
    EXPECT_EQ(ten_frames.position_at(tag, -3).frame, 2);
    EXPECT_EQ(ten_frames.position_at(tag, std::numeric_limits<double>::quiet_NaN()).frame, 2);
    const SheetPosition end = ten_frames.position_at(tag, std::numeric_limits<double>::infinity());
    EXPECT_TRUE(end.finished);
    EXPECT_EQ(end.frame, 6);
}

TEST(SpriteSheetDeathTest, ATagOfAnotherSheetStopsTheProgramAndIsNamed) {
    EXPECT_DEATH(static_cast<void>(ten_frames.position_at({"run", 8, 10}, 0)), "\"run\" plays frames 8 to 10");
}

TEST(SpriteSheet, ASliceKeepsItsShapeUntilItsNextKey) {
    const SheetSlice slice{.keys = {{2, {1, 1, 4, 4}}, {5, {}}, {7, {2, 2, 4, 4}}}};
    EXPECT_EQ(slice.key_at(1), nullptr);
    EXPECT_EQ(slice.key_at(4), slice.keys.data());
    EXPECT_EQ(slice.key_at(6), nullptr);
    EXPECT_EQ(slice.key_at(9), &slice.keys[2]);
}

TEST(Color, WhiteTintsNothingAndHalvesMultiply) {
    EXPECT_EQ((Color{1, 2, 200, 77} * Color{}), (Color{1, 2, 200, 77}));
    EXPECT_EQ((Color{128, 0, 255, 128} * Color{128, 9, 40, 255}), (Color{64, 0, 40, 128}));
}

TEST(Image, BytesAreRgbaRowByRow) {
    Image image = Image::filled(3, 2);
    image.at(1, 1) = {1, 2, 3, 4};
    ASSERT_EQ(image.bytes().size(), 24U);
    EXPECT_THAT(image.bytes().subspan(15, 5),
                ElementsAre(std::byte{0}, std::byte{1}, std::byte{2}, std::byte{3}, std::byte{4}));
}

TEST(Image, ThePlaceholderIsOpaqueChequers) {
    const Image image = placeholder_image();
    EXPECT_EQ(image.at(0, 0), (Color{255, 0, 255, 255}));
    EXPECT_EQ(image.at(image.width - 1, 0), (Color{0, 0, 0, 255}));
}

TEST(AudioStream, OneWithNoSoundRefusesToOpen) {
    EXPECT_FALSE(AudioStream{}.open());
}

}  // namespace
}  // namespace kitloft
