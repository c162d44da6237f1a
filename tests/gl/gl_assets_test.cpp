#include <array>
#include <memory>
#include <string>

#include <epoxy/gl.h>
#include <gmock/gmock.h>

#include <kitloft/assets.hpp>
#include <kitloft/gl.hpp>

#include "gl/context.hpp"
#include "gl/shader_text.hpp"
#include "support/gl_context.hpp"

namespace kitloft {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

constexpr std::string_view vertex_code = "void main() { gl_Position = vec4(0.0); }";
constexpr std::string_view fragment_code = "out vec4 pixel; void main() { pixel = vec4(1.0); }";

class GlAssets : public testing::Test {
protected:
    GlAssets() {
        EXPECT_TRUE(assets.mount(std::shared_ptr<Source>{files}));
        // One column, whose rows' red levels are the file's bytes.
        assets.add_loader<Image>([](LoadContext& in) -> Result<Image> {
            Image image{1, static_cast<int>(in.text().size())};
            for (const char level : in.text()) image.pixels.push_back({static_cast<std::uint8_t>(level)});
            return image;
        });
        files->write("s/water.vert", vertex_code);
    }
    ~GlAssets() override { EXPECT_EQ(glGetError(), static_cast<GLenum>(GL_NO_ERROR)); }

    void save(std::string_view path, std::string_view contents) {
        files->write(path, contents);
        assets.reload_changed();
        assets.wait();
    }

    Handle<gl::Shader> water(std::string_view fragment, const gl::ShaderSettings& settings = {}) {
        save("s/water.frag", fragment);
        return assets.load_now<gl::Shader>("s/water.frag", {settings});
    }

    std::string water_error(std::string_view fragment) {
        const Handle<gl::Shader> shader = water(fragment);
        return shader.error() != nullptr ? shader.error()->message : "no error";
    }

    support::GlContext context;
    std::shared_ptr<MemorySource> files = std::make_shared<MemorySource>();
    Assets assets{{.workers = 1, .log = {.level = LogLevel::off}}};
    gl::Loaders loaders = gl::add_loaders(assets);
};

std::string rows_of(const gl::Texture& texture) {
    const detail::TightPixels tight;
    std::vector<Color> pixels(texture.height());
    glBindTexture(GL_TEXTURE_2D, texture.id());
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    std::string rows;
    for (const Color pixel : pixels) rows += static_cast<char>(pixel.r);
    return rows;
}

GLint parameter(const gl::Texture& texture, GLenum name) {
    GLint value = 0;
    glBindTexture(GL_TEXTURE_2D, texture.id());
    glGetTexParameteriv(GL_TEXTURE_2D, name, &value);
    return value;
}

TEST_F(GlAssets, ATextureReloadsUnderTheSameIdWhateverTheUserHasBound) {
    files->write("art/wall.png", "ab");
    const Handle<gl::Texture> wall = assets.load_now<gl::Texture>("art/wall.png");
    const unsigned id = wall->id();
    EXPECT_EQ(rows_of(*wall), "ab");

    glBindTexture(GL_TEXTURE_2D, 0);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 1);
    save("art/wall.png", "xyz");
    EXPECT_EQ(detail::gl_integer(GL_TEXTURE_BINDING_2D), 0);
    EXPECT_EQ(detail::gl_integer(GL_UNPACK_SKIP_ROWS), 1);
    EXPECT_EQ(wall.version(), 2U);
    EXPECT_EQ(wall->id(), id);
    EXPECT_EQ(rows_of(*wall), "xyz");

    save("art/wall.png", "");
    EXPECT_THAT(wall.error()->message, HasSubstr("1 x 0"));
    EXPECT_EQ(rows_of(*wall), "xyz");
}

TEST_F(GlAssets, TextureSettingsMakeAnotherTexture) {
    files->write("wall.png", "abc");
    const auto usual = assets.load_now<gl::Texture>("wall.png");
    const auto other = assets.load_now<gl::Texture>("wall.png", {gl::TextureSettings{false, false, false, true, true}});
    EXPECT_EQ(rows_of(*other), "cba");
    EXPECT_EQ(parameter(*usual, GL_TEXTURE_MIN_FILTER), GL_LINEAR_MIPMAP_LINEAR);
    EXPECT_EQ(parameter(*usual, GL_TEXTURE_WRAP_S), GL_REPEAT);
    EXPECT_EQ(parameter(*other, GL_TEXTURE_MIN_FILTER), GL_NEAREST);
    EXPECT_EQ(parameter(*other, GL_TEXTURE_WRAP_T), GL_CLAMP_TO_EDGE);
    GLint format = 0;
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_INTERNAL_FORMAT, &format);
    EXPECT_EQ(format, GL_SRGB8_ALPHA8);
}

TEST_F(GlAssets, ATextureTooLargeForTheDeviceNamesTheLimit) {
    const int limit = detail::gl_integer(GL_MAX_TEXTURE_SIZE);
    const Error error = gl::Texture::create(Image::filled(limit + 1, 1)).error();
    EXPECT_EQ(error.code, ErrorCode::over_limit);
    EXPECT_THAT(error.message, HasSubstr("at most " + std::to_string(limit)));
}

TEST_F(GlAssets, HandlesKeptPastTheLoadersReadNullAndTheirObjectsAreDeleted) {
    files->write("wall.png", "a");
    const auto wall = assets.load_now<gl::Texture>("wall.png");
    const auto shader = water(fragment_code);
    const unsigned texture_id = wall->id();
    const unsigned program_id = shader->id();
    loaders = {};
    EXPECT_EQ(wall.get(), nullptr);
    EXPECT_EQ(shader.get(), nullptr);
    EXPECT_FALSE(glIsTexture(texture_id));
    EXPECT_FALSE(glIsProgram(program_id));
}

TEST_F(GlAssets, AShadersStagesAreFoundByNameBySettingsOrInOneFile) {
    EXPECT_TRUE(water(fragment_code).ready());
    EXPECT_TRUE(assets.load_now<gl::Shader>("s/water.vert").ready());

    files->write("fire.FS", fragment_code);
    const auto alone = assets.load_now<gl::Shader>("fire.FS");
    EXPECT_THAT(alone.error()->message, AllOf(HasSubstr("fire.vs"), HasSubstr("ShaderSettings::vertex")));
    EXPECT_TRUE(assets.load_now<gl::Shader>("fire.FS", {gl::ShaderSettings{"s/water.vert"}}).ready());

    files->write("both.glsl", "#version 330\n#ifdef VERTEX\n" + std::string{vertex_code} +
                                  "\n#endif\n#ifdef FRAGMENT\n" + std::string{fragment_code} + "\n#endif");
    EXPECT_TRUE(assets.load_now<gl::Shader>("both.glsl").ready());
}

TEST_F(GlAssets, DefinesReachTheCode) {
    const std::string code = "uniform vec4 NAME; out vec4 pixel; void main() { pixel = NAME; }";
    const auto shader = water(code, {.defines = {"NAME depth"}});
    EXPECT_GE(shader->location("depth"), 0);
    EXPECT_EQ(shader->location("NAME"), -1);
    EXPECT_THAT(water(code, {.defines = {"A\nB"}}).error()->message, HasSubstr("line break"));
}

TEST_F(GlAssets, SavingAnyPartReloadsAShaderAndABrokenOneKeepsTheLastGoodProgram) {
    files->write("s/lib/light.glsl", "#include \"../../common.glsl\"");
    files->write("common.glsl", "uniform vec4 first;\n#define SHADE first");
    const auto shader = water("#include <lib/light.glsl>\nout vec4 pixel; void main() { pixel = SHADE; }");
    EXPECT_GE(shader->location("first"), 0);

    save("common.glsl", "uniform vec4 second;\n#define SHADE second");
    EXPECT_GE(shader->location("second"), 0);
    save("s/water.vert", std::string{vertex_code} + ' ');
    EXPECT_EQ(shader.version(), 3U);

    save("common.glsl", "#define SHADE vec4(1)\n\nfloat f() { return missing; }");
    EXPECT_GE(shader->location("second"), 0);
    EXPECT_THAT(shader.error()->message, AllOf(HasSubstr("common.glsl:3: "), HasSubstr("missing")));
    EXPECT_EQ(shader.error()->file, "common.glsl");
    EXPECT_EQ(shader.error()->line, 3);

    save("common.glsl", "#define SHADE vec4(1)");
    EXPECT_EQ(shader.error(), nullptr);
    EXPECT_EQ(shader->location("second"), -1);
}

TEST_F(GlAssets, LinesStayRightAfterCommentsAndSkippedIncludesHoweverTheFileWasSaved) {
    files->write("s/a.glsl", "#pragma once\n#include \"a.glsl\"\nfloat a() { return 1.0; } // caf\xC3\xA9");
    for (const std::string end : {"\n", "\r\n", "\r"}) {
        std::string code = "\xEF\xBB\xBF/* One,";
        for (const char* line : {"#include \"none\" */", "#version 330 core", "#if 0", "#include \"a.glsl\"", "#endif",
                                 " # include \"a.glsl\" // now", "#include \"./a.glsl\"", "out vec4 pixel;",
                                 "void main() { pixel = vec4(a()); }"}) {
            code += end + line;
        }
        EXPECT_EQ(water_error(code), "no error");
        EXPECT_THAT(water_error(code + end + "float b() { return missing; }"), HasSubstr("s/water.frag:11: "));
    }
}

TEST_F(GlAssets, ABadIncludeSaysWhereAndWhy) {
    EXPECT_THAT(water_error("\n#include \"gone.glsl\""), AllOf(HasSubstr("water.frag:2: "), HasSubstr("gone.glsl")));
    EXPECT_THAT(water_error("#include gone"), HasSubstr("in quotes"));
    EXPECT_THAT(water_error("/* open"), HasSubstr("still open"));
    files->write("s/a.glsl", "#include \"b.glsl\"");
    files->write("s/b.glsl", "#include \"a.glsl\"");
    EXPECT_THAT(water_error("#include \"a.glsl\""), HasSubstr("s/a.glsl -> s/b.glsl -> s/a.glsl"));

    for (int level = 0; level < 40; ++level) {
        const std::string next = "#include \"" + std::to_string(level + 1) + "\"\n";
        files->write("s/" + std::to_string(level), next + next);
    }
    files->write("s/40", "//" + std::string(10'000, 'x'));
    EXPECT_THAT(water_error("#include \"0\""), HasSubstr("limit of 4 MiB"));
}

TEST_F(GlAssets, StagesThatDoNotFitTogetherNameBothFiles) {
    files->write("s/water.vert", "out float shade; void main() { shade = 1.0; gl_Position = vec4(0.0); }");
    EXPECT_THAT(water_error("in vec4 shade; out vec4 pixel; void main() { pixel = shade; }"),
                AllOf(HasSubstr("water.frag"), HasSubstr("water.vert"), HasSubstr("shade")));
}

TEST_F(GlAssets, AShaderCanBeMadeFromCodeInMemory) {
    EXPECT_TRUE(glIsProgram(gl::Shader::create(vertex_code, fragment_code)->id()));
    EXPECT_THAT(gl::Shader::create("\nwrong", fragment_code).error().message, StartsWith("vertex code:"));
    EXPECT_THAT(gl::Shader::create(vertex_code, "#include \"a\"").error().message, StartsWith("fragment code:1: "));
}

TEST(ShaderLog, EachMakersWayOfNamingALineIsUnderstood) {
    const detail::ShaderText text = *detail::shader_text("a\nb\nc", "f.glsl");
    for (const char* log :
         {"0:11(2): warning: odd\n0:12(5): error: bad\n", "0(11) : warning C1: odd\n0(12) : error: bad",
          "WARNING: 0:11: odd\r\nERROR: 0:12: bad\r\n"}) {
        const Error error = detail::with_place(detail::explain_shader_log(log, text, 10));
        EXPECT_THAT(error.message, AllOf(StartsWith("f.glsl:2: "), HasSubstr("bad\nf.glsl:1: "))) << log;
    }
}

TEST(GlObjects, WithNoContextTheySaySo) {
    EXPECT_THAT(gl::Texture::create(Image::filled(1, 1)).error().message, HasSubstr("No OpenGL context"));
    EXPECT_THAT(gl::Shader::create(vertex_code, fragment_code).error().message, HasSubstr("No OpenGL context"));
}

}  // namespace
}  // namespace kitloft
