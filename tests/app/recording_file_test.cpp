#include <cstdlib>
#include <filesystem>

#include "replay_rig.hpp"
#include "support/recording_bytes.hpp"

namespace kitloft {
namespace {

using testing::HasSubstr;

/// The game of data/format-1.replay, which has every kind of entry. Neither may ever change.
std::unique_ptr<App> frozen_game(AppOptions options, std::string& trace) {
    const auto files = std::make_shared<MemorySource>();
    files->write("tick", "x");
    options.mounts = {files};
    options.arguments = {{"--level", "", "N", options.record.empty() ? "1" : "3"}};
    Result<std::unique_ptr<App>> made = App::create(std::move(options));
    if (!made) return trace = made.error().message, nullptr;
    App& app = **made;
    app.assets().add_loader<int>([](LoadContext&) { return 1; });
    std::ifstream{*app.data_folder() + "best"} >> trace;
    trace.append(" level ").append(*app.argument("--level")).append(" seed " + std::to_string(app.seed()));
    app.input().bind("jump", {Key::space});
    app.input().set_typing(true);
    app.world().spawn(Transform{});
    const Voice voice =
        app.audio().play(app.assets().insert("pop", AudioClip{.samples = std::vector<std::int16_t>(900)}));
    app.on_event([&trace](const SDL_Event& event) { return trace += " event " + std::to_string(event.type), false; });
    app.on_step([&app, &trace, voice, tick = app.assets().load<int>("tick")] {
        const Input& input = app.input();
        app.world().each([&](Transform& at) { at.position += input.mouse().logical * input.value("jump"); });
        trace += " |" + std::string{input.typed()} + (input.pressed("jump") ? "J" : "") + (tick.ready() ? "T" : "") +
                 (app.audio().playing(voice) ? "V" : "") + std::to_string(app.window().size().x);
    });
    app.on_digest([&trace](Digest& digest) { digest.add(trace); });
    return std::move(*made);
}

constexpr std::string_view frozen_trace =
    "900 level 3 seed 1234567890123 |TV100 event 768 |hiJT200 |T200 |T200 |T200 |T200";

class RecordingFile : public Replay {
protected:
    RecordingFile() { std::filesystem::copy_file(FROZEN_RECORDING, folder.path("run.replay")); }

    /// The trace of replaying these bytes, or the error of opening them.
    std::string replay(std::string_view bytes) {
        folder.write("run.replay", bytes);
        std::string trace;
        const auto app = frozen_game(to_replay(), trace);
        EXPECT_TRUE(!app || app->run()) << app->result().error().message;
        return trace;
    }
};

TEST_F(RecordingFile, OfFormat1StillReplays) {
    EXPECT_EQ(replay(read()), frozen_trace);
    EXPECT_EQ(logged, "");
}

TEST_F(RecordingFile, IsWrittenAsItAlwaysWas) {
    std::string frozen = read();
    frozen[16] = 2;  // With no touches, format 2 differs only in its number.
    folder.write("data/best", "900");
    std::string trace;
    AppOptions options = to_record();
    options.seed = 1234567890123;
    auto app = frozen_game(options, trace);
    app->frame(one_step);
    app->input().simulate_mouse({3, 4});
    app->input().simulate("jump", 0.75F);
    app->input().simulate_text("hi");
    app->frame(one_step / 2);
    app->handle_event(key_change(SDL_SCANCODE_UP, true));
    app->window().set_size({200, 120});
    app->frame(2.5 * one_step);
    app->step(2);
    app.reset();
    EXPECT_EQ(trace, frozen_trace);
    EXPECT_EQ(read(), frozen);
}

TEST_F(RecordingFile, WithAnyByteChangedIsRefused) {
    const std::string whole = read();
    for (std::size_t offset = 0; offset < whole.size(); ++offset) {
        std::string changed = whole;
        changed[offset] = static_cast<char>(changed[offset] ^ (1U << offset % 8));
        const char* const cause = offset < 16 ? "this is not a recording" : offset < 20 ? "has format" : "is corrupt";
        ASSERT_THAT(replay(changed), testing::AllOf(HasSubstr("run.replay: "), HasSubstr(cause))) << offset;
    }
}

TEST_F(RecordingFile, CutAnywhereReplaysAsFarAsItGoesAndSaysSo) {
    const std::string whole = read();
    std::string longest;
    for (std::size_t kept = 16; kept < whole.size(); kept += 5) {
        logged.clear();
        const std::string trace = replay(whole.substr(0, kept));
        if (trace.find("cut short before its start") != std::string::npos && longest.empty()) continue;
        EXPECT_THAT(logged, HasSubstr("the recording is cut short in step")) << kept;
        // The saves are in the second chunk.
        if (longest.empty() && !trace.starts_with("900")) continue;
        EXPECT_TRUE(frozen_trace.starts_with(trace) && trace.starts_with(longest)) << kept;
        longest = trace;
    }
    EXPECT_EQ(longest, frozen_trace);
    EXPECT_EQ(replay(whole + std::string(100, '\0')), frozen_trace);
}

class PowerCut : public Replay {
protected:
    static constexpr std::uint64_t recorded_steps = 400;

    PowerCut() {
        const auto app = make_app(to_record());
        for (std::uint64_t step = 0; step < recorded_steps; ++step) {
            app->input().simulate_mouse({step, 1});
            app->frame(one_step);
        }
    }

    /// How many steps these bytes replay, or 0 if they are refused.
    std::uint64_t steps_of(std::string_view bytes) {
        folder.write("run.replay", bytes);
        logged.clear();
        const Result<std::unique_ptr<App>> app = App::create(to_replay());
        if (!app) return 0;
        EXPECT_TRUE((*app)->run());
        EXPECT_THAT(logged, HasSubstr("the recording is cut short in step"));
        return (*app)->steps();
    }
};

TEST_F(PowerCut, ThatLeavesZerosToTheEndReplaysAsFarAsAFileCutThere) {
    const std::string whole = read();
    ASSERT_GT(whole.size(), 3 * 4096U);
    std::vector<std::size_t> cuts{4096, 8192, 12288};
    // Every place in a chunk, its header too.
    for (std::size_t kept = 500; kept < 580; ++kept) cuts.push_back(kept);
    for (const std::size_t kept : cuts) {
        const std::uint64_t when_cut = steps_of(whole.substr(0, kept));
        ASSERT_GT(when_cut, 0U);
        const std::uint64_t when_zeroed = steps_of(whole.substr(0, kept) + std::string(whole.size() - kept, '\0'));
        // The rest of the chunk may have been zeros anyway.
        EXPECT_THAT(when_zeroed, testing::AnyOf(when_cut, when_cut + 1)) << kept;
    }
}

TEST_F(PowerCut, ThatLosesABlockAndKeepsLaterOnesReplaysUpToThatBlock) {
    const std::string whole = read();
    const std::uint64_t when_cut = steps_of(whole.substr(0, 4096));
    EXPECT_THAT(steps_of(std::string{whole}.replace(4096, 4096, 4096, '\0')), testing::AnyOf(when_cut, when_cut + 1));
}

TEST_F(PowerCut, ThatLeavesABlockAsAnEarlierWriteLeftItReplaysUpToThere) {
    const std::string whole = read();
    // Each write is a chunk: 9 bytes, the first of which is its length here, and then its entries.
    for (std::size_t chunk = 20; chunk < 4096; chunk += 9 + static_cast<unsigned char>(whole[chunk])) {
        if (chunk < 3700) continue;
        const std::uint64_t when_cut = steps_of(whole.substr(0, chunk));
        ASSERT_GT(when_cut, 0U);
        EXPECT_EQ(steps_of(std::string{whole}.replace(chunk, 4096 - chunk, 4096 - chunk, '\0')), when_cut) << chunk;
    }
}

TEST_F(PowerCut, DoesNotExcuseDamageBeforeIt) {
    std::string damaged = read().substr(0, 4096) + std::string(4096, '\0');
    damaged[1000] = static_cast<char>(~damaged[1000]);
    EXPECT_EQ(steps_of(damaged), 0U);
}

TEST_F(RecordingFile, IsNeverReplacedByTheScreenshotOfItsOwnRun) {
    const std::string whole = read();
    for (AppOptions options : {to_replay(), to_record()}) {
        options.screenshot = folder.text_path("./run.replay");
        const Result<std::unique_ptr<App>> app = App::create(options);
        ASSERT_FALSE(app);
        EXPECT_EQ(app.error().code, ErrorCode::bad_usage);
        EXPECT_EQ(read(), whole);
    }
}

TEST_F(RecordingFile, IsNotReplacedByAScreenshotThatIsNamedLaterOrByAHardLink) {
    std::filesystem::create_hard_link(folder.path("run.replay"), folder.path("link.png"));
    const std::string whole = read();
    for (const char* const name : {"run.replay", "link.png"}) {
        std::string trace;
        const auto app = frozen_game(to_replay(), trace);
        ASSERT_TRUE(app);
        app->set_screenshot(folder.text_path(name));
        const Result<void> ran = app->run();
        ASSERT_FALSE(ran);
        EXPECT_THAT(ran.error().message, HasSubstr("would replace the recording"));
        EXPECT_EQ(read(), whole);
    }
}

TEST_F(RecordingFile, OfANewerFormatOrAnotherStepRateIsRefusedByName) {
    AppOptions faster = to_replay();
    faster.steps_per_second = 120;
    EXPECT_THAT(App::create(faster).error().message,
                HasSubstr("recorded at 60 steps a second, and this game runs 120"));
    std::string newer = read();
    newer[16] = 3;
    EXPECT_THAT(replay(newer), HasSubstr("this recording has format 3, and this build reads up to format 2"));
    EXPECT_EQ(App::create(to_replay()).error().code, ErrorCode::unsupported);
}

TEST_F(RecordingFile, WhoseEntriesMakeNoSenseIsRefusedThoughItsChecksumHolds) {
    using namespace std::string_literals;
    const std::string start = "\x01\x07Kitloft\x05\x3c\x00\x00\x00"s;
    EXPECT_EQ(replay(support::recording_of(start + "\x18\x04"
                                                   "best\x02"
                                                   "42\x07\x00"s)),
              "42 level 1 seed 5");
    for (const std::string& rest : {"\x18\x07../best\x00"s,                   // A save outside the data folder.
                                    "\x18\x05/best\x00"s,                     //
                                    "\x04\x11\x9e\x06\x00\x00\x00\x00\x00"s,  // A control past the last.
                                    "\x02\x04\x00\x10\x00\x00"s,              // An event that holds a pointer.
                                    "\x06\x00\x00\xc0\x7f"s,                  // A fraction that is not a number.
                                    "\x12\xff\xff\xff\xff\x0f"s,              // A name longer than the file.
                                    "\x19"s, "\x08"s, "\x00"s, "\x07\x00\x04"s, start}) {
        EXPECT_THAT(replay(support::recording_of(start + rest)), HasSubstr("has an entry that makes no sense"));
    }
}

TEST_F(Replay, ThatCannotBeWrittenOrFoundIsAnErrorAtTheStart) {
    EXPECT_EQ(App::create(to_replay()).error().code, ErrorCode::not_found);
    file = folder.text_path("no/such/folder");
    EXPECT_THAT(App::create(to_record()).error().message, HasSubstr("no/such/folder: cannot write the recording"));
    AppOptions both = to_record();
    both.replay = file;
    EXPECT_EQ(App::create(both).error().code, ErrorCode::bad_usage);
}

using ReplayDeathTest = Replay;

// On Windows the dying process starts afresh, and so would record in another folder.
#ifndef _WIN32
TEST_F(ReplayDeathTest, OfAGameThatCrashedReachesTheCrash) {
    GTEST_FLAG_SET(death_test_style, "fast");
    const auto play = [](const AppOptions& options, bool in_drawing, const std::function<void()>& crash) {
        const auto app = make_app(options);
        const auto check = [&] {
            if (app->input().pressed(Key::x)) crash();
        };
        in_drawing ? app->on_draw([&](DrawList&) { check(); }) : app->on_step(check);
        do {
            if (app->recording() && app->steps() == 20) app->input().simulate_tap(Key::x);
        } while (app->frame(one_step));
        return app->steps();
    };
    for (const bool in_drawing : {false, true}) {
        EXPECT_EXIT(play(to_record(), in_drawing, [] { std::_Exit(3); }), testing::ExitedWithCode(3), "");
        int crashes = 0;
        EXPECT_EQ(play(to_replay(), in_drawing, [&] { ++crashes; }), 21U);
        EXPECT_EQ(crashes, 1);
    }
}
#endif

}  // namespace
}  // namespace kitloft
