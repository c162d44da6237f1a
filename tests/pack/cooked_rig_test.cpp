#include <kitloft/formats.hpp>
#include <kitloft/pack.hpp>

#include "pack/cooked_faults.hpp"
#include "pack/zips.hpp"
#include "support/rigs.hpp"

namespace kitloft::test::cooked_rigs {
namespace {

using detail::ModelFile;

/// Its rig has the card twice: shared with the model, and as a skinned mesh with a morph target.
ModelFile rigged_file() {
    RigData rig = support::sliding_card();
    ModelFile file;
    file.meshes = {*rig.meshes[0].mesh};
    file.nodes = {{.mesh = 0}};
    file.materials = {{}};
    rig.meshes.push_back(
        {std::exchange(rig.meshes[0].mesh, nullptr), 1, std::vector<JointWeight>(4, {0, 1}), {{{2, {0, 0, 1}}}}});
    rig.placements.push_back({1, 1, 0});
    rig.nodes[1].weight_count = 1;
    rig.rest.weights = {0.5F};
    file.rig = {rig, {0, -1}};
    return file;
}

TEST(CookedRig, ACharacterFromACookedFileTakesTheSamePoses) {
    const support::TempFolder folder;
    const std::string pack = folder.text_path() + "/forest.zip";
    const std::string files = KITLOFT_SOURCE_DIR "/examples/forest/assets";
    ASSERT_TRUE(write_pack(files, pack, {.cookers = *format_cookers()}));
    Assets from_files{{.workers = 0}};
    Assets from_pack{{.workers = 0}};
    ASSERT_TRUE(from_files.mount(files) && from_pack.mount(zip_source(pack)));
    add_format_loaders(from_files);
    add_format_loaders(from_pack);
    from_pack.add_loader<ModelFile>([](LoadContext& in) { return detail::read_cooked_model(in.cooked(), {}); },
                                    {.extensions = {"glb"}, .cooked = "model"});
    ASSERT_FALSE(from_pack.load_now<ModelFile>("ranger.glb")->outdated);

    const auto original = from_files.load_now<Model>("ranger.glb")->rig;
    const auto cooked = from_pack.load_now<Model>("ranger.glb")->rig;
    ASSERT_EQ(cooked->data().clips.size(), 4U);
    for (std::size_t clip = 0; clip < 4; ++clip) {
        EXPECT_EQ(cooked->data().clips[clip].name, original->data().clips[clip].name);
        EXPECT_EQ(cooked->posed_mesh(support::pose_at(*cooked, 0.45, clip)).vertices,
                  original->posed_mesh(support::pose_at(*original, 0.45, clip)).vertices);
    }
    EXPECT_TRUE(cooked->data().nodes[cooked->find_node("hand.R")].in_skin);
}

TEST(CookedRig, BehindAGoodChecksumNoCutOrChangedByteBreaksAPromise) {
    const std::string cooked = text_of(detail::cook_model(rigged_file()));
    ASSERT_EQ(support::cooked_fault(cooked), "");
    for (std::size_t at = 0; at < cooked.size(); ++at) {
        EXPECT_EQ(support::cooked_fault(cooked.substr(0, at)), std::nullopt) << at;
        for (const int value : {0, 1, 3, 0x7F, 0xFF}) {
            std::string changed = cooked;
            changed[at] = static_cast<char>(value);
            EXPECT_EQ(support::cooked_fault(changed).value_or(""), "") << at << " set to " << value;
        }
    }
}

TEST(CookedRig, AMeshCountsAgainstTheLimitEachTimeItIsPlaced) {
    ModelFile file = rigged_file();
    EXPECT_TRUE(detail::read_cooked_model(detail::cook_model(file), {.model_bytes = 2000}));
    file.rig->data.placements.resize(20);
    EXPECT_EQ(detail::read_cooked_model(detail::cook_model(file), {.model_bytes = 2000}).error().code,
              ErrorCode::over_limit);
}

TEST(CookedRig, AModelThatWasCookedWithoutItsRigIsOutdated) {
    const auto is_outdated = [](const ModelFile& file) {
        return detail::read_cooked_model(detail::cook_model(file), {})->outdated;
    };
    ModelFile file = rigged_file();
    file.nodes[0].skinned = true;
    EXPECT_FALSE(is_outdated(file));
    file.rig.reset();
    EXPECT_TRUE(is_outdated(file));
    file.nodes[0].skinned = false;
    EXPECT_FALSE(is_outdated(file));
    file.notes = {"Animations are left out."};
    EXPECT_TRUE(is_outdated(file));
}

}  // namespace
}  // namespace kitloft::test::cooked_rigs
