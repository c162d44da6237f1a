#include <array>
#include <bit>
#include <cstdint>
#include <string>

#include "raylib/raylib_game.hpp"

namespace {

using namespace support;
using kitloft::raylib::Animations;
using testing::HasSubstr;

/// With no window, since animations need none.
struct RaylibAnimation : testing::Test, RaylibLog, GameFiles {
    kitloft::raylib::Loaders loaders = kitloft::raylib::add_loaders(assets);
};

/// One joint, moved by an animation with a name and by one without. Its picture does not exist.
const std::string rig_gltf = R"({"asset": {"version": "2.0"}, "nodes": [{"children": [1]}, {"name": "hip"}],
    "skins": [{"joints": [1]}], "images": [{"uri": "skin.png"}], "buffers": [{"byteLength": 56, "uri": "keys.bin"}],
    "bufferViews": [{"buffer": 0, "byteLength": 56}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"},
        {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 32, "componentType": 5126, "count": 2, "type": "VEC3"}],
    "animations": [
        {"samplers": [{"input": 0, "output": 1}], "name": "Walk",
         "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]},
        {"samplers": [{"input": 0, "output": 2}],
         "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}]})";

std::string rig_keys(float first_x, float second_x) {
    const std::array<float, 14> keys{0, 1, first_x, 0, 0, first_x, 0, 0, second_x, 0, 0, second_x, 0, 0};
    return {reinterpret_cast<const char*>(keys.data()), sizeof keys};
}

std::string edited_rig(const std::string& from, const std::string& to) {
    return std::string{rig_gltf}.replace(rig_gltf.find(from), from.size(), to);
}

/// One bone, which stands at x = 7 for the two frames of "Idle".
std::string idle_iqm() {
    std::string file{"INTERQUAKEMODEL\0", 16};
    const auto append = [&](std::initializer_list<std::uint32_t> words) {
        for (const std::uint32_t word : words) append_little_endian(file, word, 4);
    };
    constexpr auto one = std::bit_cast<std::uint32_t>(1.0F);
    append({2, 264, 0, 32, 124, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 156, 1, 244, 2, 0, 264, 0, 0, 0, 0, 0});
    file.append("Idle").append(28, '\0');
    append({0xFFFFFFFF, 0, std::bit_cast<std::uint32_t>(7.0F), 0, 0, 0, 0, 0, one, one, one, one});
    file.append(40, '\0');
    append({0, 0, 2, one, 0});
    return file;
}

float joint_x(const ModelAnimation& clip) {
#if RAYLIB_VERSION_MAJOR >= 6
    return clip.keyframePoses[0][0].translation.x;
#else
    return clip.framePoses[0][0].translation.x;
#endif
}

TEST_F(RaylibAnimation, ComesFromAPackByNameByNumberOrAllTogether) {
    ASSERT_TRUE(assets.mount(std::make_shared<WatchedPack>(
        NamedFiles{{"m/a.gltf", rig_gltf}, {"m/keys.bin", rig_keys(3, 5)}, {"b.iqm", idle_iqm()}})));
    const auto all = assets.load_now<Animations>("m/a.gltf");
    ASSERT_EQ(message_of(all), "");
    ASSERT_EQ(all->clips().size(), 2U);
    EXPECT_STREQ(all->clips()[1].name, "");
    EXPECT_TRUE(assets.list().at(0).warnings.empty());
    for (const auto& [path, x] :
         {std::pair{"m/a.gltf#walk", 3.0F}, {"m/a.gltf#1", 5.0F}, {"m/a.gltf", 3.0F}, {"b.iqm#Idle", 7.0F}}) {
        const auto clip = assets.load_now<ModelAnimation>(path);
        ASSERT_EQ(message_of(clip), "");
        EXPECT_FLOAT_EQ(joint_x(*clip), x) << path;
    }
    EXPECT_THAT(message_of(assets.load_now<ModelAnimation>("m/a.gltf#Run")), HasSubstr("The file has Walk, 0, 1"));
}

TEST_F(RaylibAnimation, FollowsItsBufferAndKeepsItsPosesWhenItsNameIsGone) {
    files->write("keys.bin", rig_keys(3, 5));
    files->write("a.gltf", rig_gltf);
    const auto walk = assets.load_now<ModelAnimation>("a.gltf#Walk");
    const ModelAnimation& held = *walk;
    save("keys.bin", rig_keys(4, 5));
    EXPECT_FLOAT_EQ(joint_x(held), 4);

    files->write("keys.bin", rig_keys(9, 9));
    save("a.gltf", edited_rig("Walk", "Stroll"));
    EXPECT_THAT(message_of(walk), HasSubstr("no label"));
    EXPECT_FLOAT_EQ(joint_x(held), 4);
}

TEST_F(RaylibAnimation, ItsPosesCountOnceAgainstTheBudget) {
    files->write("keys.bin", rig_keys(3, 5));
    auto first = load<ModelAnimation>("a.gltf", rig_gltf);
    // Two animations of a second, at about 60 frames each.
    EXPECT_NEAR(static_cast<double>(assets.stats().resident_bytes), 120.0 * (sizeof(Transform) + sizeof(void*)), 400);
    first.reset();
    assets.update();
    EXPECT_EQ(assets.stats().resident_bytes, 0U);
}

TEST_F(RaylibAnimation, ABrokenFileIsAnErrorAndKeepsTheOldValue) {
    files->write("keys.bin", rig_keys(3, 5));
    const auto gltf = load<Animations>("a.gltf", rig_gltf);
    const auto iqm = load<Animations>("b.iqm", idle_iqm());
    for (std::size_t kept = 0; kept < rig_gltf.size(); kept += 7) {
        files->write("b.iqm", idle_iqm().substr(0, kept % idle_iqm().size()));
        save("a.gltf", rig_gltf.substr(0, kept));
        EXPECT_THAT(message_of(gltf), HasSubstr("cut short"));
        EXPECT_THAT(message_of(iqm), HasSubstr("cut short"));
    }
    for (const char* section : {"skins", "animations"}) {
        save("a.gltf", edited_rig(section, "unused"));
        EXPECT_THAT(message_of(gltf), HasSubstr("a.gltf: raylib finds no skeletal animation"));
    }
    EXPECT_FLOAT_EQ(joint_x(gltf->clips()[1]), 5);
    EXPECT_FLOAT_EQ(joint_x(iqm->clips()[0]), 7);
}

TEST_F(RaylibAnimation, ASkeletonAtTheRootLoadsOrIsRefusedWhereRaylibWouldCrash) {
    files->write("keys.bin", rig_keys(3, 5));
    const auto all = load<Animations>("a.gltf", edited_rig(R"("children": [1])", ""));
#if RAYLIB_VERSION_MAJOR == 6 && RAYLIB_VERSION_MINOR == 0
    EXPECT_THAT(message_of(all), HasSubstr("first joint has no parent"));
#else
    EXPECT_EQ(message_of(all), "");
#endif
}

}  // namespace
