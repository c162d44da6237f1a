// What glTF files give to a model's rig.

#include <limits>

#include "models/gltf_files.hpp"
#include "support/rigs.hpp"

namespace kitloft::test::gltf_animations {
namespace {

struct GltfAnimation : Gltf {
    /// Replaces the file's animations with one of a single channel.
    void animate(const std::string& path, const std::vector<float>& times, const std::vector<float>& values,
                 const std::string& interpolation = "LINEAR", int node = 0) {
        const int width = path == "weights" ? 1 : path == "rotation" ? 4 : 3;
        const std::string input = add_accessor(packed(times), static_cast<int>(times.size()), "SCALAR");
        const std::string output = add_accessor(packed(values), static_cast<int>(values.size()) / width,
                                                width == 1 ? "SCALAR" : "VEC" + std::to_string(width));
        tables["animations"] = R"([{"name": "go", "samplers": [{"input": )" + input + R"(, "output": )" + output +
                               R"(, "interpolation": ")" + interpolation +
                               R"("}], "channels": [{"sampler": 0, "target": {"node": )" + std::to_string(node) +
                               R"(, "path": ")" + path + R"("}}]}])";
    }

    /// Gives all four vertices the same joints and weights.
    void add_joint_set(int set, const std::array<std::uint8_t, 4>& joints, const glm::vec4& weights) {
        attributes += ", \"JOINTS_" + std::to_string(set) +
                      "\": " + add_accessor(packed(std::vector(4, joints)), 4, "VEC4", 5121);
        attributes +=
            ", \"WEIGHTS_" + std::to_string(set) + "\": " + add_accessor(packed(std::vector(4, weights)), 4, "VEC4");
    }

    std::string add_target(const std::vector<vec3>& deltas) {
        return R"({"POSITION": )" + add_accessor(packed(deltas), 4, "VEC3") + '}';
    }

    ModelMesh posed_at(double seconds) {
        const Model loaded = built();
        EXPECT_NE(loaded.rig, nullptr);
        return loaded.rig ? loaded.rig->posed_mesh(support::pose_at(*loaded.rig, seconds))
                          : ModelMesh{.vertices = {{}, {}, {}}};
    }

    /// Of the vertex that rests at (1, 0, 0).
    vec3 position_at(double seconds) { return posed_at(seconds).vertices[1].position; }
};

TEST_F(GltfAnimation, AFileWithNeitherSkinsNorAnimationsHasNoRig) {
    EXPECT_EQ(built().rig, nullptr);
}

TEST_F(GltfAnimation, EachInterpolationFollowsTheSpecification) {
    animate("translation", {1, 3}, {0, 0, 0, 0, 8, 0});
    EXPECT_THAT(position_at(1.5), is_near(vec3{1, 2, 0}));
    EXPECT_THAT(position_at(0), is_near(vec3{1, 0, 0}));
    EXPECT_EQ(built().rig->find_clip("go")->seconds, 3);

    animate("translation", {1, 3}, {0, 0, 0, 0, 8, 0}, "STEP");
    EXPECT_THAT(position_at(2.99), is_near(vec3{1, 0, 0}));
    EXPECT_THAT(position_at(3), is_near(vec3{1, 8, 0}));

    // At a quarter, the far value counts 5/32, the leaving tangent 9/64 and the arriving one -3/64, times 2 seconds.
    animate("translation", {1, 3}, {9, 9, 9, 0, 0, 0, 32, 0, 0, 0, 0, 32, 0, 32, 0, 9, 9, 9}, "CUBICSPLINE");
    EXPECT_THAT(position_at(1.5), is_near(vec3{10, 5, -3}));

    // A half turn, whose angle grows evenly.
    animate("rotation", {0, 3}, {0, 0, 0, 1, 0, 0, 1, 0});
    EXPECT_THAT(position_at(1), is_near(vec3{0.5F, 0.8660254F, 0}));
    animate("scale", {0, 1}, {1, 1, 1, 5, 1, 1});
    EXPECT_THAT(position_at(0.5), is_near(vec3{3, 0, 0}));
    EXPECT_THAT(warnings, IsEmpty());
    EXPECT_THAT(built().notes, IsEmpty());
}

TEST_F(GltfAnimation, AMeshThatOnlyNodesMoveIsInMemoryOnce) {
    tables["nodes"] = R"([{"mesh": 0, "children": [1]}, {"mesh": 0, "matrix": [0,2,0,0, 3,0,0,0, 0,0,1,0, 0,0,5,1]}])";
    animate("translation", {0}, {10, 0, 0});
    const Model loaded = built();
    ASSERT_THAT(loaded.rig->data().meshes, SizeIs(1));
    EXPECT_EQ(loaded.rig->data().meshes[0].mesh, loaded.meshes[0]);
    EXPECT_THAT(posed_at(0).bounds.max, is_near(vec3{13, 2, 5}));
    // The child is mirrored, and its front still faces +z.
    EXPECT_THAT(loaded.rig->posed_mesh(loaded.rig->data().rest).indices, ElementsAre(0, 1, 2, 3, 5, 4));
}

TEST_F(GltfAnimation, EveryJointSetCountsAndAJointMayBeOutsideTheScene) {
    add_joint_set(0, {0, 0, 0, 0}, {0.25F, 0.25F, 0.125F, 0.125F});
    add_joint_set(1, {1, 0, 0, 0}, {0.25F, 0, 0, 0});
    tables["nodes"] = R"([{"mesh": 0, "skin": 0, "translation": [50, 0, 0]}, {"name": "still"}, {"name": "arm"},
                          {"children": [2], "scale": [1, 2, 1]}])";
    tables["skins"] = R"([{"joints": [1, 2]}])";
    animate("translation", {0, 1}, {0, 0, 0, 0, 8, 0}, "LINEAR", 2);
    EXPECT_THAT(position_at(0.5), is_near(vec3{1, 2, 0}));
    const Model loaded = built();
    EXPECT_EQ(loaded.rig->data().meshes[0].joints_per_vertex, 8U);
    EXPECT_TRUE(loaded.rig->data().nodes[loaded.rig->find_node("arm")].in_skin);
    EXPECT_FALSE(loaded.rig->data().nodes[0].in_skin);
}

TEST_F(GltfAnimation, MorphTargetsKeepOnlyWhatTheyMoveAndTurnFlatNormals) {
    primitive += R"(, "targets": [)" + add_target({{0, 0, 0}, {-1, 0, -1}, {0, 0, 0}, {0, 0, 0}}) + ", " +
                 add_target(std::vector(4, vec3{0})) + ']';
    mesh += R"(, "weights": [0.25, 0])";
    animate("weights", {0, 1}, {0, 0, 1, 1});
    EXPECT_THAT(position_at(0.5), is_near(vec3{0.5F, 0, -0.5F}));
    EXPECT_THAT(posed_at(1).vertices[0].normal, is_near(vec3{1, 0, 0}));
    const Model loaded = built();
    EXPECT_THAT(loaded.rig->data().meshes[0].targets[1], IsEmpty());
    EXPECT_THAT(loaded.rig->posed_mesh(loaded.rig->data().rest).vertices[1].position, is_near(positions(loaded)[1]));
}

TEST_F(GltfAnimation, EveryClipHasANameOfItsOwn) {
    tables["animations"] = R"([{}, {"name": "walk"}, {"name": "walk"}, {"name": "animation0"}, {"name": 5}])";
    const Model loaded = built();
    std::vector<std::string> names;
    for (const ModelClip& clip : loaded.rig->data().clips) names.push_back(clip.name);
    EXPECT_THAT(names, ElementsAre("animation0_", "walk", "animation2", "animation0", "animation4"));
}

TEST_F(GltfAnimation, AFileOfOnlyASkeletonAndClipsLoads) {
    tables["nodes"] = R"([{"name": "hand"}])";
    tables["meshes"] = "[]";
    animate("translation", {0}, {0, 3, 0});
    const Model clips = built();
    const auto rig = *ModelRig::create(support::sliding_card());
    ModelPose pose = rig->data().rest;
    rig->apply(*clips.rig->find_clip("go"), 0, pose, clips.rig.get());
    EXPECT_THAT(rig->posed_mesh(pose).bounds.max, is_near(vec3{0.5F, 3.5F, 0}));
}

TEST_F(GltfAnimation, ABrokenClipWarnsAndMovesNothingAndTheModelLoads) {
    const auto expect_warning = [&](const char* cause) {
        warnings.clear();
        EXPECT_THAT(position_at(1), is_near(vec3{1, 0, 0})) << cause;
        EXPECT_THAT(warnings,
                    ElementsAre(AllOf(HasSubstr("m.glb"), HasSubstr("animation 0 (\"go\")"), HasSubstr(cause))));
    };
    animate("translation", {1, 0}, {0, 0, 0, 0, 8, 0});
    expect_warning("times are out of order");
    animate("translation", {0, 1}, {0, 8, 0});
    expect_warning("1 values for 2 times");
    animate("translation", {0}, {0, std::numeric_limits<float>::infinity(), 0});
    expect_warning("not a finite number");
    animate("translation", {0}, {0, 8, 0}, "BEZIER");
    expect_warning("unknown interpolation \"BEZIER\"");
    animate("translation", {0}, {0, 8, 0}, "STEP", 9);
    expect_warning("refers to node 9");
}

TEST_F(GltfAnimation, ChannelsForWhatAModelDoesNotHaveAreSkipped) {
    for (const char* path : {"pointer", "weights"}) {
        animate(path, {0}, {1, 1, 1});
        EXPECT_THAT(built().rig->data().clips[0].channels, IsEmpty());
    }
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(GltfAnimation, KeyframesPastTheLimitAreRefusedBeforeTheyAreMadeAndTheModelLoads) {
    accessors += R"(, {"componentType": 5126, "count": 2000000000, "type": "SCALAR"},
                      {"componentType": 5126, "count": 2000000000, "type": "VEC3"})";
    tables["animations"] = R"([{"samplers": [{"input": 2, "output": 3}],
                                "channels": [{"sampler": 0, "target": {"node": 0, "path": "scale"}}]}])";
    const Model loaded = built();
    EXPECT_EQ(loaded.rig, nullptr);
    EXPECT_EQ(loaded.triangle_count(), 1U);
    EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("cannot be animated"), HasSubstr("model_bytes"))));
}

TEST_F(GltfAnimation, KeyframesCountInTheBudget) {
    animate("scale", std::vector<float>(10000), std::vector<float>(30000));
    const Handle<Model> loaded = load<Model>("m.glb", glb());
    EXPECT_GT(assets.stats().resident_bytes, 160000U);
    EXPECT_LT(assets.stats().resident_bytes, 165000U);
}

}  // namespace
}  // namespace kitloft::test::gltf_animations
