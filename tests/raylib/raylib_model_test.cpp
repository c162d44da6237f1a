#include <array>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "raylib/raylib_game.hpp"

namespace {

using namespace support;
using kitloft::Handle;
using testing::HasSubstr;
using RaylibModel = RaylibGame;

constexpr const char* square_vertices = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n";

constexpr const char* triangle_gltf = R"({"asset": {"version": "2.0", "extras": {"uri": "none", "a": "\"}"}},
    "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
    "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}],
    "images": [{"uri": "../art/my%20skin.png"}], "buffers": [{"byteLength": 36, "uri": "my%20data.bin"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}]})";

std::string triangle_buffer() {
    const std::array<float, 9> corners{-1, -1, 0, 1, -1, 0, 0, 1, 0};
    return {reinterpret_cast<const char*>(corners.data()), sizeof corners};
}

std::string as_glb(std::string json) {
    json.append(3 - (json.size() + 3) % 4, ' ');
    std::string file = "glTF";
    const auto size = static_cast<std::uint32_t>(json.size());
    for (const std::uint32_t field : {2U, size + 20, size}) append_little_endian(file, field, 4);
    return file + "JSON" + json;
}

testing::AssertionResult looks(Color expected, const Handle<Model>& model) {
    if (!model.ready()) return testing::AssertionFailure() << message_of(model);
    return paints(expected, [&] {
        BeginMode3D({{0, 0, 3}, {0, 0, 0}, {0, 1, 0}, 45, CAMERA_PERSPECTIVE});
        DrawModel(*model, {0, 0, 0}, 1, WHITE);
        EndMode3D();
    });
}

TEST_F(RaylibModel, ModelsComeFromAPackWithTheirMaterialsBuffersAndTextures) {
    ASSERT_TRUE(assets.mount(std::make_shared<WatchedPack>(NamedFiles{
        {"models/a.obj", std::string{"mtllib mats/red car.mtl\nusemtl a b\n"} + square_vertices + "f 1 2 3 4"},
        {"models/mats/red car.mtl", "newmtl a b\r\nmap_Kd -s 1 1 1 -clamp on ..\\..\\art\\my skin.png\r\n"},
        {"models/a.GLTF", std::string{"\xEF\xBB\xBF"} + triangle_gltf},
        {"models/a.glb", as_glb(triangle_gltf)},
        {"models/my data.bin", triangle_buffer()},
        {"art/my skin.png", png_file(green)}})));
    for (const char* path : {"models/a.obj", "models/a.GLTF", "models/a.glb"}) {
        EXPECT_TRUE(looks(green, assets.load_now<Model>(path))) << path;
    }
    assets.free_unused();
    EXPECT_EQ(count(texture_unloaded), 3);
    EXPECT_EQ(count("Unloaded model"), 3);
}

TEST_F(RaylibModel, AGltfFollowsItsFilesAndOutlastsTheirBreaking) {
    files->write("m/my data.bin", triangle_buffer());
    const auto model = load<Model>("m/a.gltf", triangle_gltf);
    const Model* address = model.get();
    EXPECT_TRUE(looks(WHITE, model));
    EXPECT_EQ(assets.list().at(0).warnings.size(), 1);

    model->transform.m12 = 0.125F;
    save("art/my skin.png", png_file(red));
    EXPECT_TRUE(looks(red, model));
    EXPECT_EQ(model.get(), address);
    EXPECT_EQ(model->transform.m12, 0.125F);

    save("m/my data.bin", triangle_buffer().substr(0, 20));
    EXPECT_THAT(message_of(model), HasSubstr("my data.bin: the buffer is cut short"));
    files->erase("m/my data.bin");
    save("other", "");
    EXPECT_THAT(message_of(model), HasSubstr("my data.bin"));
    files->write("m/my data.bin", triangle_buffer());
    const std::string whole = triangle_gltf;
    for (std::size_t kept = 0; kept < whole.size(); kept += 7) {
        save("m/a.gltf", whole.substr(0, kept));
        EXPECT_NE(model.error(), nullptr);
    }
    EXPECT_TRUE(looks(red, model));
}

TEST_F(RaylibModel, ATextureThatTheGamePutsInAMaterialStaysTheGames) {
    files->write("m/my data.bin", triangle_buffer());
    files->write("art/my skin.png", png_file(red));
    const auto texture = load<Texture2D>("b.png", png_file(blue));
    load<Model>("m/a.gltf", triangle_gltf)->materials[1].maps[MATERIAL_MAP_ALBEDO].texture = *texture;
    assets.free_unused();
    EXPECT_EQ(count(texture_unloaded), 1);
    EXPECT_TRUE(paints(blue, [&] { DrawTexture(*texture, 30, 30, WHITE); }));
}

TEST_F(RaylibModel, AnObjSharesItsTextureAndFollowsItsFiles) {
    const auto model =
        load<Model>("a.obj", std::string{"mtllib a.mtl\nusemtl m\n"} + square_vertices + "f -4 -3 -2 -1");
    EXPECT_TRUE(looks(WHITE, model));
    save("a.mtl", "newmtl m\nKd 1 0 0\nmap_Kd C:\\art\\a.png");
    EXPECT_TRUE(looks(red, model));
    save("a.png", png_file(green));
    EXPECT_TRUE(looks(green, model));
    EXPECT_EQ(model->materials[0].maps[MATERIAL_MAP_ALBEDO].texture.id, assets.load_now<Texture2D>("a.png")->id);
    save("a.png", png_file(blue, 8, 8));
    EXPECT_TRUE(looks(blue, model));
}

TEST_F(RaylibModel, AnObjHasTheMeshesThatRaylibItselfWouldMake) {
    const std::string file = std::string{square_vertices} +
                             "vt 0.25 0.125\nvn 0 0 1\no a\nf 3/1/1 1/1/1 2/1/1\no b\nf 1/1/1 2/1/1 3/1/1 4/1/1\n";
    const TempFolder folder;
    folder.write("a.obj", file);
    const Model expected = LoadModel(folder.text_path("a.obj").c_str());
    const auto model = load<Model>("a.obj", file);
    const auto contents = [](const Mesh& mesh) {
        const auto count = static_cast<std::size_t>(mesh.vertexCount);
        return std::tuple{std::vector(mesh.vertices, mesh.vertices + count * 3),
                          std::vector(mesh.normals, mesh.normals + count * 3),
                          std::vector(mesh.texcoords, mesh.texcoords + count * 2), mesh.triangleCount};
    };
    ASSERT_EQ(model->meshCount, expected.meshCount);
    for (int i = 0; i < expected.meshCount; ++i) EXPECT_EQ(contents(model->meshes[i]), contents(expected.meshes[i]));
    UnloadModel(expected);
}

TEST_F(RaylibModel, AnObjMayBeWrittenInAnyOfTheUsualWays) {
    const auto model = load<Model>(
        "a.obj",
        "\xEF\xBB\xBF# a\r\n v .8e-1 +2. -1E+1 1 1 1\r\nv\t1 2 \\\r\n-10\r\nv 1 3 -10 # b\r\nf 1// 2/7/ 3//7 # c");
    ASSERT_EQ(message_of(model), "");
    EXPECT_EQ(assets.list().at(0).warnings.size(), 1);
    const Mesh& mesh = model->meshes[0];
    EXPECT_THAT(std::vector(mesh.vertices, mesh.vertices + 6), testing::ElementsAre(0.08F, 2, -10, 1, 2, -10));
    EXPECT_THAT(std::vector(mesh.normals, mesh.normals + 3), testing::ElementsAre(0, 0, 1));
}

TEST_F(RaylibModel, ABrokenObjNamesItsLine) {
    int number = 0;
    for (const char* line : {"f 1 2 5", "f 0 1 2", "f -5 1 2", "f 1 2", "f 1 2 99999999999999999999", "v 1,5 0 0",
                             "v 1 2", "v 1e999 0 0", "v 1e 0 0", "vn nan 0 0"}) {
        const auto model = load<Model>(std::to_string(++number) + ".obj", std::string{square_vertices} + line);
        ASSERT_TRUE(model.failed()) << line;
        EXPECT_EQ(model.error()->line, 5) << line;
    }
    EXPECT_THAT(message_of(load<Model>("a.obj", square_vertices)), HasSubstr("no faces"));
}

}  // namespace
