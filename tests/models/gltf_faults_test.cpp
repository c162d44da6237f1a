#include <limits>
#include <type_traits>

#include <tiny_gltf.h>

#include "models/gltf_files.hpp"

namespace kitloft::test::gltf_faults {
namespace {

struct GltfFault : Gltf {
    Error refusal() { return error<Model>("m.glb", glb()); }

    /// The error once `from` has been changed to `to` in the file's JSON.
    Error changed(std::string_view from, std::string_view to) {
        write("m.bin", bin);
        return error<Model>("m.gltf", replaced(json("m.bin"), from, to));
    }
};

TEST_F(GltfFault, ARequiredExtensionThatWeLackIsNamed) {
    tables["extensionsRequired"] = R"(["KHR_texture_transform", "KHR_draco_mesh_compression"])";
    tables["buffers"] = R"([{"byteLength": 4, "uri": "gone.bin"}])";
    EXPECT_EQ(refusal().code, ErrorCode::unsupported);
    EXPECT_THAT(refusal().message, HasSubstr("extension KHR_draco_mesh_compression, which"));
}

TEST_F(GltfFault, OtherVersionsAndOtherFilesAreToldApart) {
    EXPECT_THAT(changed("\"2.0\"", "\"1.0\"").message, HasSubstr("this is glTF 1.0"));
    EXPECT_THAT(changed("\"2.0\"", R"("2.1", "minVersion": "2.1")").message, HasSubstr("this is glTF 2.1"));
    EXPECT_THAT(error<Model>("m.glb", glb().replace(4, 1, "\1")).message, HasSubstr("this is glTF 1"));
    EXPECT_THAT(error<Model>("m.glb", blank_png(1, 1)).message, HasSubstr("not a glTF model"));
    EXPECT_THAT(error<Model>("m.gltf", "{}").message, HasSubstr("no asset.version"));
    EXPECT_THAT(error<Model>("m.gltf", "{\n\"asset\": {\n,}}").message, StartsWith("m.gltf:3: "));
}

TEST_F(GltfFault, ACutAtAnyByteIsRefused) {
    const std::string whole = glb();
    for (std::size_t kept = 4; kept < whole.size(); ++kept) {
        ASSERT_THAT(error<Model>("m.glb", whole.substr(0, kept)).message, HasSubstr("cut short")) << kept;
        // Nor is the length in the header trusted to cover the chunks.
        if (kept >= 12) error<Model>("m.glb", whole.substr(0, kept).replace(8, 4, little_endian(kept, 4)));
    }
}

TEST_F(GltfFault, AMissingOrShortBufferIsNamed) {
    const Error missing = error<Model>("m.gltf", json("gone.bin"));
    EXPECT_EQ(missing.code, ErrorCode::not_found);
    EXPECT_EQ(missing.file, "gone.bin");
    write("short.bin", bin.substr(0, 50));
    EXPECT_THAT(error<Model>("m.gltf", json("short.bin")).message,
                HasSubstr("(short.bin) is cut short, at 50 bytes of 56"));
    EXPECT_EQ(error<Model>("m.gltf", json("../m.bin")).code, ErrorCode::bad_path);
}

TEST_F(GltfFault, NoIndexOffsetOrCountIsTrusted) {
    struct Fault {
        const char* from;
        const char* to;
        const char* cause;
    };
    add_texture(R"({"uri": "a.png"})");
    for (const Fault& fault : std::vector<Fault>{
             {R"("POSITION": 0)", R"("POSITION": 2)", "accessor 2, but has only 2"},
             {R"("POSITION": 0)", R"("POSITION": 1)", "(POSITION) has the wrong type"},
             {R"("POSITION": 0)", R"("POSITION": "0")", "attributes"},
             {R"("indices": 1)", R"("indices": -2)", "accessor -2"},
             {R"("indices": 1)", R"("mode": 7)", "unknown mode 7"},
             {R"("count": 4)", R"("count": 5)", "runs past the end of bufferView 0"},
             {R"("count": 4)", R"("count": 2)", "uses vertex 2 of only 2"},
             {R"("count": 4)", R"("count": -4)", "count"},
             {R"("count": 4)", R"("count": 4, "byteOffset": 4294967295)", "runs past the end"},
             {R"("bufferView": 0)", R"("bufferView": 2)", "bufferView 2, but"},
             {R"("byteOffset": 48)", R"("byteOffset": 49)", "bufferView 1 runs past the end of its buffer"},
             {R"("byteLength": 48)", R"("byteLength": 48, "byteStride": 8)", "longer than its byteStride"},
             {R"("buffer": 0)", R"("buffer": 1)", "buffer 1, but"},
             {"5123", "5122", "indices are not unsigned"},
             {R"("material": 0)", R"("material": 1)", "material 1, but"},
             {R"("index": 0)", R"("index": 1)", "texture 1, but"},
             {R"("source": 0)", R"("source": 1)", "image 1, but"},
             {R"("source": 0)", R"("source": 0, "sampler": 0)", "sampler 0, but"},
             {R"("mesh": 0)", R"("mesh": 1)", "mesh 1, but"},
             {R"("mesh": 0)", R"("children": [1])", "node 1, but"},
             {R"("mesh": 0)", R"("scale": [1, 2])", "too few or too many numbers"},
             {R"("mesh": 0)", R"("mesh": 0, "scale": [1e39, 1, 1])", "beyond what a float can hold"},
             {R"("nodes": [0])", R"("nodes": [3])", "node 3, but"},
             {R"("nodes": [0])", R"("nodes": [0, 0])", "in the scene twice"},
             {R"("scenes")", R"("scene": 1, "scenes")", "scene 1, but"}}) {
        EXPECT_THAT(changed(fault.from, fault.to).message, AllOf(StartsWith("m.gltf: "), HasSubstr(fault.cause)));
    }
}

TEST_F(GltfFault, AttributesMustBeLongEnoughAndPositionsFinite) {
    accessors += R"(, {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"})";
    EXPECT_THAT(changed(R"("POSITION": 0)", R"("POSITION": 0, "NORMAL": 2)").message, HasSubstr("NORMAL has fewer"));
    bin.replace(4, 4, packed<float>({std::numeric_limits<float>::quiet_NaN()}));
    EXPECT_THAT(refusal().message, HasSubstr("not a finite number"));
}

TEST_F(GltfFault, SparseIndicesMustRiseAndFit) {
    add_view(packed<std::uint8_t>({2, 1, 4}));
    accessors += R"(, {"componentType": 5126, "count": 4, "type": "VEC3", "sparse": {"count": 2,
        "indices": {"bufferView": 2, "componentType": 5121}, "values": {"bufferView": 0}}})";
    attributes = R"("POSITION": 2)";
    EXPECT_THAT(refusal().message, HasSubstr("out of order or out of range"));
    EXPECT_THAT(changed("5121", R"(5121, "byteOffset": 1)").message, HasSubstr("out of order or out of range"));
    // A tinygltf whose offsets have no sign, such as 2.9, takes a negative one for none.
    constexpr bool signed_offset = std::is_signed_v<decltype(tinygltf::Accessor{}.sparse.indices.byteOffset)>;
    EXPECT_THAT(changed("5121", R"(5121, "byteOffset": -1)").message,
                HasSubstr(signed_offset ? "runs past the end" : "out of order or out of range"));
    EXPECT_THAT(changed(R"("count": 2)", R"("count": -1)").message, HasSubstr("runs past the end"));
}

TEST_F(GltfFault, NodesMustFormTrees) {
    tables["nodes"] = R"([{"children": [1]}, {"children": [0]}])";
    EXPECT_EQ(refusal().code, ErrorCode::cycle);
    tables["nodes"] = R"([{"children": [1, 1]}, {}])";
    EXPECT_THAT(refusal().message, HasSubstr("node 1 has two parents"));
}

TEST_F(GltfFault, ASmallFileThatClaimsAHugeMeshIsRefusedByTheLimit) {
    accessors += R"(, {"componentType": 5126, "count": 4000000000, "type": "VEC3"})";
    attributes = R"("POSITION": 2, "NORMAL": 2)";
    for (const char* way : {R"("indices": 1)", R"("mode": 5)"}) {
        primitive = way;
        EXPECT_EQ(refusal().code, ErrorCode::over_limit);
        EXPECT_THAT(refusal().message, HasSubstr("model_bytes"));
    }
}

TEST_F(GltfFault, TheLimitCountsAMeshEachTimeItIsPlaced) {
    Files small{{.model_bytes = 3 * (sizeof(ModelVertex) + sizeof(std::uint32_t))}};
    EXPECT_TRUE(small.attempt<Model>("m.glb", glb()).ready());
    tables["nodes"] = R"([{"mesh": 0, "children": [1]}, {"mesh": 0}])";
    EXPECT_EQ(small.error<Model>("m.glb", glb()).code, ErrorCode::over_limit);
}

TEST_F(GltfFault, EmbeddedPicturesAreLimitedTogether) {
    add_view(blank_png(32, 32));
    add_texture(R"({"bufferView": 2}, {"bufferView": 2})");
    Files small{{.model_bytes = 4000}};
    EXPECT_TRUE(small.attempt<Model>("m.glb", glb()).ready());
    EXPECT_EQ(small.assets.load_now<Image>("m.glb#image1").error()->code, ErrorCode::over_limit);
}

TEST_F(GltfFault, DeepNestingIsRefusedByTheLimit) {
    tables["extras"] = std::string(100'000, '[') + std::string(100'000, ']');
    EXPECT_THAT(refusal().message, HasSubstr("nesting_levels"));
}

}  // namespace
}  // namespace kitloft::test::gltf_faults
