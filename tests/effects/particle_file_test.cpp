#include <cmath>

#include "effects/played.hpp"

namespace effects_test {
namespace {

struct ParticleFile : Played {
    std::string refusal(const std::string& keys) {
        const Handle<ParticleEffect> loaded = effect(keys);
        return loaded.failed() ? loaded.error()->message : "it loaded";
    }
};

TEST_F(ParticleFile, AnErrorNamesTheLineTheKeyAndWhatToTry) {
    EXPECT_EQ(refusal("\n\"lifetme\": 2"),
              R"(1.particles.json:2: there is no key "lifetme" here. Did you mean "lifetime"?)");
    EXPECT_EQ(refusal("\"rate\": 1,\n\n\"lifetime\": [1, 61]"),
              "2.particles.json:3: lifetime: expected a number from 0.001 to 60, but found the number 61.");
    EXPECT_THAT(refusal(R"("color": ["#fff"])"), HasSubstr(R"(color: expected a colour as "#rrggbb")"));
    EXPECT_THAT(refusal(R"("blend": "add")"), HasSubstr("blend: expected one of alpha, additive"));
    EXPECT_THAT(refusal(R"("shape": {"cirle": 1})"), HasSubstr(R"(Did you mean "circle"?)"));
    EXPECT_THAT(refusal(R"("grid": [2, 2])"), HasSubstr(R"(grid: this needs an "image")"));
    EXPECT_THAT(refusal(R"("bursts": [{"count": 1, "times": 2}])"), HasSubstr(R"(needs an "every")"));
    EXPECT_THAT(refusal(R"("size_over_life": [[0.5, 1], [0.2, 1]])"), HasSubstr("must rise"));
    EXPECT_THAT(refusal(R"("emitters": [3])"), HasSubstr("expected an object"));
    files->write("a.png", "");
    EXPECT_THAT(refusal(R"("image": "a.png", "source": [30, 0, 8, 8])"), HasSubstr(R"("a.png" is 32 by 8)"));
}

TEST_F(ParticleFile, LimitsAndNewerFormatsHaveTheirCodes) {
    EXPECT_EQ(effect(R"("rate": 10000, "lifetime": 26)").error()->code, ErrorCode::over_limit);
    EXPECT_EQ(effect(std::string(300'000, ' ') + R"("rate": 1)").error()->code, ErrorCode::over_limit);
    files->write("new.particles.json", R"({"kitloft_particles": 2, "warp": 9})");
    EXPECT_EQ(assets.load_now<ParticleEffect>("new.particles.json").error()->code, ErrorCode::unsupported);
}

TEST_F(ParticleFile, ItMayHaveABomCrlfCommentsAndTrailingCommas) {
    files->write("a.particles.json", "\xef\xbb\xbf{\r\n\"kitloft_particles\": 1, // Ours.\r\n\"burst\": 7,\r\n}\r\n");
    const Handle<ParticleEffect> loaded = assets.load_now<ParticleEffect>("a.particles.json");
    ASSERT_TRUE(loaded.ready());
    EXPECT_EQ(loaded->most_particles(), 7U);
}

TEST_F(ParticleFile, AMissingImageAndAnIdleEmitterAreWarnings) {
    EXPECT_TRUE(effect(R"("burst": 1, "image": "gone.png")").ready());
    EXPECT_THAT(logged, testing::Contains(HasSubstr("gone.png")));
    EXPECT_TRUE(effect(R"("speed": 1)").ready());
    EXPECT_THAT(logged.back(), HasSubstr("emits nothing"));
}

TEST_F(ParticleFile, AnEffectKnowsItsLengthAndItsBounds) {
    const Handle<ParticleEffect> both = effect(R"("emitters": [
        {"rate": 50, "delay": 1, "duration": 2, "lifetime": [1, 2], "speed": [0, 40], "drag": 0.5, "spin": 50},
        {"burst": 30, "gravity": [0, 200], "shape": {"box": [20, 20]}}])");
    EXPECT_EQ(both->emitter_count(), 2U);
    EXPECT_EQ(both->most_particles(), 130U);
    EXPECT_EQ(both->seconds(), 5);
    EXPECT_TRUE(std::isinf(effect(R"("rate": 1)")->seconds()));

    world.spawn(Transform{{200, 200}}, ParticleEmitter{both});
    for (int done = 0; done < 40; ++done) {
        step(7);
        for (const Quad& quad : quads()) EXPECT_TRUE(both->bounds().contains(quad.center.x - 200, quad.center.y - 200));
    }
}

}  // namespace
}  // namespace effects_test
