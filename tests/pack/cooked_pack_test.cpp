#include <algorithm>
#include <filesystem>

#include <kitloft/formats.hpp>
#include <kitloft/pack/write_pack.hpp>

#include "formats/cooked/cooked.hpp"
#include "models/gltf_files.hpp"
#include "pack/zips.hpp"

namespace kitloft::test {
namespace {

constexpr Color red{255, 0, 0};
constexpr Color green{0, 255, 0};
constexpr Color blue{0, 0, 255};

constexpr std::string_view boat_obj =
    "mtllib boat.mtl\nv 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 3\nvt 0.5 0.5\nl 1 2\nf 1 2\n"
    "o hull\nusemtl wood\nf 1/1 2/1 3/1\no sail\nusemtl cloth\nf 1 3 4\n";

Image flag() {
    Image image = Image::filled(16, 2, red);
    image.at(1, 1) = blue;
    return image;
}

void expect_alike(const Model& a, const Model& b) {
    ASSERT_EQ(a.meshes.size(), b.meshes.size());
    for (std::size_t i = 0; i < a.meshes.size(); ++i) {
        const auto fields = [](const ModelMesh& m) {
            return std::tie(m.name, m.vertices, m.indices, m.parts, m.bounds);
        };
        EXPECT_TRUE(fields(*a.meshes[i]) == fields(*b.meshes[i])) << i;
    }
    EXPECT_TRUE(std::ranges::equal(a.nodes, b.nodes, [](const ModelNode& x, const ModelNode& y) {
        return x.name == y.name && x.parent == y.parent && x.mesh == y.mesh && x.transform == y.transform &&
               x.skinned == y.skinned;
    }));
    const auto fields = [](const ModelMaterial& m) {
        const ModelTexture& texture = m.texture;
        return std::tuple{m.name,
                          m.base_color,
                          m.alpha_mode,
                          m.alpha_cutoff,
                          m.double_sided,
                          m.unlit,
                          texture.wrap_u,
                          texture.wrap_v,
                          texture.smooth,
                          texture.min_filter,
                          texture.image.ready() ? *texture.image : Image{}};
    };
    EXPECT_TRUE(std::ranges::equal(a.materials, b.materials, {}, fields, fields));
    EXPECT_EQ(a.bounds, b.bounds);
    EXPECT_EQ(a.notes, b.notes);
}

/// A folder of one file of each kind, and a cooked pack of it.
class CookedPack : public Gltf {
protected:
    CookedPack() {
        add_view(png_of(flag()));
        add_view(png_of(Image::filled(1, 1, green)));
        add_texture(R"({"bufferView": 2}, {"bufferView": 3})");
        tables["materials"] =
            replaced(tables["materials"], "[{", R"([{"alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true, )");
        tables["textures"] = R"([{"source": 0, "sampler": 0}])";
        tables["samplers"] = R"([{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728}])";
        tables["nodes"] = R"([{"name": "mast", "children": [1]}, {"mesh": 0, "translation": [1, 2, 3]}])";
        folder.write("in/flag.PNG", png_of(flag()));
        folder.write("in/sea/boat.obj", boat_obj);
        folder.write("in/sea/boat.mtl", "newmtl wood\nmap_Kd -o 0.25 0 ../flag.PNG\nnewmtl cloth\nKd 0 0 1\n");
        folder.write("in/sail.glb", glb());
        report = pack();
    }

    [[nodiscard]] PackReport pack() const {
        return *write_pack(folder.text_path("in"), zip, {.cookers = *format_cookers(), .workers = 0});
    }

    /// As another tool would: it keeps the names, and works the checksums out anew.
    void rewrite(const std::function<void(RawEntry&)>& change) const {
        std::vector<RawEntry> entries = entries_of(zip);
        std::ranges::for_each(entries, change);
        folder.write("game.zip", zip_of(entries));
    }

    /// Breaks the originals' bytes where they lie, so that whatever reads one fails.
    void damage_originals() const {
        std::string bytes = contents_of(zip);
        for (const std::string name : {"flag.PNG", "sea/boat.obj", "sail.glb"}) {
            bytes[bytes.find(std::string(2, '\0') + name) + 2 + name.size() + 20] ^= 0x55;
        }
        folder.write("game.zip", bytes);
    }

    [[nodiscard]] static std::unique_ptr<Game> play(const std::string& archive, const FormatLimits& limits = {}) {
        auto game = std::make_unique<Game>();
        add_format_loaders(game->assets, limits);
        game->mount(archive);
        return game;
    }

    /// Returns the warnings that the pack gives and the folder does not.
    [[nodiscard]] std::vector<std::string> expect_as_from_the_folder() const {
        const auto game = play(zip);
        Game loose;
        add_format_loaders(loose.assets);
        EXPECT_TRUE(loose.assets.mount(folder.path("in")));
        for (const char* path : {"flag.PNG", "sail.glb#image0", "sail.glb#image1"}) {
            for (const ImageSettings settings : {ImageSettings{}, ImageSettings{red}}) {
                EXPECT_EQ(*game->assets.load_now<Image>(path, {settings}),
                          *loose.assets.load_now<Image>(path, {settings}));
            }
        }
        for (const char* path : {"sea/boat.obj", "sea/boat.obj#sail", "sail.glb", "sail.glb#mast"}) {
            expect_alike(*game->assets.load_now<Model>(path), *loose.assets.load_now<Model>(path));
        }
        EXPECT_EQ(game->assets.stats().resident_bytes, loose.assets.stats().resident_bytes);
        EXPECT_THAT(loose.warnings, ElementsAre(StartsWith("sea/boat.obj:8: faces with fewer")));
        EXPECT_EQ(std::erase(game->warnings, loose.warnings.at(0)), 1U);
        return game->warnings;
    }

    support::TempFolder folder;
    std::string zip = folder.text_path("game.zip");
    PackReport report;
};

TEST_F(CookedPack, GivesWhatTheFolderGivesWithoutReadingTheOriginals) {
    EXPECT_EQ(report.cooked_copies, 4U);
    damage_originals();
    EXPECT_THAT(play(zip)->text("sail.glb"), HasSubstr("damaged"));
    EXPECT_THAT(expect_as_from_the_folder(), IsEmpty());
}

TEST_F(CookedPack, LoadersOfOtherTypesGetTheOriginals) {
    EXPECT_EQ(play(zip)->text("flag.PNG"), png_of(flag()));
    EXPECT_EQ(play(zip)->text("sea/boat.obj"), boat_obj);
}

TEST_F(CookedPack, AnUnknownVersionFallsBackToTheOriginalQuietly) {
    rewrite([](RawEntry& entry) {
        if (entry.name.starts_with(".cooked/")) entry.contents = "KLCK" + little_endian(99, 4) + "laid out another way";
    });
    EXPECT_THAT(expect_as_from_the_folder(), IsEmpty());
}

TEST_F(CookedPack, ADamagedCookedFileFallsBackToTheOriginalWithAWarning) {
    const std::string good = contents_of(zip);
    rewrite([](RawEntry& entry) {
        if (entry.name.starts_with(".cooked/")) entry.contents.back() ^= 1;
    });
    EXPECT_THAT(expect_as_from_the_folder(), AllOf(SizeIs(6), Each(HasSubstr("cooked file is damaged"))));

    folder.write("game.zip", replaced(good, "KLCK", "klck"));
    EXPECT_THAT(expect_as_from_the_folder(), AllOf(SizeIs(6), Each(HasSubstr("cooked file is damaged"))));
}

TEST_F(CookedPack, AnOriginalEditedInsideTheArchiveOverridesItsOldCookedFile) {
    rewrite([](RawEntry& entry) {
        if (entry.name == "sea/boat.obj") entry.contents = replaced(entry.contents, "v 0 1 3", "v 0 1 9");
    });
    EXPECT_EQ(play(zip)->assets.load_now<Model>("sea/boat.obj")->bounds.max.z, 9);
}

TEST_F(CookedPack, AModOverridesTheMaterialsAndTexturesOfACookedModel) {
    damage_originals();
    folder.write("mod.zip", zip_of({{"flag.png", png_of(Image::filled(1, 1, green))},
                                    {"sea/boat.mtl", "newmtl wood\nmap_Kd ../flag.png\nnewmtl cloth\nKd 1 0 0\n"}}));
    const auto game = play(zip);
    const auto boat = game->assets.load_now<Model>("sea/boat.obj");
    EXPECT_EQ(boat->meshes[0]->vertices[0].uv.x, 0.75F);
    game->mount(folder.text_path("mod.zip"));
    game->assets.reload_changed();
    game->assets.wait();
    EXPECT_EQ(boat->meshes[0]->vertices[0].uv.x, 0.5F);
    EXPECT_EQ(*boat->materials[0].texture.image, Image::filled(1, 1, green));
    EXPECT_EQ(boat->materials[1].base_color, red);
}

TEST_F(CookedPack, TheGamesLimitsHoldForCookedFiles) {
    const auto game = play(zip, {.image_side_pixels = 15, .model_bytes = 100});
    EXPECT_THAT(game->assets.load_now<Image>("flag.PNG").error()->message, HasSubstr("image_side_pixels"));
    EXPECT_THAT(game->assets.load_now<Model>("sea/boat.obj").error()->message, HasSubstr("model_bytes"));
}

TEST_F(CookedPack, ABrokenFileIsPackedWithAWarningAndOneWithOutsideBuffersWithNone) {
    folder.write("in/broken.glb", "glTF");
    folder.write("in/apart.gltf", json("apart.bin"));
    folder.write("in/apart.bin", bin);
    report = pack();
    EXPECT_THAT(report.warnings, ElementsAre(testing::Field(&Error::file, "broken.glb")));
    EXPECT_EQ(report.cooked_copies, 4U);
    EXPECT_EQ(report.redone, 3U);
    const auto game = play(zip);
    expect_alike(*game->assets.load_now<Model>("apart.gltf"), *game->assets.load_now<Model>("sail.glb"));
}

TEST_F(CookedPack, APosedModelIsCookedWithItsPoseAndItsParts) {
    attributes += R"(, "JOINTS_0": )" + add_accessor(std::string(16, 0), 4, "VEC4", 5121);
    attributes += R"(, "WEIGHTS_0": )" + add_accessor(packed(std::vector<float>(16, 0.25)), 4, "VEC4");
    tables["skins"] = R"([{"joints": [0]}])";
    tables["samplers"] = R"([{"minFilter": 9728}])";
    tables["nodes"] = R"([{"name": "mast", "scale": [2, 2, 2], "children": [1]},
                          {"mesh": 0, "skin": 0, "translation": [1, 2, 3]}])";
    folder.write("in/sail.glb", glb());
    report = pack();
    damage_originals();
    EXPECT_THAT(expect_as_from_the_folder(), IsEmpty());
    EXPECT_EQ(play(zip)->assets.load_now<Model>("sail.glb#mast")->bounds, (ModelBounds{{0, 0, 0}, {2, 2, 0}}));
}

TEST_F(CookedPack, AModelThatWasCookedWithoutItsPoseGivesWayToItsOriginal) {
    for (const char* note : {"Skins are not applied: the meshes are in their rest pose.",
                             "Morph targets are not applied: the meshes are in their rest pose.",
                             "The extension KHR_materials_pbrSpecularGlossiness is ignored."}) {
        detail::ModelFile unposed;
        unposed.notes = {note};
        rewrite([&](RawEntry& entry) {
            if (entry.name.starts_with(".cooked/sail.glb") && entry.name.ends_with(".model")) {
                entry.contents = text_of(detail::cook_model(unposed));
            }
        });
        EXPECT_EQ(play(zip)->assets.load_now<Model>("sail.glb")->triangle_count(), 1U) << note;
    }
}

TEST_F(CookedPack, MusicPlaysOnAfterEverythingUnusedIsFreed) {
    const std::string sound = packed(std::vector<std::int16_t>(4000, 1234));
    folder.write("in/tune.wav", "RIFF" + little_endian(36 + sound.size(), 4) + "WAVEfmt " +
                                    packed<std::uint32_t>({16, 0x1'0001, 8000, 16000, 0x10'0002}) + "data" +
                                    little_endian(sound.size(), 4) + sound);
    report = pack();
    const auto game = play(zip);
    const std::unique_ptr<AudioDecoder> playing = *game->assets.load_now<AudioStream>("tune.wav")->open();
    std::vector<std::int16_t> samples(2000);
    EXPECT_EQ(playing->read(samples), 2000U);
    EXPECT_GT(game->assets.free_unused(), sound.size());
    folder.write("game.zip", "gone");
    samples.assign(3000, 0);
    EXPECT_EQ(playing->read(samples), 2000U);
    EXPECT_EQ(std::ranges::count(samples, 1234), 2000);
}

// format1.zip was written by the first release and is never made again: players' packs outlive the tool.
TEST_F(CookedPack, APackOfFormatOneStillLoadsFromItsCookedFiles) {
    folder.write("game.zip", contents_of(KITLOFT_SOURCE_DIR "/tests/pack/format1.zip"));
    damage_originals();
    EXPECT_THAT(expect_as_from_the_folder(), IsEmpty());
}

}  // namespace
}  // namespace kitloft::test
