#include "soak/editor.hpp"

#include <sstream>

#include <kitloft/formats.hpp>
#include <kitloft/pack.hpp>

using namespace kitloft;
namespace fs = std::filesystem;

namespace soak {
namespace {

std::string png(int side, std::size_t shade) {
    const std::vector<std::byte> bytes = *encode_png(Image::filled(side, side, {static_cast<std::uint8_t>(shade), 90}));
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::string draft_folder(std::size_t number) {
    return std::string{"drafts/"}.append(std::to_string(number));
}

std::string scene(const char* body) {
    return std::string{R"({"kitloft_scene": 1, )"}.append(body) + '}';
}

}  // namespace

Editor::Editor() {
    const fs::path examples = fs::path{KITLOFT_SOURCE_DIR} / "examples";
    fs::copy(examples / "platformer/assets", folder_.path("source"), fs::copy_options::recursive);
    fs::copy(examples / "forest/assets", folder_.path("source/models"), fs::copy_options::recursive);
    fs::copy(examples / "../tests/formats/data/blocks.ttf", folder_.path("source/font.ttf"));
    fs::create_directory(folder_.path("live"));

    for (const char* path :
         {"levels/meadow.tmx", "tiles/woodland.tsx", "tiles/woodland.png", "sprites/coin.json", "sprites/coin.png",
          "sounds/coin.wav", "music/meadow.ogg", "models/pine.obj", "models/forest.mtl", "font.ttf"}) {
        std::ostringstream contents;
        contents << std::ifstream{folder_.path("source") / path, std::ios::binary}.rdbuf();
        files_.push_back({path, {contents.str()}});
    }
    files_.push_back({"banner.png", {png(16, 1), png(40, 2), png(700, 3)}});
    files_.push_back({"guard.scene.json",
                      {scene(R"("components": {"Sprite": {"image": "banner.png", "size": [8, 8]}})"),
                       scene(R"("components": {"Text": {"text": "Halt"}, "Glowing": {}},
                                "children": [{"id": "lamp", "components": {"Sprite": {"image": "packed.png"}}}])")}});
    files_.push_back({"gate.scene.json",
                      {scene(R"("children": [{"id": "left", "prefab": "guard.scene.json"}])"),
                       scene(R"("children": [{"id": "right", "prefab": "guard.scene.json",
                                              "components": {"Transform": {"position": [40, 0]}}},
                                             {"id": "left", "prefab": "guard.scene.json"}])")}});
    add_island();
    for (const File& file : files_) folder_.write("source/" + file.path, file.versions.front());
}

void Editor::add_island() {
    constexpr int regions = island_regions_across * island_regions_across;
    std::string listed;
    for (int region = 0; region < regions; ++region) {
        listed.append(R"({"scene": "field.scene.json", "size": [64, 64], "position": [)");
        listed.append(std::to_string(region % island_regions_across * island_region_side)) += ',';
        listed.append(std::to_string(region / island_regions_across * island_region_side)) += "]},";
    }
    folder_.write("source/island/island.world.json", R"({"kitloft_world": 1, "regions": [)" + listed + "]}");
    std::string herd;
    for (std::size_t animal = 0; animal < island_animals / regions; ++animal) {
        herd.append(R"({"prefab": "animal.scene.json", "components": {"Transform": {"position": [32, 32]}}, "id": "a)");
        herd.append(std::to_string(animal)) += R"("},)";
    }
    first_of_island_ = files_.size();
    files_.push_back({"island/animal.scene.json",
                      {scene(R"("components": {"Animal": {}})"),
                       scene(R"("components": {"Animal": {"mood": "calm"}, "Sprite": {"size": [4, 4]}})")}});
    files_.push_back({"island/field.scene.json",
                      {scene((R"("children": [)" + herd + "]").c_str()),
                       scene((R"("children": [)" + herd + R"({"id": "rock"}])").c_str())}});
}

void Editor::edit() {
    save_one_of(0, first_of_island_);
}

void Editor::edit_island() {
    save_one_of(first_of_island_, files_.size());
}

void Editor::save_one_of(std::size_t first, std::size_t end) {
    const File& file = files_[first + random_() % (end - first)];
    const std::string path = "live/" + file.path;
    const std::string& whole = file.versions[random_() % file.versions.size()];
    const auto way = random_() % 5;
    if (way < 2) {
        folder_.write(path, whole.substr(0, way * (random_() % whole.size())));
        ++broken_saves;
        return;
    }
    ++good_saves;
    if (way == 2) {
        folder_.write(path, whole);
    } else if (way == 3) {
        folder_.write(path + ".new", whole);
        fs::rename(folder_.path(path + ".new"), folder_.path(path));
    } else {
        fs::remove(folder_.path(path));
    }
}

Result<void> Editor::restore_files() {
    for (const File& file : files_) folder_.write("live/" + file.path, file.versions.front());
    good_saves += files_.size();
    folder_.write("source/packed.png", png(24, ++packs));
    // Without LZ4 or xxHash there is nothing to cook with, and the pack is a plain one.
    const Result<std::vector<Cooker>> cookers = format_cookers();
    const Result<PackReport> report = write_pack(folder_.text_path("source"), pack(),
                                                 {.cookers = cookers ? *cookers : std::vector<Cooker>{}, .workers = 0});
    if (!report) return report.error();
    return {};
}

std::string Editor::add_picture() {
    constexpr std::size_t kept = 20;
    if (++pictures_ > kept) fs::remove_all(folder_.path("live") / draft_folder(pictures_ - kept));
    std::string path = draft_folder(pictures_) + "/draft.png";
    folder_.write("live/" + path, png(8 + static_cast<int>(random_() % 56), pictures_));
    return path;
}

}  // namespace soak
