// A small file cannot take much memory, and a model counts against the budget for what it takes.

#include "models/gltf_files.hpp"
#include "support/memory_cap.hpp"

namespace kitloft::test::gltf_memory {
namespace {

struct GltfMemory : Gltf {
    /// Makes the mesh 3,000 vertices, which take 120 KB once read.
    void make_large() {
        attributes = R"("POSITION": )" + add_accessor(std::string(36'000, 0), 3000, "VEC3");
        primitive = R"("mode": 4)";
        tables.erase("scenes");
    }

    void expect_refused_in_little_memory(const std::string& field) {
        const std::string file = glb();
        const support::MemoryCap cap{100};
        const Error refusal = error<Model>("m.glb", file);
        EXPECT_EQ(refusal.code, ErrorCode::over_limit);
        EXPECT_THAT(refusal.message, HasSubstr(field));
    }

    /// A picture of that size, as far as its header goes.
    static std::string huge_bmp(int side) {
        return "BM" + packed<std::int32_t>({0, 0, 62, 40, side, side, 0x1'0001, 0, 0, 0, 0, 0, 0, 0, 0});
    }
};

TEST_F(GltfMemory, AnAccessorThatThousandsOfPrimitivesUseIsRefused) {
    make_large();
    primitive += "}, " + numbered(5000, R"({"attributes": {"POSITION": 2}})") + R"(, {"attributes": {})";
    expect_refused_in_little_memory("model_expansion");
}

TEST_F(GltfMemory, AnAccessorWithNoBufferCannotFillTheWholeLimit) {
    accessors += R"(, {"componentType": 5126, "count": 21000000, "type": "VEC3"})";
    attributes = R"("POSITION": 2)";
    primitive = R"("mode": 4)";
    expect_refused_in_little_memory("model_expansion");
}

TEST_F(GltfMemory, AMeshThatThousandsOfNodesPoseIsSharedIfTheyAgreeAndOtherwiseRefused) {
    make_large();
    primitive += R"(, "targets": [{"POSITION": 2}])";
    tables["nodes"] = '[' + numbered(5000, R"({"mesh": 0, "weights": [@]})") + ']';
    expect_refused_in_little_memory("model_expansion");

    tables["nodes"] = '[' + numbered(5000, R"({"mesh": 0, "weights": [1]})") + ']';
    const support::MemoryCap cap{100};
    const Handle<Model> shared = load<Model>("m.glb", glb());
    ASSERT_TRUE(shared.ready());
    EXPECT_EQ(shared->triangle_count(), 5'000'000);
    EXPECT_LT(assets.stats().resident_bytes, 2'000'000U);
}

TEST_F(GltfMemory, ACrowdOfThousandsWithASkinEachTakesOneMesh) {
    make_large();
    attributes += R"(, "JOINTS_0": )" + add_accessor(std::string(12'000, 0), 3000, "VEC4", 5121);
    attributes += R"(, "WEIGHTS_0": )" + add_accessor(std::string(12'000, 1), 3000, "VEC4", 5121);
    tables["nodes"] =
        '[' + numbered(4000, R"({"translation": [@, 0, 0]})") + ',' + numbered(4000, R"({"mesh": 0, "skin": @})") + ']';
    tables["skins"] = '[' + numbered(4000, R"({"joints": [@]})") + ']';
    const support::MemoryCap cap{100};
    const Handle<Model> crowd = load<Model>("m.glb", glb());
    ASSERT_TRUE(crowd.ready());
    EXPECT_EQ(crowd->triangle_count(), 4'000'000);
    EXPECT_EQ(crowd->bounds.max.x, 3999);
    EXPECT_THAT(crowd->meshes, SizeIs(1));
    EXPECT_THAT(crowd->rig->data().meshes, SizeIs(1));
    // The model's 8,000 nodes, and the rig's.
    EXPECT_LT(assets.stats().resident_bytes, 3'000'000U);
}

TEST_F(GltfMemory, ThousandsOfTargetsThatShareAnAccessorAreRefused) {
    accessors += R"(, {"componentType": 5126, "count": 300000, "type": "VEC3"})";
    attributes = R"("POSITION": 2)";
    primitive = R"("targets": [)" + numbered(2000, R"({"POSITION": 2})") + ']';
    mesh += R"(, "weights": [)" + numbered(2000, "1") + ']';
    expect_refused_in_little_memory("model_expansion");
}

TEST_F(GltfMemory, AHugeTableOfEmptyEntriesIsRefused) {
    tables["materials"] = '[' + numbered(120'000, "{}") + ']';
    expect_refused_in_little_memory("model_expansion");
}

TEST_F(GltfMemory, AnEmbeddedPictureThatDoesNotFitIsRefusedBeforeItIsDecoded) {
    add_view(blank_png(32, 32));
    add_texture(R"({"bufferView": 2})");
    Files small{{.model_bytes = 4000}};
    const Handle<Image> picture = small.load<Model>("m.glb", glb())->materials.at(0).texture.image;
    ASSERT_TRUE(picture.failed());
    EXPECT_THAT(picture.error()->message, HasSubstr("model_bytes"));

    add_view(huge_bmp(16'000));
    tables["images"] = R"([{"bufferView": 3}])";
    const Handle<Image> huge = built().materials.at(0).texture.image;
    ASSERT_TRUE(huge.failed());
    EXPECT_THAT(huge.error()->message, HasSubstr("model_expansion"));
}

TEST_F(GltfMemory, EmbeddedPicturesMayBeCompressedAsFarAsAJpegIs) {
    // 400 MB of pixels. These are cut short, which is found only once they have been admitted.
    add_view(huge_bmp(10'000) + std::string(600'000, 0));
    add_texture(R"({"bufferView": 2})");
    const Handle<Image> picture = built().materials.at(0).texture.image;
    ASSERT_TRUE(picture.failed());
    EXPECT_THAT(picture.error()->message, HasSubstr("cut short"));
}

TEST_F(GltfMemory, PixelsThatWereDecodedForAModelCountOnceWhetherOrNotItIsLoaded) {
    constexpr std::size_t pixel_bytes = sizeof(Color) * 256 * 256;
    add_view(blank_png(256, 256));
    add_view(blank_png(1, 1));
    add_texture(R"({"bufferView": 2}, {"bufferView": 3})");
    write("m.glb", glb());
    const Handle<Image> other = assets.load_now<Image>("m.glb#image1");
    EXPECT_GT(assets.stats().resident_bytes, pixel_bytes);
    const Handle<Model> whole = assets.load_now<Model>("m.glb");
    EXPECT_THAT(assets.stats().resident_bytes, AllOf(testing::Gt(pixel_bytes), testing::Lt(pixel_bytes + 10'000)));
}

TEST_F(GltfMemory, NamesAndTheNodesOfALabelledPartCount) {
    const std::string name(100'000, 'n');
    tables["nodes"] = R"([{"name": "ship", "children": [1]}, {"mesh": 0, "name": ")" + name + "\"}]";
    const Handle<Model> whole = load<Model>("m.glb", glb());
    EXPECT_GT(assets.stats().resident_bytes, name.size());
    const Handle<Model> ship = assets.load_now<Model>("m.glb#ship");
    EXPECT_GT(assets.stats().resident_bytes, 2 * name.size());
}

}  // namespace
}  // namespace kitloft::test::gltf_memory
