#include <string>

#include <glm/mat2x2.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <gmock/gmock.h>

#include "draw_gl/gl_fixture.hpp"

namespace drawing_test {
namespace {

class Uniforms : public Gl {
protected:
    /// An effect that is green where `condition` holds, and otherwise red.
    Effect asking(const std::string& declarations, const std::string& condition) {
        return effect(declarations + "\nvec4 effect(vec2 uv) { return " + condition +
                      " ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1); }");
    }

    std::string drawn(const Effect& with) {
        list.set_effect(with);
        list.fill_rect({0, 0, 1, 1});
        return shot(1, 1);
    }

    static auto warning(const std::string& name, const std::string& problem) {
        return testing::AllOf(testing::StartsWith("effect.glsl: "), testing::HasSubstr('"' + name + '"'),
                              testing::HasSubstr(problem));
    }
};

INSTANTIATE_TEST_SUITE_P(, Uniforms, back_ends);

TEST_P(Uniforms, IntegersAndBooleansArriveExactly) {
    Effect asked = asking("uniform int i; uniform uint u; uniform bool b;", "i == -16777217 && u == 4294967295u && b");
    EXPECT_EQ(drawn(asked.set("i", -16'777'217).set("u", 4'294'967'295U).set("b", true)), "g");
    EXPECT_EQ(drawn(asked.set("b", false)), "r");
    EXPECT_THAT(messages, testing::IsEmpty());
}

TEST_P(Uniforms, SoDoVectorsOfThem) {
    Effect asked = asking("uniform ivec2 i; uniform uvec3 u; uniform bvec4 b; uniform ivec4 braced;",
                          "i == ivec2(16777217, -2) && u == uvec3(1, 2, 3) && b == bvec4(1, 0, 0, 1) && braced.w == 4");
    asked.set("i", glm::ivec2{16'777'217, -2}).set("u", glm::uvec3{1, 2, 3});
    EXPECT_EQ(drawn(asked.set("b", glm::bvec4{true, false, false, true}).set("braced", {1, 2, 3, 4})), "g");
    EXPECT_THAT(messages, testing::IsEmpty());
}

TEST_P(Uniforms, AnyKindOfNumberSetsAFloat) {
    enum { three = 3 };
    Effect asked = asking("uniform float a, b, c, d; uniform vec2 v;",
                          "vec4(a, b, c, d) == vec4(1, 2.5, 3, 4) && v == vec2(5, 6)");
    asked.set("a", 1).set("b", 2.5).set("c", three).set("d", std::size_t{4}).set("v", glm::ivec2{5, 6});
    EXPECT_EQ(drawn(asked), "g");
    EXPECT_THAT(messages, testing::IsEmpty());
}

TEST_P(Uniforms, ElementsAndMembersAreSetByNameAndDoNotLeakIntoTheNextUse) {
    const Effect blank = asking(R"(struct Lamp { vec2 at; int kinds[2]; };
                                   uniform float w[3]; uniform Lamp lamps[2];)",
                                "w[0] + w[1] + w[2] + lamps[1].at.y + float(lamps[1].kinds[1]) == 7.0");
    EXPECT_EQ(drawn(Effect{blank}.set("w[0]", 1).set("w[1]", 2).set("w[2]", 4)), "g");
    EXPECT_EQ(drawn(blank), "r");
    EXPECT_EQ(drawn(Effect{blank}.set("lamps[1].at", {0, 3}).set("lamps[1].kinds[1]", 4)), "g");
    EXPECT_EQ(drawn(Effect{blank}.set("w[0]", 1).set("w", 2).set("w[0]", 7)), "g");
    EXPECT_THAT(messages, testing::IsEmpty());
}

TEST_P(Uniforms, MatricesArriveByColumnsAndDoNotLeakIntoTheNextUse) {
    const Effect blank = asking("uniform mat2 a; uniform mat3 b; uniform mat4 c;", "a[0].y + b[2].x + c[3].y == 13.0");
    glm::mat4 moved{1};
    moved[3].y = 4;
    Effect asked = blank;
    asked.set("a", glm::mat2{1, 2, 3, 4}).set("b", glm::mat3{1, 2, 3, 4, 5, 6, 7, 8, 9}).set("c", moved);
    EXPECT_EQ(drawn(asked), "g");
    EXPECT_EQ(drawn(blank), "r");
    EXPECT_THAT(messages, testing::IsEmpty());
    EXPECT_EQ(drawn(asked.set("c", glm::mat3{1})), "r");
    EXPECT_THAT(messages, testing::ElementsAre(warning("c", "mat4")));
}

TEST_P(Uniforms, ImagesAndTargetsAreSampledUprightBesideTheSource) {
    Effect mixed = effect(R"(uniform sampler2D first, second;
                             vec4 effect(vec2 uv) { return source(uv) * texture(first, uv) + texture(second, uv + 1.0); })");
    const RenderTarget target{{1, 2}};
    mixed.set_texture("first", add("r g"), {Filter::nearest}).set_texture("second", target, {Filter::nearest, true});
    for (const auto& [top, expected] : {std::pair{'b', "m g"}, std::pair{'k', "r g"}}) {
        list.push_target(target);
        list.fill_rect({0, 0, 1, 1}, {color(top)});
        list.pop_target();
        list.set_effect(mixed);
        list.image(add("w w"), {});
        EXPECT_EQ(shot(1, 2), expected);
    }
    EXPECT_THAT(messages, testing::IsEmpty());
}

TEST_P(Uniforms, AReloadThatAnEffectHurriesSparesWhatWasBatchedBeforeIt) {
    files->write("hero", "r");
    const Handle<Image> hero = assets->load_now<Image>("hero");
    list.image(hero, {}, {.filter = Filter::mipmap});
    EXPECT_EQ(shot(1, 1), "r");
    save("hero", "gg");
    renderer->set_upload_allowance({});
    list.image(add("b"), {});
    list.image(hero, Affine::move({1, 0}), {.filter = Filter::mipmap});
    list.set_effect(
        effect("uniform sampler2D t; vec4 effect(vec2 uv) { return texture(t, uv); }").set_texture("t", hero));
    list.fill_rect({2, 0, 1, 1});
    const RenderTarget target{{3, 1}};
    ASSERT_TRUE(renderer->render(list, target));
    EXPECT_EQ(text_of(*renderer->read_pixels(target)), "brg");
}

TEST_P(Uniforms, ATextureOfTheWrongKindOrPastTheSeventhIsWarnedOf) {
    std::string sum = "level";
    for (int at = 0; at < 8; ++at) sum += " + texture(t[" + std::to_string(at) + "], uv).g";
    Effect asked = asking("uniform sampler2D t[8]; uniform float level;", sum + " >= 7.0");
    for (int at = 0; at < 8; ++at) asked.set_texture("t[" + std::to_string(at) + "]", add("g"));
    EXPECT_EQ(drawn(asked.set("level", glm::mat2{1})), "g");
    EXPECT_THAT(messages, testing::UnorderedElementsAre(warning("t[7]", "seven"), warning("level", "float")));
}

TEST_P(Uniforms, EffectsShareADrawCallWhileTheirValuesAreEqual) {
    const Effect blank = asking("uniform float a, b;", "a + b == 3.0");
    const Effect made_apart = gl::make_effect(assets->load_now<gl::EffectCode>("effect.glsl"));
    float x = 0;
    for (const Effect& with :
         {Effect{blank}.set("a", 1).set("b", 2), Effect{made_apart}.set("b", 2).set("a", 5).set("a", 1),
          Effect{blank}.set("a", 2).set("b", 2)}) {
        list.set_effect(with);
        list.fill_rect({x++, 0, 1, 1});
    }
    EXPECT_EQ(shot(3, 1), "ggr");
    EXPECT_EQ(renderer->stats().draw_calls, 2U);
}

TEST_P(Uniforms, AMisspeltNameIsWarnedOfOnce) {
    Effect asked = asking("struct Lamp { float glow; }; uniform float seconds, w[2]; uniform Lamp lamp;",
                          "seconds + w[1] + lamp.glow == 1.0");
    for (int round = 0; round < 3; ++round) {
        asked.set("secnods", round).set("w[2]", 5).set("lamp.glwo", 5).set("uv", {1, 1}).set("seconds", 1);
        EXPECT_EQ(drawn(asked), "g");
    }
    EXPECT_THAT(messages,
                testing::UnorderedElementsAre(warning("secnods", "seconds"), warning("w[2]", "no uniform"),
                                              warning("lamp.glwo", "no uniform"), warning("uv", "no uniform")));
}

TEST_P(Uniforms, AValueOfTheWrongTypeIsLeftOutAndWarnedOfOnce) {
    Effect asked = asking("uniform vec3 v; uniform int i; uniform uint u; uniform mat2 m;",
                          "v.x + m[0].x == 0.0 && i == 0 && u == 0u");
    for (int round = 1; round < 4; ++round) {
        EXPECT_EQ(drawn(asked.set("v", {1, 1})
                            .set("i", static_cast<float>(round) + 0.5F)
                            .set("u", -round)
                            .set("m", {1, 1, 1, 1})),
                  "g");
    }
    EXPECT_THAT(messages, testing::UnorderedElementsAre(warning("v", "vec3"), warning("i", "whole"),
                                                        warning("u", "uint"), warning("m", "matrix")));
}

TEST_P(Uniforms, OneThatIsDeclaredButUnusedIsNoMistake) {
    Effect asked = asking(R"(struct Lamp { float glow; float size; };
                             uniform highp float unused, w[8]; uniform Lamp lamp;)",
                          "w[0] + lamp.glow == 0.0");
    EXPECT_EQ(drawn(asked.set("unused", 1).set("w[7]", 1).set("lamp.size", 1)), "g");
    EXPECT_THAT(messages, testing::IsEmpty());
}

TEST_P(Uniforms, AReloadThatRenamesOneIsWarnedOfAndAnotherReloadIsNot) {
    Effect asked = asking("uniform int level;", "level == 2").set("level", 2);
    EXPECT_EQ(drawn(asked), "g");
    for (const char* space : {"", " "}) {
        save("effect.glsl", std::string{"uniform int n; vec4 effect(vec2 uv) { return vec4(n, 0, 1, 1); }"} + space);
        EXPECT_EQ(drawn(asked), "b");
    }
    EXPECT_THAT(messages, testing::ElementsAre(warning("level", "no uniform")));
}

}  // namespace
}  // namespace drawing_test
