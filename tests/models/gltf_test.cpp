#include "maps/maps.hpp"
#include "models/gltf_files.hpp"

namespace kitloft::test::gltf_reading {
namespace {

constexpr vec3 a{0, 0, 0};
constexpr vec3 b{1, 0, 0};
constexpr vec3 c{0, 1, 0};
constexpr vec3 d{1, 1, 0};

TEST_F(Gltf, DataMayBeInTheBinaryChunkInAUriOrInAnotherFile) {
    write("ships/data/a+b 100%.bin", bin + "more than the buffer needs");
    for (const std::string& file :
         {glb(), glb(little_endian(4, 4) + "XTRA1234"), json("data:application/octet-stream;base64," + base64(bin)),
          json("data:;base64," + base64(bin)), json("data/a+b%20100%25.bin"), json("./data/a+b 100%.bin")}) {
        EXPECT_THAT(positions(model("ships/m.gltf", file)), ElementsAre(a, b, c));
    }
}

TEST_F(Gltf, AFileAsPeopleSaveItGivesTheSameModel) {
    write("m.bin", bin);
    tables["nodes"] = R"([{"mesh": 0.0, "translation": [0.5, 0, 0]}])";
    for (const std::string& text : as_people_save_it(json("m.bin"))) {
        EXPECT_EQ(model("M.GLTF", text).bounds, (ModelBounds{{0.5, 0, 0}, {1.5, 1, 0}}));
    }
}

TEST_F(Gltf, SavingItsBufferReloadsIt) {
    write("m.bin", bin);
    const Handle<Model> loaded = load<Model>("m.gltf", json("m.bin"));
    write("m.bin", bin.replace(0, 4, packed<float>({-3})));
    assets.reload_changed();
    assets.wait();
    EXPECT_EQ(loaded->bounds.min.x, -3);
}

TEST_F(Gltf, StripsAndFansBecomeTrianglesWoundAlike) {
    primitive = R"("mode": 5)";
    EXPECT_THAT(positions(built()), ElementsAre(a, b, c, b, d, c));
    EXPECT_THAT(corners(built(), &ModelVertex::normal), Each(vec3{0, 0, 1}));
    primitive = R"("mode": 6)";
    EXPECT_THAT(positions(built()), ElementsAre(b, c, a, c, d, a));
    primitive = R"("mode": 1)";
    EXPECT_EQ(built().triangle_count(), 0);
    EXPECT_THAT(built().notes, ElementsAre(HasSubstr("lines are left out")));
}

TEST_F(Gltf, InterleavedAndQuantisedAttributesAreRead) {
    const std::string vertex = packed<std::int8_t>({0, -128, 0, 0}) + packed<std::uint16_t>({65535, 0}) +
                               packed<std::uint8_t>({255, 55, 0, 51});
    add_view(vertex + vertex + vertex + vertex, R"(, "byteStride": 12)");
    accessors += R"(, {"bufferView": 2, "componentType": 5120, "normalized": true, "count": 4, "type": "VEC3"},
        {"bufferView": 2, "byteOffset": 4, "componentType": 5123, "normalized": true, "count": 4, "type": "VEC2"},
        {"bufferView": 2, "byteOffset": 8, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC4"})";
    attributes += R"(, "NORMAL": 2, "TEXCOORD_0": 3, "COLOR_0": 4)";
    tables["extensionsRequired"] = R"(["KHR_mesh_quantization"])";
    const Model loaded = built();
    ASSERT_THAT(loaded.meshes.at(0)->vertices, SizeIs(3));
    EXPECT_EQ(loaded.meshes[0]->vertices[2], (ModelVertex{c, {0, -1, 0}, {1, 0}, {255, 128, 0, 51}}));
}

TEST_F(Gltf, SparseValuesReplaceThoseOfABufferOrZeros) {
    add_view(packed<std::uint8_t>({1, 2, 3, 1}));
    add_view(packed<float>({5, 0, 0, 0, 6, 0}));
    const std::string sparse =
        R"("sparse": {"count": 2, "indices": {"bufferView": 2, "componentType": 5121}, "values": )";
    accessors += R"(, {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", )" + sparse +
                 R"({"bufferView": 3}}}, {"componentType": 5121, "count": 3, "type": "SCALAR", )" + sparse +
                 R"({"bufferView": 2, "byteOffset": 2}}})";
    attributes = R"("POSITION": 2)";
    EXPECT_THAT(positions(built()), ElementsAre(a, vec3{5, 0, 0}, vec3{0, 6, 0}));
    primitive = R"("indices": 3)";
    EXPECT_THAT(positions(built()), ElementsAre(a, d, vec3{5, 0, 0}));
}

TEST_F(Gltf, NodesPlaceOneMeshManyTimesAndOnlyTheDefaultSceneCounts) {
    tables["nodes"] = R"([{"mesh": 0, "name": "mast", "scale": [2, 1, 1], "rotation": [0, 0, 0.70710678, 0.70710678]},
        {"mesh": 0, "name": "ship", "children": [0], "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 10,0,0,1]},
        {"mesh": 0, "translation": [-99, 0, 0]}])";
    tables["scenes"] = R"([{"nodes": [2]}, {"nodes": [1]}])";
    tables["scene"] = "1";
    const Model loaded = built();
    EXPECT_THAT(loaded.meshes, SizeIs(1));
    EXPECT_EQ(loaded.triangle_count(), 2);
    EXPECT_EQ(loaded.nodes.at(1).name, "mast");
    EXPECT_EQ(loaded.nodes.at(1).parent, 0);
    EXPECT_THAT(loaded.bounds.min, is_near(vec3{9, 0, 0}));
    EXPECT_THAT(loaded.bounds.max, is_near(vec3{11, 2, 0}));

    tables.erase("scene");
    EXPECT_EQ(built().bounds.min.x, -99);
    tables.erase("scenes");
    EXPECT_EQ(built().triangle_count(), 3);
    tables.erase("nodes");
    EXPECT_EQ(built().triangle_count(), 1);
}

TEST_F(Gltf, AChainOfNodesMayBeAnyLength) {
    constexpr int length = 30'000;
    std::string& nodes = tables["nodes"] = "[";
    for (int i = 1; i < length; ++i) nodes += R"({"translation": [1, 0, 0], "children": [)" + std::to_string(i) + "]},";
    nodes += R"({"mesh": 0}])";
    EXPECT_EQ(built().bounds.max.x, length);
}

TEST_F(Gltf, ALabelReachesAMeshOrANodeAtTheOriginWithoutASecondParse) {
    tables["nodes"] = R"([{"name": "ship", "mesh": 0, "translation": [10, 0, 0], "children": [1]},
                          {"name": "Sail", "mesh": 0, "translation": [0, 5, 0]}])";
    const Handle<Model> whole = load<Model>("m.glb", glb());
    const Handle<Model> sail = assets.load_now<Model>("m.glb#sail");
    EXPECT_EQ(sail->meshes, whole->meshes);
    EXPECT_EQ(sail->bounds, (ModelBounds{a, d}));
    EXPECT_EQ(assets.load_now<Model>("m.glb#ship")->bounds, (ModelBounds{a, {1, 6, 0}}));
    EXPECT_EQ(source->reads("m.glb"), 1);
}

TEST_F(Gltf, MaterialsKeepWhatTheRendererNeeds) {
    write("my sail.png", blank_png(2, 2));
    add_texture(R"({"uri": "my%20sail.png"})");
    tables["materials"] = R"([{"name": "cloth", "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true,
        "extensions": {"KHR_materials_unlit": {}},
        "pbrMetallicRoughness": {"baseColorFactor": [1, 0.2158, 0, 0.2], "baseColorTexture": {"index": 0}}},
        {"alphaMode": "BLEND"}])";
    tables["textures"] = R"([{"source": 0, "sampler": 0}])";
    tables["samplers"] = R"([{"magFilter": 9728, "minFilter": 9985, "wrapS": 33071, "wrapT": 33648}])";
    const Model loaded = built();
    ASSERT_THAT(loaded.materials, SizeIs(2));
    const ModelMaterial& cloth = loaded.materials[0];
    EXPECT_EQ(cloth.name, "cloth");
    EXPECT_EQ(cloth.base_color, (Color{255, 128, 0, 51}));
    EXPECT_EQ(cloth.alpha_mode, AlphaMode::mask);
    EXPECT_EQ(cloth.alpha_cutoff, 0.25);
    EXPECT_TRUE(cloth.double_sided && cloth.unlit && !cloth.texture.smooth);
    EXPECT_EQ(cloth.texture.min_filter, MinFilter::linear_mipmap_nearest);
    EXPECT_EQ(cloth.texture.wrap_u, TextureWrap::clamp);
    EXPECT_EQ(cloth.texture.wrap_v, TextureWrap::mirror);
    EXPECT_EQ(cloth.texture.image, assets.load<Image>("my sail.png"));
    EXPECT_EQ(loaded.materials[1].alpha_mode, AlphaMode::blend);
    EXPECT_TRUE(loaded.materials[1].texture.image.empty());
}

TEST_F(Gltf, ATextureTransformScalesThenRotatesThenMovesTheSetThatItNames) {
    write("a.png", blank_png(1, 1));
    add_view(packed<float>({0, 0, 1, 0, 0, 1, 1, 1}));
    accessors += R"(, {"bufferView": 2, "componentType": 5126, "count": 4, "type": "VEC2"})";
    attributes += R"(, "TEXCOORD_1": 2)";
    add_texture(R"({"uri": "a.png"})", R"(, "extensions": {"KHR_texture_transform":
        {"texCoord": 1, "offset": [0, 1], "rotation": 1.5707963, "scale": [0.5, 2]}})");
    EXPECT_THAT(corners(built(), &ModelVertex::uv),
                ElementsAre(is_near(vec2{0, 1}), is_near(vec2{0, 0.5}), is_near(vec2{2, 1})));
}

TEST_F(Gltf, AnEmbeddedPictureIsASharedAssetThatReloadsWithTheFile) {
    const Image red = Image::filled(3, 2, {255, 0, 0});
    add_view(png_of(red));
    add_texture(R"({"bufferView": 2, "mimeType": "image/png"})");
    const Handle<Model> loaded = load<Model>("ships/m#1.glb", glb());
    const Handle<Image> picture = assets.load_now<Image>("ships/m#1.glb#image0");
    EXPECT_EQ(loaded->materials.at(0).texture.image, picture);
    EXPECT_EQ(*picture, red);

    const Image blue = Image::filled(1, 1, {0, 0, 255});
    tables["images"] = R"([{"uri": "data:image/png;base64,)" + base64(png_of(blue)) + R"("}, {"bufferView": 2}])";
    write("ships/m#1.glb", glb());
    assets.reload_changed();
    assets.wait();
    EXPECT_EQ(*loaded->materials.at(0).texture.image, blue);
    EXPECT_EQ(*assets.load_now<Image>("ships/m#1.glb#image1"), red);
}

TEST_F(Gltf, AnEmbeddedPictureThatWasFreedLoadsAgain) {
    add_view(blank_png(3, 2));
    add_texture(R"({"bufferView": 2}, {"bufferView": 2})");
    write("m.glb", glb());
    const Handle<Image> keeps_the_file = assets.load_now<Image>("m.glb#image1");
    for (int time = 0; time < 2; ++time) {
        EXPECT_EQ(*assets.load_now<Image>("m.glb#image0"), Image::filled(3, 2));
        assets.free_unused();
    }
    EXPECT_EQ(source->reads("m.glb"), 1);
}

TEST_F(Gltf, APictureThatIsMissingOrBrokenWarnsAndLeavesAFailedHandle) {
    add_texture("");
    for (const char* image : {R"({"uri": "gone.png"})", R"({"bufferView": 0})", R"({"bufferView": 9})",
                              R"({"uri": "data:image/png;base64,@@"})"}) {
        warnings.clear();
        tables["images"] = '[' + std::string{image} + ']';
        EXPECT_TRUE(built().materials.at(0).texture.image.failed()) << image;
        EXPECT_THAT(warnings, ElementsAre(StartsWith("m.glb: loaded without")));
    }
}

TEST_F(Gltf, TheDiffuseColourAndTextureOfSpecularGlossinessAreTheBaseColour) {
    const Image red = Image::filled(1, 1, {255, 0, 0});
    add_view(png_of(red));
    add_view(packed<float>({0, 0, 1, 0, 0, 1, 1, 1}));
    accessors += R"(, {"bufferView": 3, "componentType": 5126, "count": 4, "type": "VEC2"})";
    attributes += R"(, "TEXCOORD_1": 2)";
    add_texture(R"({"bufferView": 2})");
    tables["extensionsUsed"] = R"(["KHR_materials_pbrSpecularGlossiness"])";
    tables["materials"] = R"([{"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 1, 1]}, "extensions": {
        "KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [1, 0.2158, 0, 0.2], "diffuseTexture":
            {"index": 0, "texCoord": 1, "extensions": {"KHR_texture_transform": {"offset": [2, 0]}}}}}}])";
    for (const char* required : {"[]", R"(["KHR_materials_pbrSpecularGlossiness"])"}) {
        tables["extensionsRequired"] = required;
        const Model loaded = built();
        ASSERT_THAT(loaded.materials, SizeIs(1));
        EXPECT_EQ(loaded.materials[0].base_color, (Color{255, 128, 0, 51}));
        ASSERT_TRUE(loaded.materials[0].texture.image.ready());
        EXPECT_EQ(*loaded.materials[0].texture.image, red);
        EXPECT_THAT(corners(loaded, &ModelVertex::uv), ElementsAre(vec2{2, 0}, vec2{3, 0}, vec2{2, 1}));
        EXPECT_THAT(loaded.notes, IsEmpty());
    }
}

TEST_F(Gltf, WhatIsLeftOutHasANote) {
    tables["extensionsUsed"] = R"(["KHR_texture_transform", "KHR_materials_sheen"])";
    EXPECT_THAT(built().notes, ElementsAre(HasSubstr("KHR_materials_sheen")));
}

TEST_F(Gltf, AWebpTextureIsUsedUnlessThereIsAnotherBesideIt) {
    write("a.webp", blank_png(2, 2));
    write("b.png", blank_png(3, 3));
    add_texture(R"({"uri": "a.webp"}, {"uri": "b.png"})");
    tables["extensionsUsed"] = tables["extensionsRequired"] = R"(["EXT_texture_webp"])";
    tables["textures"] = R"([{"extensions": {"EXT_texture_webp": {"source": 0}}}])";
    EXPECT_EQ(built().materials[0].texture.image.path(), "a.webp");
    tables["textures"] = R"([{"source": 1, "extensions": {"EXT_texture_webp": {"source": 0}}}])";
    EXPECT_EQ(built().materials[0].texture.image.path(), "b.png");
    EXPECT_THAT(built().notes, IsEmpty());
    EXPECT_THAT(warnings, IsEmpty());
}

}  // namespace
}  // namespace kitloft::test::gltf_reading
