#include <algorithm>
#include <cmath>
#include <locale>
#include <numbers>
#include <random>

#include "models/models.hpp"

namespace kitloft::test::obj_reading {
namespace {

const std::string square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";
/// Two faces that meet at a right angle along the y axis, facing +z and +x.
const std::string fold = "v 0 0 0\nv 0 1 0\nv -1 0 0\nv 0 0 -1\n";

struct Obj : ModelFiles {
    Model obj(const std::string& text) { return model("m.obj", text); }
    Error obj_error(const std::string& text) { return error<Model>("m.obj", text); }
};

TEST_F(Obj, CornersThatAgreeShareAVertex) {
    const Model model = obj(square + "vt 0 0\nvt 1 0.25\nvn 0 0 2\nf 1/1/1 2/1/1 3/1/1\nf 1/1/1 3/2/1 4/1/1\n");
    const ModelMesh& mesh = *model.meshes.at(0);
    EXPECT_THAT(mesh.indices, ElementsAre(0, 1, 2, 0, 3, 4));
    EXPECT_EQ(mesh.vertices[3], (ModelVertex{{1, 1, 0}, {0, 0, 1}, {1, 0.75}, {}}));
    EXPECT_EQ(model.bounds, (ModelBounds{{0, 0, 0}, {1, 1, 0}}));
}

TEST_F(Obj, BoundsLeaveOutPointsThatNoFaceUses) {
    const Model model = obj(square + "v 9 9 9\nf 1 2 3\nl 4 5\np 5\n");
    EXPECT_EQ(model.bounds.max, vec3(1, 1, 0));
    EXPECT_THAT(model.notes, ElementsAre("Points and lines are left out."));
}

TEST_F(Obj, EverySpellingOfAFaceGivesTheSameTriangles) {
    const std::vector<vec3> clean = positions(obj(square + "f 1 2 3 4\n"));
    ASSERT_THAT(clean, SizeIs(6));
    for (const char* face :
         {"f -4 -3 -2 -1\nv 5 5 5", "f 1// 2// 3// 4//", "f 1/ 2/ 3/ 4/", "f 1/0/0 2/0 +3 04", "f 1 2 \\\n 3 4",
          "f 1 2\\\r\n3 \\ \n4\\", "\tf\t1  2\t3 4 # a quad", "# C:\\\nf 1 2 3 4"}) {
        EXPECT_EQ(positions(obj(square + face)), clean) << face;
    }
    EXPECT_EQ(positions(obj("v 0 0 0\nf 1 2 3 4\n" + square.substr(8))), clean);
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Obj, NegativeIndicesStillCountBackAfterAFaceThatLookedAhead) {
    EXPECT_EQ(positions(obj("f 1 2 3\n" + square + "f -1 -2 -3\nv 7 7 7\n")),
              positions(obj(square + "f 1 2 3\nf 4 3 2")));
}

TEST_F(Obj, EverySpellingOfANumberIsRead) {
    const std::vector<std::pair<std::string, float>> numbers{{".8e-1", 0.08F},
                                                             {"-.7e+02", -70},
                                                             {"+3", 3},
                                                             {"2.", 2},
                                                             {"1E2", 100},
                                                             {"-0.1", -0.1F},
                                                             {"0,25", 0.25F},
                                                             {"1e-60", 0},
                                                             {"007.5", 7.5},
                                                             {"0.12345678901234567890123", 0.123456789F},
                                                             {"123456789012345678901234", 1.23456789012e23F}};
    for (const auto& [spelling, value] : numbers) {
        EXPECT_EQ(positions(obj("v 0 " + spelling + " 0\nf 1 1 1")).at(0).y, value) << spelling;
    }
}

TEST_F(Obj, AFileAsPeopleSaveItGivesTheSameModel) {
    struct Commas : std::numpunct<char> {
        [[nodiscard]] char do_decimal_point() const override { return ','; }
    };
    const std::string text = "o part\nv 0.5 0 0\nv 1 0 1e-1\nv 1 \\\n 1.25 0\nvt 0.5\nf 1/1 2/1 3/1\n";
    const Model clean = obj(text);
    std::vector<std::string> variants = as_people_save_it(text);
    variants.push_back(replaced(text, "\n", "\r"));
    variants.push_back(replaced(text, ".", ","));
    const std::locale before = std::locale::global({std::locale::classic(), new Commas});
    for (const std::string& variant : variants) {
        const Model saved = model("SAVED.OBJ", variant);
        EXPECT_EQ(saved.merged_mesh()->vertices, clean.meshes[0]->vertices) << variant;
        EXPECT_EQ(saved.merged_mesh()->name, "part");
    }
    std::locale::global(before);
}

TEST_F(Obj, VertexColoursMayBeSharesOrBytesAndAWeightIsNotOne) {
    EXPECT_THAT(corners(obj("v 0 0 0 1 0.5 0\nv 1 0 0 0.5\nv 0 1 0 0 0 1 0.2\nf 1 2 3"), &ModelVertex::color),
                ElementsAre(Color{255, 128, 0}, Color{}, Color{0, 0, 255, 51}));
    EXPECT_THAT(corners(obj("v 0 0 0 200 100 0\nv 1 0 0 1 1 1\nf 1 2 2"), &ModelVertex::color),
                ElementsAre(Color{200, 100, 0}, Color{1, 1, 1}, Color{1, 1, 1}));
}

TEST_F(Obj, MissingNormalsAreFlatUnlessFacesShareASmoothingGroup) {
    const vec3 x{1, 0, 0};
    const vec3 z{0, 0, 1};
    const auto between = is_near(glm::normalize(x + z));
    for (const char* faces : {"f 1 2 3\nf 1 4 2", "s 1\nf 1 2 3\ns 2\nf 1 4 2", "s 1\nf 1 2 3\ns off\nf 1 4 2",
                              "vn 0 0 0\nvn nan -nan 1.#QNAN\nf 1//1 2//1 3//1\nf 1//2 4//2 2//2"}) {
        EXPECT_THAT(corners(obj(fold + faces), &ModelVertex::normal), ElementsAre(z, z, z, x, x, x)) << faces;
    }
    for (const char* faces : {"s 1\nf 1 2 3\nf 1 4 2", "vt 0 0\nvt 1 1\ns on\nf 1/1 2/1 3/1\ng other\nf 1/2 4/2 2/2"}) {
        EXPECT_THAT(corners(obj(fold + faces), &ModelVertex::normal),
                    ElementsAre(between, between, is_near(z), between, is_near(x), between))
            << faces;
    }
    EXPECT_THAT(obj(fold + "s 1\nf 1 2 3\nf 1 4 2").meshes.at(0)->vertices, SizeIs(4));
}

TEST_F(Obj, ObjectsAndGroupsAreNodesThatLabelsReach) {
    const Handle<Model> whole = load<Model>(
        "car.obj", square +
                       "g empty\no car\nf 1 2 3\ng left wheel\nf 1 2 4\ng door\nf 2 3 4\ng left wheel\nf 1 3 4\n"
                       "o Sign #2\nf 1 2 3 4\n");
    std::vector<std::pair<std::string, int>> tree;
    for (const ModelNode& node : whole->nodes) tree.emplace_back(node.name, node.parent);
    using testing::Pair;
    EXPECT_THAT(tree, ElementsAre(Pair("car", -1), Pair("left wheel", 0), Pair("door", 0), Pair("Sign #2", -1)));

    EXPECT_EQ(assets.load_now<Model>("car.obj#car")->triangle_count(), 4);
    EXPECT_EQ(assets.load_now<Model>("car.obj#sign #2")->triangle_count(), 2);
    const Handle<Model> wheel = assets.load_now<Model>("car.obj#left wheel");
    EXPECT_THAT(wheel->meshes, ElementsAre(whole->meshes[1]));
    EXPECT_EQ(wheel->triangle_count(), 2);
    EXPECT_EQ(source->reads("car.obj"), 1);
    EXPECT_THAT(assets.load_now<Model>("car.obj#wheel").error()->message, HasSubstr("left wheel, door"));
}

TEST_F(Obj, ASmallPieceOfALargeKitHasOnlyItsOwnMaterials) {
    std::string materials;
    std::string pieces = square + "mtllib kit.mtl\n";
    for (int piece = 0; piece < 40; ++piece) {
        const std::string name = std::to_string(piece);
        materials.append("newmtl ").append(name).append("\n");
        pieces.append("o ").append(name).append("\nusemtl ").append(name).append("\nf 1 2 3\n");
    }
    write("kit.mtl", materials);
    const Handle<Model> whole = load<Model>("kit.obj", pieces);
    const Handle<Model> piece = assets.load_now<Model>("kit.obj#37");
    EXPECT_EQ(support::model_fault(*piece), "");
    ASSERT_THAT(piece->materials, SizeIs(1));
    EXPECT_EQ(piece->materials[0].name, "37");
    EXPECT_EQ(piece->meshes[0]->vertices, whole->meshes[37]->vertices);
}

TEST_F(Obj, ABrokenFileIsRefusedWithItsLineAndCause) {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"f 1 2 5\n", "index \"5\", but there are only 4 `v`"},
        {"f 1 2 -5\n", "only 4 `v` statements before it"},
        {"f 1 2 18446744073709551617\n", "only 4 `v`"},
        {"f 1/2 2/1 3/1\nvt 0 0\n", "only 1 `vt`"},
        {"f 0 1 2\n", "counting from 1"},
        {"f 1 2 3x\n", "\"3x\" is not a corner"},
        {"f 1 2", "cut short"},
        {"v 1 2", "cut short"},
        {"v 1 2\n", "a number is missing"},
        {"v 1 2 1.2.3\n", "\"1.2.3\" is not a finite number"},
        {"v 1 2 1e39\n", "not a finite number"},
        {"v 1 2 1.#INF\n", "not a finite number"},
        {"vn 0 1 up\n", "vn x y z"},
        {std::string{"\0\0\0\0\n", 5}, "not text"}};
    for (const auto& [line, cause] : faults) {
        EXPECT_THAT(obj_error(square + line).message, AllOf(StartsWith("m.obj:5: "), HasSubstr(cause)));
    }
    EXPECT_EQ(obj_error("v 0 \\\r\n0 0\r\n\r\nv x").line, 4);
    EXPECT_THAT(obj_error("").message, HasSubstr("empty"));
    EXPECT_THAT(obj_error("<html>\n</html>\n").message, HasSubstr("not an OBJ model"));
    EXPECT_THAT(obj_error("version https://git-lfs.github.com/spec/v1\nsize 9\n").message, HasSubstr("git lfs pull"));
}

TEST_F(Obj, HarmlessSlipsWarnOnce) {
    EXPECT_EQ(obj(square + "f 1 2\nf 1\nf 1/1 2/2 3/3\nvp 0.5\n").triangle_count(), 1);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("m.obj:5: faces with fewer"), HasSubstr("m.obj:7: faces use `vt`")));
}

TEST(ObjLimit, IsExactAndNamed) {
    const std::string text = square + "f 1 2 3 4\n";
    const std::size_t needed = 4 * sizeof(ModelVertex) + 6 * sizeof(std::uint32_t);
    Files roomy{{.model_bytes = needed}};
    EXPECT_TRUE(roomy.attempt<Model>("m.obj", text).ready());
    const Error error = Files{{.model_bytes = needed - 1}}.error<Model>("m.obj", text);
    EXPECT_EQ(error.code, ErrorCode::over_limit);
    EXPECT_THAT(error.message, AllOf(StartsWith("m.obj:5:"), HasSubstr("model_bytes")));
}

using Outline = std::vector<glm::ivec2>;

struct Polygon : Obj {
    static std::int64_t twice_area(const Outline& outline) {
        std::int64_t sum = 0;
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const glm::ivec2 next = outline[(i + 1) % outline.size()];
            sum += std::int64_t{outline[i].x} * next.y - std::int64_t{outline[i].y} * next.x;
        }
        return sum;
    }

    /// Lays the outline across the axis, and returns its triangles in the outline's own coordinates.
    std::vector<Outline> cut(const Outline& outline, int axis) {
        std::string text;
        std::string face = "f";
        for (std::size_t i = 0; i < outline.size(); ++i) {
            glm::ivec3 point{7};
            point[(axis + 1) % 3] = outline[i].x;
            point[(axis + 2) % 3] = outline[i].y;
            text +=
                "v " + std::to_string(point.x) + ' ' + std::to_string(point.y) + ' ' + std::to_string(point.z) + '\n';
            face += ' ' + std::to_string(i + 1);
        }
        std::vector<Outline> triangles;
        for (const vec3 point : positions(obj(text + face))) {
            if (triangles.empty() || triangles.back().size() == 3) triangles.emplace_back();
            triangles.back().emplace_back(point[(axis + 1) % 3], point[(axis + 2) % 3]);
        }
        return triangles;
    }

    /// Signed areas always sum to the outline's. So if none is wound backwards, none overlaps another or lies outside.
    void expect_filled_exactly(const Outline& outline, int axis = 2) {
        const std::vector<Outline> triangles = cut(outline, axis);
        ASSERT_EQ(triangles.size(), outline.size() - 2);
        std::int64_t covered = 0;
        for (const Outline& triangle : triangles) covered += std::abs(twice_area(triangle));
        EXPECT_EQ(covered, std::abs(twice_area(outline)));
    }

    void expect_filled_however_it_is_written(Outline outline) {
        for (int turn = 0; turn < 2 * std::ssize(outline); ++turn) {
            if (turn == std::ssize(outline)) std::ranges::reverse(outline);
            std::ranges::rotate(outline, outline.begin() + 1);
            expect_filled_exactly(outline, turn % 3);
        }
    }

    static glm::ivec2 on_circle(double turns, double radius) {
        const double angle = 2 * std::numbers::pi * turns;
        return {std::lround(radius * std::cos(angle)), std::lround(radius * std::sin(angle))};
    }
};

TEST_F(Polygon, ARingOf66CornersGives64TrianglesInsideItsOutline) {
    Outline ring;
    for (int i = 0; i <= 32; ++i) ring.push_back(on_circle(i / 32.0, 1000));
    for (int i = 32; i >= 0; --i) ring.push_back(on_circle(i / 32.0, 800));
    expect_filled_however_it_is_written(ring);
}

TEST_F(Polygon, DartsStraightSidesRepeatsAndSpikesAreFilledExactly) {
    expect_filled_however_it_is_written({{0, 0}, {4, 2}, {0, 4}, {2, 2}});
    expect_filled_however_it_is_written({{0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}});
    expect_filled_however_it_is_written({{0, 0}, {4, 0}, {4, 0}, {4, 4}, {2, 1}, {2, 1}, {0, 4}, {0, 0}});
    expect_filled_however_it_is_written({{0, 0}, {4, 0}, {9, 0}, {4, 0}, {4, 4}, {2, 4}, {2, 1}, {2, 4}, {0, 4}});
    expect_filled_however_it_is_written({{0, 0}, {2, 0}, {2, 2}, {4, 2}, {4, 4}, {2, 4}, {2, 2}, {0, 2}});
}

TEST_F(Polygon, RandomStarsAndSkylinesAreFilledExactly) {
    std::mt19937 random{5};
    for (int round = 0; round < 150; ++round) {
        const int count = 5 + static_cast<int>(random() % 60);
        Outline star;
        Outline skyline{{count, -1}, {0, -1}};
        for (int i = 0; i < count; ++i) {
            star.push_back(on_circle(1.0 * i / count, static_cast<double>(100 + random() % 900)));
            const int height = static_cast<int>(random() % 4);
            skyline.insert(skyline.end(), {{i, height}, {i + 1, height}});
        }
        expect_filled_exactly(star, round % 3);
        expect_filled_exactly(skyline, round % 3);
    }
}

TEST_F(Polygon, ASpiralOf20000CornersIsFilledExactly) {
    Outline spiral(20'000);
    for (std::size_t i = 0; i < spiral.size() / 2; ++i) {
        const auto along = static_cast<double>(i);
        spiral[i] = on_circle(along / 100, 5000 + 20 * along);
        spiral[spiral.size() - 1 - i] = on_circle(along / 100, 4000 + 20 * along);
    }
    expect_filled_exactly(spiral);
}

TEST_F(Polygon, OneThatCrossesItselfOrHasNoAreaStillGivesItsTriangles) {
    std::mt19937 random{9};
    for (int round = 0; round < 100; ++round) {
        Outline scribble(5 + random() % 30);
        for (glm::ivec2& point : scribble) point = {random() % 5, random() % (1 + round % 5)};
        EXPECT_EQ(cut(scribble, 2).size(), scribble.size() - 2);
    }
}

}  // namespace
}  // namespace kitloft::test::obj_reading
