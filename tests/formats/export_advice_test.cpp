#include <string>

#include <kitloft/media.hpp>

#include "formats/files.hpp"

namespace kitloft::test {
namespace {

using namespace std::string_literals;

struct ExportAdvice : testing::Test, Files {};

auto advises(const std::string& format, const std::string& target) {
    return AllOf(HasSubstr(format), HasSubstr("which Kitloft does not read"), HasSubstr(target));
}

TEST_F(ExportAdvice, GoesByTheExtensionWhenNoLoaderTakesIt) {
    const Error error = this->error<Image>("art/Hero.PSD", "anything");
    EXPECT_EQ(error.code, ErrorCode::unsupported);
    EXPECT_EQ(error.message,
              "art/Hero.PSD: this is a Photoshop document, which Kitloft does not read. Export it as PNG.");
    EXPECT_THAT(this->error<Model>("a.fbx", "x").message, advises("FBX", "glTF"));
    EXPECT_THAT(this->error<Model>("a.blend", "x").message, advises("Blender", "File > Export"));
    EXPECT_THAT(assets.load_now<Model>("a.blend#Cube").error()->message, advises("Blender", "glTF"));
    EXPECT_THAT(this->error<AudioStream>("a.mid", "x").message, advises("MIDI", "Ogg"));
    EXPECT_THAT(this->error<Font>("a.woff2", "x").message, advises("web font", ".ttf"));
}

TEST_F(ExportAdvice, IsLeftOutWhereFollowingItWouldNotHelpOrALoaderTakesTheFile) {
    EXPECT_THAT(error<Font>("a.psd", "8BPS").message, HasSubstr("They take"));
    EXPECT_THAT(error<Image>("a.psd psb", "x").message, HasSubstr("They take"));
    EXPECT_THAT(error<Image>("b.psd/readme", "x").message, HasSubstr("They take"));
    assets.add_loader<Image>([](LoadContext&) { return Image::filled(3, 1); }, {{"psd"}});
    EXPECT_EQ(load<Image>("a.psd", "8BPS")->width, 3);
}

TEST_F(ExportAdvice, GoesByTheContentsUnderAnotherExtension) {
    const std::string svg = "<?xml version=\"1.0\"?>\n<!-- <b> -->\n<!DOCTYPE svg>\n<svg width=\"1\"/>";
    EXPECT_THAT(error<Image>("a.png", svg).message, advises("SVG", "PNG"));
    EXPECT_THAT(error<Image>("a.png", "GIF89a").message, advises("GIF", "sprite sheet"));
    EXPECT_THAT(error<Image>("a.png", "\0\0\1\0\1\0"s).message, advises("icon", "PNG"));
    EXPECT_THAT(error<Image>("a.jpg", "\0\0\0\x1C"s + "ftypavif").message, advises("AVIF", "PNG"));
    EXPECT_THAT(error<Image>("a.png", "PK" + std::string(28, 0) + "mimetypeapplication/x-krita").message,
                advises("Krita", "PNG"));
    EXPECT_THAT(error<AudioClip>("a.mp3", "\0\0\0\x1C"s + "ftypM4A " + std::string(99, 1)).message,
                advises("AAC", "Ogg"));
    EXPECT_THAT(error<AudioStream>("a.mod", "MThd\0\0\0\6"s).message, advises("MIDI", "Ogg"));
    EXPECT_THAT(error<Font>("a.ttf", "wOF2").message, advises("web font", ".ttf"));
    for (const char* name : {"a.obj", "a.glb", "a.gltf"}) {
        EXPECT_THAT(error<Model>(name, "Kaydara FBX Binary  \0\x1A\0"s).message, advises("FBX", "glTF"));
        EXPECT_THAT(error<Model>(name, "; FBX 7.4.0 project file\nObjects:  {\n}\n").message, advises("FBX", "glTF"));
        EXPECT_THAT(error<Model>(name, "<?xml version=\"1.0\"?>\n<COLLADA>\n</COLLADA>").message,
                    advises("COLLADA", "glTF"));
    }
}

TEST_F(ExportAdvice, IsInTheWarningOfAModelOrTilesetThatNamesSuchAFile) {
    write("paint.tif", "x");
    write("a.mtl", "newmtl paint\nmap_Kd paint.tif\n");
    load<Model>("a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl paint\nf 1 2 3\n");
    load<Tileset>(
        "a.tsx", R"(<tileset tilewidth="1" tileheight="1"><image source="paint.tif" width="1" height="1"/></tileset>)");
    EXPECT_THAT(warnings, ElementsAre(AllOf(StartsWith("a.obj"), advises("TIFF", "PNG")),
                                      AllOf(StartsWith("a.tsx"), advises("TIFF", "PNG"))));
}

}  // namespace
}  // namespace kitloft::test
