#include <limits>

#include <SDL.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <kitloft/draw_gl/custom_drawing.hpp>
#include <kitloft/formats/png.hpp>

#include "make_app.hpp"
#include "support/scoped_variable.hpp"
#include "support/temp_folder.hpp"

namespace kitloft {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Sprite block(Color color) {
    return {.size = {4, 4}, .origin = {0, 0}, .tint = color};
}

void move_right(Query<Transform, With<Sprite>> sprites) {
    sprites.each([](Transform& at) { at.position.x += 8; });
}

SDL_Event key_event(SDL_Scancode code) {
    SDL_Event event{};
    event.key.type = SDL_KEYDOWN;
    event.key.state = SDL_PRESSED;
    event.key.keysym.scancode = code;
    return event;
}

TEST(Loop, ASecondIsSixtyStepsAtAnyFrameRate) {
    for (const int frames : {24, 60, 144}) {
        const auto app = make_app();
        for (int frame = 0; frame < frames; ++frame) app->frame(1.0 / frames);
        EXPECT_EQ(app->steps(), 60) << frames;
        EXPECT_EQ(app->frames(), frames);
    }
}

TEST(Loop, AStallIsNotCaughtUpAndNonsenseTimesAreNone) {
    const auto app = make_app();
    app->frame(std::numeric_limits<double>::infinity());
    EXPECT_EQ(app->steps(), 6);
    app->frame(-1);
    app->frame(std::numeric_limits<double>::quiet_NaN());
    app->frame(one_step);
    EXPECT_EQ(app->steps(), 7);
}

TEST(Loop, SpeedChangesTheNumberOfStepsAndZeroStillAllowsSingleOnes) {
    const auto app = make_app();
    app->set_speed(0.5);
    for (int frame = 0; frame < 10; ++frame) app->frame(one_step);
    EXPECT_EQ(app->steps(), 5);
    app->set_speed(0);
    app->frame(0.1);
    app->step();
    EXPECT_EQ(app->steps(), 6);
}

TEST(Loop, APressIsSeenOnceWhetherAFrameRunsNoStepsOrSeveral) {
    const auto app = make_app();
    app->input().bind("jump", {Key::space});
    std::vector<std::uint64_t> pressed_in;
    app->schedule().add("watch", [&](Resource<const Input> input, Resource<const Time> time) {
        if (input->pressed("jump")) pressed_in.push_back(time->steps);
    });
    app->frame(one_step);
    app->input().simulate_tap(Key::space);
    app->frame(one_step / 4);
    app->frame(one_step * 4);
    EXPECT_THAT(pressed_in, ElementsAre(1));
}

TEST(Loop, SystemsReachTheAppsPartsOnWorkersAndAfterARestore) {
    AppOptions options = small_options();
    options.system_workers = 2;
    const auto app = make_app(options);
    const Handle<AudioClip> clip = app->assets().insert("tick", AudioClip{.samples = std::vector<std::int16_t>(9000)});
    app->schedule().add(
        "tick", [](Resource<Assets> assets, Resource<Audio> audio) { audio->play(assets->load<AudioClip>("tick")); });
    app->schedule().add("move", move_right);
    app->schedule().add("end",
                        [](Resource<App> game, Resource<const Time> time) {
                            if (time->steps == 2) game->quit();
                        },
                        {.alone = true});
    const Result<Snapshot> snapshot = app->world().snapshot();
    app->step();
    app->world().restore(*snapshot);
    EXPECT_FALSE(app->step(10));
    EXPECT_EQ(app->audio().stats().voices_started, 3);
    EXPECT_TRUE(app->result());
}

TEST(Loop, TheMouseIsKnownInWindowLogicalAndWorldUnits) {
    const auto app = make_app();
    app->world().spawn(Transform{{100, 50}}, Camera{.zoom = 2});
    app->step();
    SDL_Event motion{};
    motion.motion = {SDL_MOUSEMOTION, 0, 0, 0, 0, 70, 20, 3, -1};
    app->handle_event(motion);
    app->step();
    const Mouse& mouse = app->input().mouse();
    EXPECT_EQ(mouse.window, glm::vec2(70, 20));
    EXPECT_EQ(mouse.logical, glm::vec2(30, 5));
    EXPECT_EQ(mouse.world, glm::vec2(105, 47.5F));
    EXPECT_EQ(mouse.motion, glm::vec2(3, -1));

    app->input().simulate_mouse({20, 10});
    app->window().set_size({400, 200});
    app->step();
    EXPECT_EQ(mouse.window, glm::vec2(200, 100));
    EXPECT_EQ(mouse.world, glm::vec2(100, 50));
}

TEST(Loop, AHookCanTakeEventsEvenTheRequestToQuit) {
    const auto app = make_app();
    bool takes = true;
    app->on_event([&](const SDL_Event&) { return takes; });
    const auto send = [&] {
        app->handle_event(key_event(SDL_SCANCODE_F11));
        app->step();
        app->handle_event({.type = SDL_QUIT});
    };
    send();
    EXPECT_FALSE(app->input().held(Key::f11) || app->window().fullscreen());
    EXPECT_TRUE(app->frame());
    takes = false;
    send();
    EXPECT_TRUE(app->input().held(Key::f11) && app->window().fullscreen());
    EXPECT_FALSE(app->frame());
}

TEST(Loop, AHookMayAddHooksAndAnExceptionLeavesTheAppUsable) {
    const auto app = make_app();
    int later = 0;
    app->on_step([&] {
        if (app->steps() > 0 || later < 0) return;
        for (int count = 0; count < 100; ++count) app->on_step([&] { ++later; });
        later = -1;
        throw std::runtime_error{"once"};
    });
    EXPECT_THROW(app->frame(one_step), std::runtime_error);
    EXPECT_TRUE(app->frame(one_step));
    EXPECT_EQ(later, 99);
}

TEST(Loop, CreationFailuresAreReturned) {
    AppOptions options = small_options();
    options.mounts = {"no such folder"};
    EXPECT_THAT(App::create(options).error().message, HasSubstr("no such folder"));
    EXPECT_THAT(App::create({.steps_per_second = 0}).error().message, HasSubstr("steps_per_second"));
    EXPECT_THAT(App::create({.logical_size = {320, 0}}).error().message, HasSubstr("logical_size"));
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "no such driver", SDL_HINT_OVERRIDE);
    const auto without_driver = App::create();
    SDL_Quit();
    EXPECT_EQ(without_driver.error().code, ErrorCode::device);
}

TEST(Loop, TheWindowFitsAWholeMultipleOfTheLogicalSizeOrIsTheLogicalSize) {
    EXPECT_EQ(make_app({.display = Display::none, .logical_size = {384, 216}})->window().size(), glm::ivec2(1152, 648));
    const auto app = make_app({.display = Display::none});
    app->window().set_size({333, 222});
    EXPECT_EQ(app->canvas().size(), glm::vec2(333, 222));
}

TEST(LoopDeathTest, RunningTheAppFromInsideAStepStops) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto app = make_app();
    app->on_step([&] { app->step(); });
    EXPECT_DEATH(app->step(), "inside a frame or step");
}

TEST(Picture, IsDrawnBetweenTheLastTwoStepsInsideBlackBars) {
    const auto app = make_app(small_options(Display::hidden));
    EXPECT_FALSE(app->has_display());
    app->world().spawn(block(red));
    app->schedule().add("move", move_right);
    app->on_draw([](DrawList& list) { list.fill_rect({38, 18, 50, 50}, {.color = green}); });
    app->frame(one_step * 2.5);
    const Image picture = *app->screenshot();
    ASSERT_EQ(picture.width, 100);
    // Half way from 8 to 16 is 12 units, which is pixel 34.
    EXPECT_EQ(picture.at(33, 10), blue);
    EXPECT_EQ(picture.at(34, 10), red);
    EXPECT_EQ(picture.at(34, 9), black);
    EXPECT_EQ(picture.at(89, 49), green);
    EXPECT_EQ(picture.at(90, 49), black);
}

TEST(Picture, AMissingFileIsOneErrorAndAPlaceholderUntilItIsSaved) {
    const support::TempFolder folder;
    std::vector<std::string> logged;
    AppOptions options = small_options(Display::hidden);
    options.mounts = {folder.text_path()};
    options.repeatable = true;
    options.log.sink = [&](LogLevel, std::string_view text) { logged.emplace_back(text); };
    const auto app = make_app(options);
    app->world().spawn(Sprite{.image = app->assets().load<Image>("hero.png"), .size = {8, 8}, .origin = {0, 0}});
    for (int frame = 0; frame < 5; ++frame) app->frame();
    EXPECT_THAT(logged, ElementsAre(HasSubstr("hero.png")));
    EXPECT_EQ(app->screenshot()->at(10, 10), placeholder_image().at(0, 0));

    ASSERT_TRUE(save_png(Image::filled(2, 2, green), folder.text_path("hero.png")));
    app->assets().reload_changed();
    app->frame();
    EXPECT_EQ(app->screenshot()->at(10, 10), green);
    EXPECT_TRUE(AppOptions{}.assets.hot_reload);
}

TEST(Picture, AnEffectCoversTheLogicalAreaAtAnySize) {
    const auto app = make_app(small_options(Display::hidden));
    const auto files = std::make_shared<MemorySource>();
    files->write("mirror.glsl", "vec4 effect(vec2 uv) { return source(vec2(1.0 - uv.x, uv.y)); }");
    app->assets().mount(std::shared_ptr<Source>{files});
    app->world().spawn(block(red));
    app->set_effect(gl::make_effect(app->assets().load_now<gl::EffectCode>("mirror.glsl")));
    const Image picture = *app->screenshot();
    EXPECT_EQ(picture.at(10, 10), blue);
    EXPECT_EQ(picture.at(89, 10), red);
    EXPECT_EQ(picture.at(90, 10), black);
    app->window().set_size({160, 80});
    EXPECT_EQ(app->screenshot()->at(159, 0), red);
    app->set_effect({});
    EXPECT_EQ(app->screenshot()->at(0, 0), red);
}

int run_with(std::vector<const char*> words, const std::function<void(App&)>& set_up = {},
             AppOptions options = small_options()) {
    words.insert(words.begin(), "bin/game");
    return run_app(static_cast<int>(words.size()), words.data(), std::move(options), set_up);
}

TEST(CommandLine, FramesAndScreenshotGiveTheLastStepWithLoadsWaitedFor) {
    const support::TempFolder folder;
    ASSERT_TRUE(save_png(Image::filled(4, 4, red), folder.text_path("red.png")));
    AppOptions options = small_options(Display::hidden);
    options.mounts = {folder.text_path()};
    options.assets.workers = 2;
    const std::string file = folder.text_path("bild ü.png");
    const auto set_up = [](App& app) {
        app.schedule().add("spawn", [](World& world, Resource<Assets> assets, Resource<const Time> time) {
            if (time->steps == 2) world.spawn(Sprite{.image = assets->load<Image>("red.png"), .origin = {0, 0}});
        });
        app.schedule().add("move", move_right);
    };
    ASSERT_EQ(run_with({"--frames=3", "--screenshot", file.c_str()}, set_up, options), 0);

    options.display = Display::none;
    const auto reader = make_app(options);
    const Handle<Image> picture = reader->assets().load_now<Image>("bild ü.png");
    ASSERT_TRUE(picture.ready());
    EXPECT_EQ(picture->at(25, 10), blue);
    EXPECT_EQ(picture->at(26, 10), red);
}

TEST(Files, SourcesAndFoldersMountInOrderAndOneThatFailedIsTheError) {
    const support::TempFolder mod;
    mod.write("b", "mod");
    const auto pack = std::make_shared<MemorySource>();
    pack->write("a", "pack");
    pack->write("b", "pack");
    AppOptions options = small_options();
    options.mounts = {pack, mod.text_path()};
    const auto app = make_app(options);
    app->assets().add_loader<std::string>([](LoadContext& in) { return std::string{in.text()}; });
    EXPECT_EQ(*app->assets().load_now<std::string>("a"), "pack");
    EXPECT_EQ(*app->assets().load_now<std::string>("b"), "mod");
    options.mounts.emplace_back(Result<std::shared_ptr<Source>>{Error{"the pack is damaged"}});
    EXPECT_EQ(App::create(options).error().message, "the pack is damaged");
}

#ifdef __linux__
TEST(Files, TheDataFolderIsThePlayersOwnWhateverTheTitle) {
    const support::TempFolder home;
    const support::ScopedVariable data_home{"XDG_DATA_HOME", home.text_path()};
    AppOptions options = small_options();
    options.title = "../Caf\xC3\xA9: part 2...";
    EXPECT_EQ(*make_app(options)->data_folder(), home.text_path(".._Caf\xC3\xA9_ part 2/"));
    options.data_name = "cafe";
    EXPECT_EQ(*make_app(options)->data_folder(), home.text_path("cafe/"));
    EXPECT_TRUE(std::filesystem::is_directory(home.path("cafe")));
    home.write("file", "x");
    options.data_folder = home.text_path("file/saves");
    EXPECT_THAT(make_app(options)->data_folder().error().message, HasSubstr("file/saves: cannot make the data folder"));
}
#endif

TEST(CommandLine, AGameHasArgumentsOfItsOwn) {
    AppOptions options = small_options();
    options.arguments = {{.name = "FILE"},
                         {.name = "--level", .value_name = "N", .value = "1"},
                         {.name = "--offset", .value_name = "N"},
                         {.name = "--fast"},
                         {.name = "--slow"}};
    const std::array words{"--fast", "--offset", "-3", "--frames", "9", "--", "--odd.tmx"};
    ASSERT_TRUE(read_arguments(options, words));
    const auto app = make_app(options);
    EXPECT_EQ(app->argument("FILE"), "--odd.tmx");
    EXPECT_EQ(app->argument("--level"), "1");
    EXPECT_EQ(app->argument("--offset"), "-3");
    EXPECT_TRUE(app->argument("--fast"));
    EXPECT_FALSE(app->argument("--slow"));
    EXPECT_TRUE(app->run());
    EXPECT_EQ(app->steps(), 9);
}

TEST(CommandLine, BadUsageExitsWithTwoAndBadDataWithOne) {
    testing::internal::CaptureStderr();
    for (const char* count : {"0", "-1", "2x", "1.5", "", "99999999999999999999999", "--screenshot"}) {
        EXPECT_EQ(run_with({"--frames", count}), 2) << count;
    }
    EXPECT_EQ(run_with({"--workers", "257"}), 2);
    EXPECT_EQ(run_with({"--seed", "-1"}), 2);
    EXPECT_EQ(run_with({"--screenshot"}), 2);
    EXPECT_EQ(run_with({"--frame", "1"}), 2);
    EXPECT_EQ(run_with({"unexpected"}), 2);
    EXPECT_EQ(run_with({}, [](App& app) { app.fail({"no such level", ErrorCode::bad_usage}); }), 2);
    EXPECT_EQ(run_with({}, [](App& app) { app.fail({"100%s broken"}); }), 1);
    EXPECT_EQ(run_with({"--\x1b[2J"}), 2);
    const support::TempFolder folder;
    EXPECT_EQ(run_with({"--frames", "1", "--screenshot", folder.text_path("missing/a.png").c_str()}), 1);
    const std::string printed = testing::internal::GetCapturedStderr();
    EXPECT_THAT(printed, HasSubstr("There is no option --frame.\nusage: game [--frames N] [--screenshot FILE]"));
    EXPECT_THAT(printed, HasSubstr("100%s broken\n"));
    EXPECT_THAT(printed, HasSubstr(R"(There is no option --\x1b[2J.)"));
    EXPECT_THAT(printed, HasSubstr("missing/a.png"));
}

TEST(CommandLine, HelpListsTheOptionsAndRunsNothing) {
    testing::internal::CaptureStdout();
    EXPECT_EQ(run_with({"--help"}, [](App&) { FAIL(); }), 0);
    EXPECT_THAT(testing::internal::GetCapturedStdout(), HasSubstr("  --screenshot FILE     save the last frame"));
}

}  // namespace
}  // namespace kitloft
