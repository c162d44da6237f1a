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
