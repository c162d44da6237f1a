#include <algorithm>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tools/run_command.hpp"
#include "tools/written_picture.hpp"

namespace kitloft::test {
namespace {

struct EffectFiles : testing::Test {
    EffectFiles() {
        folder.write("puff.particles.json", R"({"kitloft_particles": 1, // One square that stands still.
            "burst": 1, "lifetime": 3, "size": 10, "color": "#00ff00"})");
    }

    [[nodiscard]] support::Outcome run(const std::vector<std::string>& arguments) const {
        return support::run_kitloft(folder, arguments);
    }

    support::TempFolder folder;
};

TEST_F(EffectFiles, InspectAndRenderShowAnEffect) {
    EXPECT_THAT(
        run({"inspect", "puff.particles.json", "--json"}).out,
        testing::AllOf(testing::HasSubstr(R"("kind":"particles")"), testing::HasSubstr(R"("most_particles":1,)")));
    const Image picture = picture_written_by(folder, {"render", "puff.particles.json", "-o", "out.png"});
    EXPECT_EQ(std::ranges::count(picture.pixels, Color{0, 255, 0}), 100);
}

TEST_F(EffectFiles, ASceneIsRenderedWithItsParticlesAndItsLight) {
    folder.write("a.scene.json", R"({"kitloft_scene": 1, "components": {"AmbientLight": {"color": "#004000"},
        "ParticleEmitter": {"effect": "puff.particles.json"}}})");
    const Image picture = picture_written_by(folder, {"render", "a.scene.json", "-o", "out.png"});
    EXPECT_EQ(std::ranges::count(picture.pixels, Color{0, 64, 0}), 100);
}

TEST_F(EffectFiles, CheckFindsMistakesAndLeavesAGamesOwnFormatAlone) {
    folder.write("own.particles.json", R"({"sparks": 3})");
    folder.write("a.scene.json", R"({"kitloft_scene": 1, "components": {"Tweens": {"list": [{"field": "Own.x"}]}}})");
    EXPECT_EQ(run({"check", "."}).status, 0);

    folder.write("bad.particles.json", R"({"kitloft_particles": 1, "rat": 1})");
    folder.write("b.scene.json",
                 R"({"kitloft_scene": 1, "components": {"Tweens": {"list": [{"field": "Text.colr"}]}}})");
    folder.write("c.scene.json",
                 R"({"kitloft_scene": 1, "components": {"ParticleEmitter": {"effect": "x.particles.json"}}})");
    const support::Outcome checked = run({"check", "."});
    EXPECT_EQ(checked.status, 1);
    for (const char* finding : {R"(Did you mean "rate"?)", R"(Did you mean "color"?)", "x.particles.json"})
        EXPECT_THAT(checked.out, testing::HasSubstr(finding));
}

TEST_F(EffectFiles, CheckPassesAGamesOwnComponentsWhoseNamesKitloftTookLater) {
    folder.write("own.particles.json", R"({"sparks": 3})");
    folder.write("a.scene.json", R"({"kitloft_scene": 1, "components": {"PointLight": {"watts": 60}, "Tweens": [1, 2],
        "EmitterTrail": {}, "Tiling": {"kind": "brick"},
        "ParticleEmitter": {"effect": "own.particles.json", "fuel": 1}}})");
    const support::Outcome silent = run({"check", "."});
    EXPECT_EQ(silent.status, 0) << silent.out;
    EXPECT_THAT(silent.out, testing::Not(testing::HasSubstr("is taken for")));
    EXPECT_THAT(
        run({"inspect", "a.scene.json", "--json"}).out,
        testing::HasSubstr(R"("game_components":["EmitterTrail","ParticleEmitter","PointLight","Tiling","Tweens"])"));

    folder.write("b.scene.json", R"({"kitloft_scene": 1, "components": {"ParticleEmitter": {"effect": "sparks"}},
        "children": [{"components": {"ParticleEmitter": {"effect": "own.particles.json"},
                                     "PointLight": {"radus": 2}}}]})");
    const support::Outcome warned = run({"check", "."});
    EXPECT_EQ(warned.status, 0) << warned.out;
    EXPECT_THAT(warned.out, testing::HasSubstr(R"(Did you mean "radius"?)"));

    for (const char* name : {"kitloft.PointLight", "Sprite"}) {
        folder.write("b.scene.json",
                     R"({"kitloft_scene": 1, "components": {")" + std::string{name} + R"(": {"watts": 60}}})");
        EXPECT_EQ(run({"check", "."}).status, 1) << name;
    }
}

}  // namespace
}  // namespace kitloft::test
