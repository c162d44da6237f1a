#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <kitloft/media.hpp>

#include "sound/module_files.hpp"

namespace kitloft::test::modules {
namespace {

using Pcm = std::vector<std::int16_t>;

struct Tracker : testing::Test, Files {
    std::string refusal(const std::string& file) {
        std::string message = error<AudioStream>("a.mod", file).message;
        EXPECT_EQ(error<AudioClip>("a.mod", file).message, message);
        return message;
    }
};

Pcm read_frames(AudioDecoder& decoder, std::size_t frames) {
    Pcm samples(2 * frames);
    samples.resize(2 * decoder.read(samples));
    return samples;
}

int peak(std::span<const std::int16_t> samples) {
    int most = 0;
    for (const std::int16_t sample : samples) most = std::max(most, std::abs(sample));
    return most;
}

TEST_F(Tracker, EachFormatPlaysAlikeAsAClipAndAsAStream) {
    struct Song {
        std::string name;
        std::string file;
        std::size_t rows;
    };
    for (const Song& song : {Song{"a.mod", mod_file(false), 6},
                             {"a.xm", xm_file(0), 12},
                             {"a.s3m", s3m_file(), 64},
                             {"a.it", it_file(), 8},
                             {"a.mptm", it_file(), 8},
                             {"a.ogg", xm_file(0), 12}}) {
        const Handle<AudioClip> clip = load<AudioClip>(song.name, song.file);
        const Handle<AudioStream> stream = load<AudioStream>(song.name, song.file);
        ASSERT_TRUE(clip.ready() && stream.ready());
        EXPECT_EQ(stream->sample_rate, 48000);
        EXPECT_EQ(stream->channels, 2);
        EXPECT_EQ(stream->frames, song.rows * row_frames) << song.name;
        EXPECT_EQ(stream->loop_start_frame, 0U);
        EXPECT_GT(peak(clip->samples), 500) << song.name;
        EXPECT_TRUE(read_frames(**stream->open(), stream->frames + 99) == clip->samples) << song.name;
    }
    EXPECT_GT(peak(load<AudioClip>("old.mod", mod_file(false, 15))->samples), 500);
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Tracker, ItLoopsFromItsRestartPositionOrItsLastJump) {
    EXPECT_EQ(load<AudioStream>("a.xm", xm_file(2))->loop_start_frame, 8 * row_frames);
    EXPECT_EQ(load<AudioStream>("a.mod", mod_file(true))->loop_start_frame, 2 * row_frames);
    const Handle<AudioClip> clip = load<AudioClip>("a.xm", xm_file(1));
    EXPECT_EQ(clip->loop_start_frame, 4 * row_frames);
    EXPECT_EQ(clip->loop_end_frame, 0U);
}

/// Its second pattern, which it jumps back to, has the note in its last row and `effect` in that row's second channel.
std::string mod_with_late_note(const std::string& effect) {
    constexpr std::size_t pattern = 1084 + 1024;
    std::string file = mod_file(true);
    file.replace(pattern + 56, 4, file.substr(pattern, 4));
    return file.replace(pattern, 4, zeros(4)).replace(pattern + 52, 4, zeros(2) + effect);
}

TEST_F(Tracker, NotesRingOnOverItsLoopButNotOverASeek) {
    const AudioStream stream = *load<AudioStream>("a.mod", mod_with_late_note(zeros(2)));
    const std::unique_ptr<AudioDecoder> decoder = std::move(*stream.open());
    const Pcm whole = read_frames(*decoder, stream.frames);
    for (int pass = 0; pass < 3; ++pass) {
        ASSERT_TRUE(decoder->loop_to(stream.loop_start_frame));
        const Pcm again = read_frames(*decoder, stream.frames);
        ASSERT_EQ(again.size(), 2 * (stream.frames - stream.loop_start_frame));
        for (std::size_t at = 0; at < again.size(); at += 256) ASSERT_GT(peak(std::span{again}.subspan(at, 256)), 500);
    }
    ASSERT_TRUE(decoder->loop_to(stream.loop_start_frame));
    ASSERT_TRUE(decoder->seek(stream.loop_start_frame));
    read_frames(*decoder, row_frames);
    EXPECT_LT(peak(read_frames(*decoder, row_frames)), 50);
    ASSERT_TRUE(decoder->seek(0));
    EXPECT_TRUE(read_frames(*decoder, stream.frames + 1) == whole);
}

TEST_F(Tracker, AnEndingThatSlowsDownNeitherSlowsItsLoopNorClicks) {
    const AudioStream stream = *load<AudioStream>("a.mod", mod_with_late_note("\x0F\x0C"));
    const std::unique_ptr<AudioDecoder> decoder = std::move(*stream.open());
    const Pcm whole = read_frames(*decoder, stream.frames);
    ASSERT_TRUE(decoder->loop_to(stream.loop_start_frame));
    const int last_left = whole[whole.size() - 2];
    ASSERT_GT(std::abs(last_left), 500);
    EXPECT_NEAR(read_frames(*decoder, 2 * row_frames).front(), last_left, 50);
    EXPECT_LT(peak(read_frames(*decoder, row_frames)), 50);
    EXPECT_GT(peak(read_frames(*decoder, row_frames)), 500);
}

TEST_F(Tracker, AModMayKeepItsPatternsAsTracks) {
    for (const std::string& tag : {std::string{"IT10"}, padded("MTN", 4)}) {
        const std::string file = mod_file(false).substr(0, 950) + padded({1, 2, 1}, 514) + tag + zeros(256) +
                                 padded({1, '\xAC', 0x10, 0}, 256) + square_wave();
        const Handle<AudioClip> clip = load<AudioClip>("tracks.mod", file);
        EXPECT_EQ(clip->frames(), 64 * row_frames);
        EXPECT_GT(peak(clip->samples), 500);
        EXPECT_THAT(refusal(file.substr(0, file.size() - 65)), HasSubstr("cut short"));
    }
}

TEST_F(Tracker, ZerosInThePlaceOfItsHeadersAreRefusedButSilentSamplesAreNot) {
    const std::string whole = xm_file(0);
    const std::size_t instrument = whole.size() - wave_bytes - 40 - 263;
    std::string longer = whole.substr(0, instrument + 263) + padded(long_word(9000), 40) + padded("x", 9000);
    EXPECT_TRUE(load<AudioStream>("a.xm", longer).ready());
    EXPECT_THAT(refusal(padded(mod_file(false).replace(953, 1, "\7").substr(0, 1200), 20000)), HasSubstr("zeros"));
}

TEST_F(Tracker, SeekingLandsOnItsFrameWithItsNotesSounding) {
    const AudioStream stream = *load<AudioStream>("a.mod", mod_file(true));
    assets.free_unused();
    const std::unique_ptr<AudioDecoder> decoder = std::move(*stream.open());
    const Pcm whole = read_frames(*decoder, stream.frames);
    EXPECT_THAT(read_frames(*decoder, 1), IsEmpty());

    ASSERT_TRUE(decoder->seek(stream.loop_start_frame - 100));
    EXPECT_EQ(peak(read_frames(*decoder, 100)), 0);
    EXPECT_GT(peak(read_frames(*decoder, 100)), 500);
    for (const std::size_t frame : {stream.frames - 1000, stream.loop_start_frame, 3 * row_frames + 7}) {
        ASSERT_TRUE(decoder->seek(frame));
        const Pcm rest = read_frames(*decoder, stream.frames);
        ASSERT_EQ(rest.size(), 2 * (stream.frames - frame));
        EXPECT_NEAR(peak(std::span{rest}.first(1000)), peak(whole), 500);
        EXPECT_NEAR(peak(std::span{rest}.last(1000)), peak(whole), 500);
    }
    EXPECT_FALSE(decoder->seek(stream.frames + 1));
    ASSERT_TRUE(decoder->seek(0));
    EXPECT_TRUE(read_frames(*decoder, stream.frames) == whole);
}

TEST_F(Tracker, AFileCutShortIsRefusedQuietlyUnlessItLacksOnlyAFewBytes) {
    testing::internal::CaptureStderr();
    for (const std::string& whole : {mod_file(true), xm_file(0), s3m_file(), it_file()}) {
        for (std::size_t kept = 0; kept + 64 < whole.size(); kept += 3) {
            EXPECT_THAT(refusal(whole.substr(0, kept)), StartsWith("a.mod: ")) << kept;
        }
        EXPECT_THAT(refusal(whole.substr(0, whole.size() - 65)), HasSubstr("cut short"));
        warnings.clear();
        load<AudioStream>("a.mod", whole.substr(0, whole.size() - 2));
        EXPECT_THAT(warnings, ElementsAre(HasSubstr("its last 2 bytes are missing")));
    }
    EXPECT_THAT(refusal(it_file().replace(34, 2, word(300)) + zeros(9999)), StartsWith("a.mod: "));
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST_F(Tracker, AnXmMayLackInstrumentsThatItNeverPlays) {
    EXPECT_EQ(load<AudioStream>("a.xm", xm_file(0).replace(72, 2, word(30)))->frames, 12 * row_frames);
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Tracker, AFileThatOnlyHasTheExtensionIsToldSo) {
    std::string go_mod = "module example.org/game\n\ngo 1.21\n";
    while (go_mod.size() < 2000) go_mod += "require example.org/library v1.2.3\n";
    EXPECT_THAT(refusal(go_mod), HasSubstr("this is not tracker music"));
    EXPECT_THAT(refusal(zeros(5000)), HasSubstr("this is not tracker music"));
}

TEST_F(Tracker, WhatItUnpacksToIsLimitedBeforeItIsOpened) {
    EXPECT_THAT(refusal(it_file(1024, 1000)), HasSubstr("far more than a file of its size holds"));
    EXPECT_EQ(Files{{.decoded_audio_bytes = 1000}}.error<AudioStream>("a.it", it_file()).code, ErrorCode::over_limit);
    Files small{{.decoded_audio_bytes = 100000}};
    EXPECT_THAT(small.error<AudioClip>("a.it", it_file()).message, HasSubstr("as an AudioStream would not"));
    const Handle<AudioStream> stream = small.load<AudioStream>("a.it", it_file());
    EXPECT_EQ(small.assets.stats().resident_bytes, it_file().size());
}

}  // namespace
}  // namespace kitloft::test::modules
