#include <filesystem>
#include <random>
#include <sstream>

#include "replay_rig.hpp"

namespace kitloft {
namespace {

using testing::HasSubstr;

struct Linked {
    std::vector<Handle<Linked>> links;
};

/// Forty files that depend on each other, of which the budget has room for a few.
std::shared_ptr<MemorySource> linked_files() {
    auto files = std::make_shared<MemorySource>();
    for (int number = 0; number < 40; ++number) {
        files->write(std::to_string(number),
                     number % 3 == 0 ? std::to_string(number + 1) + " " + std::to_string(number + 5) : " ");
    }
    return files;
}

/// Logs all that a step can see, and lets it decide what happens next.
class RandomGame : public Screen {
public:
    RandomGame(App& app, std::ostream& trace, std::uint64_t seed) : Screen(app), trace_(trace), random_(seed) {
        for (int count = 0; count < 4; ++count) load<Linked>(random_path());
    }

private:
    std::string random_path() { return std::to_string(random_() % 42); }

    Result<void> start() override {
        trace_ << "start\n";
        hero_ = world().spawn(Transform{}, Camera{});
        return {};
    }

    void step() override {
        const Mouse& mouse = input().mouse();
        trace_ << app().steps() << ' ' << app().frames() << ' ' << input().pressed("jump") << input().held(Key::space)
               << input().released("jump") << input().axis("x") << ' ' << mouse.world.x << ' ' << mouse.motion.y << ' '
               << mouse.wheel.y << ' ' << input().typed() << ' ' << app().canvas().pixels.x << ' '
               << (input().captured() ? control_name(*input().captured()) : "") << input().capturing() << ' '
               << assets().load<Linked>(random_path()).ready() << static_cast<int>(kept_.state()) << drawn_.ready()
               << audio().playing(voice_) << screens().progress().ready << screens().changing() << '\n';
        world().get<Transform>(hero_).position.x += input().axis("x");
        const auto choice = random_() % 40;
        if (choice < 6) kept_ = assets().load<Linked>(random_path());
        if (choice == 6) trace_ << assets().load_now<Linked>(random_path()).ready();
        if (choice == 7) input().set_typing(!input().typing());
        if (choice == 8) input().set_capturing(true);
        if (choice == 9 || choice == 10) voice_ = audio().play(assets().load<AudioClip>("0"));
        if (choice == 11 && !screens().changing()) {
            Transition transition{.fade_seconds = random_() % 2 == 0 ? 0 : 0.1F};
            transition.loading_screen = std::make_unique<Screen>(app());
            screens().replace(std::make_unique<RandomGame>(app(), trace_, random_()), std::move(transition));
        }
    }

    void draw(DrawList& /*list*/) override { drawn_ = assets().load<Linked>(std::to_string(app().frames() / 4 % 40)); }

    bool event(const SDL_Event& event) override {
        trace_ << "event " << event.type << '\n';
        return event.type == SDL_KEYDOWN && event.key.keysym.scancode == SDL_SCANCODE_D && random_() % 4 == 0;
    }

    std::ostream& trace_;
    std::mt19937_64 random_;
    Entity hero_;
    Handle<Linked> kept_;
    Handle<Linked> drawn_;
    Voice voice_{};
};

std::unique_ptr<App> start_random_game(AppOptions options, unsigned workers, std::ostream& trace) {
    options.mounts = {linked_files()};
    options.assets = {.budget_bytes = 30, .workers = workers, .update_allowance = std::chrono::microseconds{0}};
    options.system_workers = workers;
    auto app = make_app(std::move(options));
    app->assets().add_loader<Linked>([](LoadContext& in) {
        Linked linked;
        std::istringstream names{std::string{in.text()}};
        for (std::string name; names >> name;) linked.links.push_back(in.load_optional<Linked>(name));
        return linked;
    });
    app->assets().add_loader<AudioClip>(
        [](LoadContext&) { return AudioClip{.samples = std::vector<std::int16_t>(3000)}; });
    app->input().bind("jump", {Key::space, Pad::south});
    app->input().bind_axis("x", {Key::a, Pad::left_stick_left}, {Key::d, Pad::left_stick_right});
    // Loads race with the steps, but not for ever: a worker on a busy machine may not run for the whole test.
    app->on_step([&game = *app] {
        if (game.steps() % 40 == 39) game.assets().wait();
    });
    app->screens().push(std::make_unique<RandomGame>(*app, trace, app->seed()));
    return app;
}

void send_random_input(App& app, std::mt19937& random) {
    const auto below = [&random](unsigned count) { return static_cast<int>(random() % count); };
    SDL_Event event{};
    switch (below(12)) {
        case 0:
            return app.handle_event(key_change(SDL_SCANCODE_SPACE, below(2) == 0));
        case 1:
            return app.handle_event(key_change(SDL_SCANCODE_D, below(2) == 0));
        case 2:
            event.motion = {SDL_MOUSEMOTION, 0, 0, 0, 0, below(100), below(60), below(9), below(9)};
            return app.handle_event(event);
        case 3:
            event.text = {SDL_TEXTINPUT, 0, 0, "\xC3\xA9"};
            return app.handle_event(event);
        case 4:
            return app.input().simulate_wheel({0, below(3) - 1});
        case 5:
            return app.input().simulate(Pad::left_stick_left, static_cast<float>(below(100)) / 99);
        case 6:
            return app.input().simulate_tap(Pad::south);
        case 7:
            return app.window().set_size({100 + below(200), 60 + below(100)});
        default:
            return;
    }
}

TEST_F(Replay, RepeatsAllThatAGameSawAtAnyThreadCount) {
    for (unsigned seed = 0; seed < 6; ++seed) {
        std::ostringstream recorded;
        {
            AppOptions options = to_record();
            options.seed = seed;
            const auto app = start_random_game(options, seed % 2 * 2, recorded);
            std::mt19937 random{seed};
            for (int frame = 0; frame < 200; ++frame) {
                send_random_input(*app, random);
                send_random_input(*app, random);
                app->frame(std::array{0.2, 0.5, 1.0, 3.3}[random() % 4] * one_step);
            }
        }
        ASSERT_THAT(recorded.str(), HasSubstr("start\n"));
        for (const unsigned workers : {0U, 1U, 4U}) {
            std::ostringstream replayed;
            const auto app = start_random_game(to_replay(), workers, replayed);
            const Result<void> result = app->run();
            ASSERT_TRUE(result) << result.error().message;
            ASSERT_EQ(replayed.str(), recorded.str()) << "seed " << seed << ", workers " << workers;
            EXPECT_EQ(app->frames(), 200U);
        }
    }
}

TEST_F(Replay, CanBeRunStepByStepAndIgnoresRealInput) {
    const auto start = [](const AppOptions& options, int& presses) {
        auto app = make_app(options);
        app->on_step([&presses, &input = app->input()] { presses += input.pressed(Key::space) ? 1 : 0; });
        return app;
    };
    int presses = 0;
    {
        const auto app = start(to_record(), presses);
        app->frame(3 * one_step);
        app->input().simulate_tap(Key::space);
        app->step(2);
        EXPECT_TRUE(app->recording());
    }
    presses = 0;
    const auto app = start(to_replay(), presses);
    app->handle_event(key_change(SDL_SCANCODE_SPACE, true));
    EXPECT_TRUE(app->step(2));
    EXPECT_TRUE(app->step());
    EXPECT_EQ(presses, 0);
    EXPECT_TRUE(app->step());
    EXPECT_EQ(presses, 1);
    EXPECT_FALSE(app->step(10));
    EXPECT_EQ(app->steps(), 5U);
    EXPECT_TRUE(app->replaying() && app->result());
}

/// Runs ten steps of a game and calls `interfere` in each.
Result<void> count_to_ten(const AppOptions& options, const std::function<void(App&, int& score)>& interfere = {}) {
    const auto app = make_app(options);
    int score = 0;
    app->world().spawn(Transform{});
    app->on_step([&] {
        if (interfere) interfere(*app, score);
    });
    app->on_digest([&](Digest& digest) { digest.add(score); });
    app->step(10);
    return app->result();
}

TEST_F(Replay, ThatDriftsNamesTheFirstStepThatDiffers) {
    ASSERT_TRUE(count_to_ten(to_record()));
    ASSERT_TRUE(count_to_ten(to_replay()));
    const auto drift_in_step_7 = [&](const std::function<void(App&, int&)>& change) {
        const Result<void> result = count_to_ten(to_replay(), [&](App& app, int& score) {
            if (app.steps() >= 6) change(app, score);
        });
        EXPECT_TRUE(!result && result.error().code == ErrorCode::drift);
        return result ? "" : result.error().message;
    };
    EXPECT_THAT(drift_in_step_7([](App&, int& score) { ++score; }),
                HasSubstr("run.replay: step 7 is the first that differs from the recording: what the game adds"));
    const auto in_the_world = HasSubstr("step 7 is the first that differs from the recording: the screens, entities");
    EXPECT_THAT(drift_in_step_7([](App& app, int&) { app.world().each([](Transform& at) { at.rotation = 1e-30F; }); }),
                in_the_world);
    EXPECT_THAT(drift_in_step_7([](App& app, int&) { app.world().spawn(); }), in_the_world);
    EXPECT_THAT(drift_in_step_7([](App& app, int&) { app.quit(); }), in_the_world);
}

TEST_F(Replay, NoticesRelationsAndDisabledEntities) {
    struct Follows {};
    const auto set_up = [](App& app, int&) {
        if (app.steps() != 0) return;
        World& world = app.world();
        world.set_enabled(world.spawn(Transform{}), false);
        world.relate<Follows>(world.at_index(2), world.at_index(1));
    };
    ASSERT_TRUE(count_to_ten(to_record(), set_up));
    ASSERT_TRUE(count_to_ten(to_replay(), set_up));
    const std::vector<std::function<void(World&, Entity, Entity)>> changes{
        [](World& world, Entity shown, Entity) { world.set_enabled(shown, false); },
        [](World& world, Entity, Entity hidden) { world.set_enabled(hidden, true); },
        [](World& world, Entity, Entity hidden) { world.get<Transform>(hidden).rotation = 1; },
        [](World& world, Entity shown, Entity hidden) { world.relate<Follows>(shown, hidden); },
        [](World& world, Entity shown, Entity hidden) { world.unrelate<Follows>(hidden, shown); }};
    for (const auto& change : changes) {
        const Result<void> result = count_to_ten(to_replay(), [&](App& app, int& score) {
            set_up(app, score);
            if (app.steps() == 6) change(app.world(), app.world().at_index(1), app.world().at_index(2));
        });
        EXPECT_THAT(result ? "" : result.error().message, HasSubstr("step 7 is the first that differs"));
    }
}

TEST_F(Replay, NamesAnAssetThatNoLongerLoads) {
    const auto files = std::make_shared<MemorySource>();
    const auto run = [&](AppOptions options) {
        options.mounts = {files};
        return count_to_ten(options, [](App& app, int&) {
            app.assets().add_loader<int>([](LoadContext&) { return 1; });
            if (app.steps() == 2) app.assets().load_now<int>("level");
        });
    };
    files->write("level", "x");
    ASSERT_TRUE(run(to_record()));
    files->erase("level");
    EXPECT_THAT(run(to_replay()).error().message,
                HasSubstr("step 3 is the first that differs from the recording: level loaded in the recording, but now "
                          "fails: level: no such file"));
}

TEST_F(Replay, WaitsForAnAssetThatIsSlowerAndHoldsBackOneThatIsFaster) {
    const auto files = std::make_shared<MemorySource>();
    files->write("level", "x");
    const auto ready_at = [&](AppOptions options, const std::function<void(App&)>& each_step) {
        options.mounts = {files};
        options.assets.workers = 1;
        const auto app = make_app(options);
        app->assets().add_loader<int>([](LoadContext&) { return 1; });
        const Handle<int> level = app->assets().load<int>("level");
        for (bool goes_on = true; goes_on && !level.ready(); goes_on = app->step()) each_step(*app);
        return app->steps();
    };
    files->hold("level");
    const std::uint64_t recorded = ready_at(to_record(), [&](App& app) {
        if (app.steps() == 5) files->release("level");
    });
    ASSERT_GT(recorded, 5U);
    EXPECT_EQ(ready_at(to_replay(), [&](App&) { files->wait_for_reads("level", 2); }), recorded);
    files->hold("level");
    EXPECT_EQ(ready_at(to_replay(),
                       [&](App& app) {
                           if (app.steps() == recorded - 1) files->release("level");
                       }),
              recorded);
}

TEST_F(Replay, OfARunWithAReloadEndsThereAndStillMatches) {
    const auto files = std::make_shared<MemorySource>();
    const auto run = [&](AppOptions options) {
        files->write("speed", "1");
        options.mounts = {files};
        options.repeatable = true;
        const auto app = make_app(options);
        app->assets().add_loader<std::string>([](LoadContext& in) { return std::string{in.text()}; });
        const auto speed = app->assets().load_now<std::string>("speed");
        app->on_digest([&](Digest& digest) { digest.add(*speed); });
        app->on_step([&] {
            if (app->steps() == 4 && !app->replaying()) files->write("speed", "2");
            app->assets().reload_changed();
        });
        app->step(10);
        EXPECT_FALSE(app->recording());
        EXPECT_TRUE(app->result());
        return std::pair{app->steps(), *speed};
    };
    EXPECT_EQ(run(to_record()), (std::pair<std::uint64_t, std::string>{10, "2"}));
    EXPECT_THAT(logged, HasSubstr("the recording ends after 5 steps: speed has changed and is reloaded."));
    EXPECT_EQ(run(to_replay()), (std::pair<std::uint64_t, std::string>{5, "1"}));
    EXPECT_THAT(logged, HasSubstr("the recording ended before the game: speed has changed"));
}

TEST_F(Replay, ReadsTheSavesThatTheGameReadAndLeavesThePlayersAlone) {
    folder.write("data/slots/one", "old");
    file = folder.text_path("data/run.replay");
    std::string scratch;
    const auto run = [&](const AppOptions& options) {
        const auto app = make_app(options);
        scratch = *app->data_folder();
        std::string saved;
        std::ifstream{scratch + "slots/one"} >> saved;
        std::ofstream{scratch + "slots/one"} << (app->replaying() ? "replayed" : "new");
        EXPECT_EQ(std::filesystem::exists(scratch + "run.replay"), app->recording());
        return saved;
    };
    EXPECT_EQ(run(to_record()), "old");
    EXPECT_EQ(scratch, folder.text_path("data/"));
    EXPECT_EQ(run(to_replay()), "old");
    EXPECT_EQ(read("data/slots/one"), "new");
    EXPECT_FALSE(std::filesystem::exists(scratch));
}

TEST_F(Replay, HasTheRecordedSeedAndArgumentsUnlessTheyAreGivenAgain) {
    const auto start = [&](std::vector<const char*> words) {
        AppOptions options = plain_options();
        options.arguments = {{"--level", "", "N", "1"}, {"--report", "", "FILE"}};
        words.push_back(file.c_str());
        EXPECT_TRUE(read_arguments(options, words));
        return make_app(options);
    };
    const std::uint64_t seed = start({"--level=3", "--report=a", "--record"})->seed();
    const auto app = start({"--report=b", "--workers=3", "--replay"});
    EXPECT_EQ(app->seed(), seed);
    EXPECT_EQ(app->argument("--level"), "3");
    EXPECT_EQ(app->argument("--report"), "b");
    EXPECT_EQ(app->options().assets.workers, 3U);
    EXPECT_NE(start({"--record"})->seed(), seed);
    EXPECT_EQ(start({"--frames=1", "--record"})->seed(), 1U);
    EXPECT_EQ(start({"--seed=77", "--record"})->seed(), 77U);
}

TEST_F(Replay, EndsAVoiceWhenTheRecordingDidWhateverTheSoundsOwnClock) {
    const auto ended_at = [&](AppOptions options, AudioOutput output) {
        options.audio.output = output;
        const auto app = make_app(options);
        const Voice voice =
            app->audio().play(app->assets().insert("tick", AudioClip{.samples = std::vector<std::int16_t>(9000)}));
        while (app->audio().playing(voice) && app->step()) {
        }
        return app->steps();
    };
    const std::uint64_t recorded = ended_at(to_record(), AudioOutput::silent);
    EXPECT_GT(recorded, 5U);
    // Nothing mixes a loopback device here, so by its clock the sound never ends.
    EXPECT_EQ(ended_at(to_replay(), AudioOutput::loopback), recorded);
}

TEST(Digest, DependsOnValuesAndTheirOrderAndIsTheSameInEveryRelease) {
    const auto of = [](const auto&... values) {
        Digest digest;
        digest.add(values...);
        return digest.value();
    };
    EXPECT_NE(of(1, 2), of(2, 1));
    EXPECT_NE(of(0), of(0, 0));
    EXPECT_NE(of("ab", "c"), of("a", "bc"));
    EXPECT_EQ(of(std::string{"abc"}), of("abc"));
    EXPECT_EQ(of(glm::vec2{1, 2}), of(1.0F, 2.0));
    EXPECT_EQ(of(7, -1, true, Key::a, 0.5, "\xC3\xA9"), 12523187564885580708U);
}

}  // namespace
}  // namespace kitloft
