// Poses and rigs, apart from any file.

#include <functional>
#include <limits>

#include "media/model/rig_index.hpp"
#include "models/models.hpp"
#include "support/rigs.hpp"

namespace kitloft::test::rigs {
namespace {

using support::pose_at;

float difference(const glm::mat4& a, const glm::mat4& b) {
    float most = 0;
    for (int column = 0; column < 4; ++column) most = std::max(most, glm::distance(a[column], b[column]));
    return most;
}

TEST(ModelPose, BlendingRotationsIsSlerpAlongTheShorterArc) {
    support::RandomRigs random{1};
    for (int i = 0; i < 2000; ++i) {
        const glm::quat from = random.rotation();
        const glm::quat to =
            (i % 3 == 0 ? glm::normalize(from * glm::quat{1, random.vector(0.01F)}) : random.rotation()) *
            (i % 2 == 0 ? 1.F : -1.F);
        const float share = random.number(0, 1);
        ModelPose pose{{{.rotation = from}}};
        pose.blend({{{.rotation = to}}}, share);
        const glm::quat wanted{glm::slerp(glm::dquat{from}, glm::dquat{to}, double{share})};
        ASSERT_LT(difference(pose.nodes[0].matrix(), glm::mat4_cast(wanted)), 1e-5F) << i;
    }
}

TEST(NodePose, AMatrixComesBackFromItsPartsAlsoMirroredOrFlat) {
    support::RandomRigs random{2};
    for (int i = 0; i < 2000; ++i) {
        NodePose pose{random.vector(5), random.rotation(), random.vector(2)};
        for (int axis = 0; axis < 3; ++axis) pose.scale[axis] *= random.below(4) == 0 ? 0.F : 1.F;
        ASSERT_LT(difference(NodePose::from_matrix(pose.matrix()).matrix(), pose.matrix()), 1e-5F) << i;
    }
}

TEST(ModelRig, OutsideItsKeyframesAClipHoldsTheNearest) {
    const auto rig = *ModelRig::create(support::sliding_card());
    EXPECT_EQ(rig->find_clip("slide")->seconds, 1);
    EXPECT_EQ(pose_at(*rig, 0.25).nodes[1].position, (vec3{1, 0, 0}));
    for (const double early : {-1.0, -1e300, std::numeric_limits<double>::quiet_NaN()}) {
        EXPECT_EQ(pose_at(*rig, early).nodes[1].position.x, 0);
    }
    for (const double late : {1.0, 1e300}) EXPECT_EQ(pose_at(*rig, late).nodes[1].position.x, 4);
}

TEST(ModelRig, AnotherRigsClipMovesTheNodesOfTheSameNames) {
    const auto rig = *ModelRig::create(support::sliding_card());
    const ClipChannel up{.times = {0}, .values = {0, 7, 0}};
    RigData other{
        .nodes = {{"hand"}, {"tail"}, {""}}, .rest = {std::vector<NodePose>(3)}, .clips = {{"up", {up, up, up}}}};
    other.clips[0].channels[1].node = 1;
    other.clips[0].channels[2].node = 2;
    const auto source = *ModelRig::create(other);
    ModelPose pose = rig->data().rest;
    rig->apply(*source->find_clip("up"), 0, pose, source.get());
    EXPECT_EQ(pose.nodes[0], NodePose{});
    EXPECT_EQ(pose.nodes[1].position, (vec3{0, 7, 0}));
}

/// Its clip moves each node to x = 1 + its index.
std::shared_ptr<const ModelRig> numbering_rig(const std::vector<RigNode>& nodes) {
    RigData data{.nodes = nodes, .rest = {std::vector<NodePose>(nodes.size())}, .clips = {{"number"}}};
    for (std::uint32_t i = 0; i < nodes.size(); ++i) {
        data.clips[0].channels.push_back({.node = i, .times = {0}, .values = {static_cast<float>(i + 1), 0, 0}});
    }
    return *ModelRig::create(std::move(data));
}

TEST(ModelRig, NodesThatShareANameAreToldApart) {
    const auto moved_by = [](const std::vector<RigNode>& nodes, const std::vector<RigNode>& source_nodes) {
        const auto rig = numbering_rig(nodes);
        const auto source = numbering_rig(source_nodes);
        ModelPose pose = rig->data().rest;
        rig->apply(source->data().clips[0], 0, pose, source.get());
        std::vector<int> numbers;
        numbers.reserve(nodes.size());
        for (const NodePose& node : pose.nodes) numbers.push_back(static_cast<int>(node.position.x));
        return numbers;
    };
    const RigNode bone{.name = "head", .parent = 0, .in_skin = true};
    const std::vector<RigNode> robot{{"neck"}, bone, {"head", 1}, {"eye", 1}, {"eye", 1}};
    const std::vector<RigNode> mesh_first{{"body"}, {"head"}, bone};
    EXPECT_EQ(moved_by(robot, robot), (std::vector{1, 2, 3, 4, 5}));
    EXPECT_EQ(moved_by(robot, {{"neck"}, {"head", 0}}), (std::vector{1, 2, 0, 0, 0}));
    EXPECT_EQ(moved_by({{"neck"}, bone}, robot), (std::vector{1, 2}));
    EXPECT_EQ(moved_by(mesh_first, robot), (std::vector{0, 0, 2}));
    EXPECT_EQ(moved_by(robot, mesh_first), (std::vector{0, 3, 0, 0, 0}));
    EXPECT_EQ(numbering_rig(mesh_first)->find_node("head"), 2);
}

TEST(ModelRig, TheBoundsForCullingHoldEveryVertexOfEveryPose) {
    for (unsigned seed = 0; seed < 100; ++seed) {
        support::RandomRigs random{seed};
        const auto rig = *ModelRig::create(random.rig());
        const auto source = *ModelRig::create(random.rig());
        ModelPose pose = pose_at(*rig, random.number(0, 1));
        ModelPose borrowed = rig->data().rest;
        rig->apply(source->data().clips[0], random.number(0, 1), borrowed, source.get());
        if (seed % 2 == 0) pose.blend(borrowed, random.number(0, 1));

        std::vector<glm::mat4> joints;
        rig->joint_matrices(pose, joints);
        const ModelBounds box = detail::RigIndex::of(*rig).bounds(pose, joints);
        const float reach = detail::pose_reach(*rig, seed % 2 == 0 ? *source : *rig);
        for (const ModelVertex& vertex : rig->posed_mesh(pose).vertices) {
            ASSERT_THAT(glm::clamp(vertex.position, box.min, box.max), is_near(vertex.position)) << seed;
            ASSERT_LE(glm::length(vertex.position), reach) << seed;
        }
    }
}

TEST(ModelRig, DataThatCouldNotBePosedSafelyIsRefused) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    const std::vector<std::function<void(RigData&)>> faults{
        [](RigData& rig) { rig.nodes[1].parent = 1; },
        [](RigData& rig) { rig.nodes[1].parent = -2; },
        [](RigData& rig) { rig.nodes[6].first_weight = UINT32_MAX; },
        [](RigData& rig) { rig.nodes[rig.placements[0].node].weight_count = 2; },
        [](RigData& rig) { rig.rest.nodes.pop_back(); },
        [](RigData& rig) { rig.rest.nodes[0].rotation = {2, 0, 0, 0}; },
        [](RigData& rig) { rig.rest.nodes[0].scale.y = infinity; },
        [](RigData& rig) { rig.joints[0].node = 7; },
        [](RigData& rig) { rig.joints[0].inverse_bind[3].x = infinity; },
        [](RigData& rig) { rig.meshes[0].mesh = nullptr; },
        [](RigData& rig) { rig.meshes[1].joint_weights.pop_back(); },
        [](RigData& rig) { rig.meshes[1].joint_weights[0].joint = 7; },
        [](RigData& rig) { rig.meshes[1].targets[0].push_back({12}); },
        [](RigData& rig) { rig.placements[0].mesh = 3; },
        [](RigData& rig) { rig.placements[0].first_joint = UINT32_MAX; },
        [](RigData& rig) { rig.clips[0].channels[0].node = 7; },
        [](RigData& rig) { rig.clips[0].channels[0].times.clear(); },
        [](RigData& rig) { rig.clips[0].channels[0].times[0] = 2; },
        [](RigData& rig) { rig.clips[0].channels[0].values.pop_back(); },
        [](RigData& rig) { rig.clips[0].channels[0].values[0] = infinity; }};
    for (std::size_t i = 0; i < faults.size(); ++i) {
        RigData rig = support::RandomRigs{3}.rig();
        ASSERT_TRUE(ModelRig::create(rig));
        faults[i](rig);
        EXPECT_FALSE(ModelRig::create(rig)) << i;
    }
}

TEST(ModelRigDeathTest, APoseOrClipOfAnotherRigStopsTheProgram) {
    const auto rig = *ModelRig::create(support::sliding_card());
    ModelPose pose = rig->data().rest;
    EXPECT_DEATH_IF_SUPPORTED(static_cast<void>(rig->posed_mesh({})), "the pose is of another rig");
    EXPECT_DEATH_IF_SUPPORTED(rig->apply({"stray"}, 0, pose), "\"stray\" is of another rig");
    EXPECT_DEATH_IF_SUPPORTED(pose.blend({}, 0.5F), "different rigs");
}

}  // namespace
}  // namespace kitloft::test::rigs
