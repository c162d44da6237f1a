#include "continent.hpp"

#include <random>
#include <string>
#include <string_view>

namespace bench {
namespace {

using namespace kitloft;

constexpr std::string_view map_ending = ".tmx";

std::string map_text(std::string_view path) {
    std::mt19937 random{static_cast<std::uint32_t>(std::hash<std::string_view>{}(path))};
    std::string text =
        R"(<map version="1.10" orientation="orthogonal" width="64" height="64" tilewidth="16" tileheight="16">)"
        R"(<tileset firstgid="1" source="tiles.tsx"/><layer id="1" name="ground" width="64" height="64">)"
        R"(<data encoding="csv">)";
    for (int cell = 0; cell < 64 * 64; ++cell) text.append(std::to_string(1 + random() % 8)) += ',';
    text.back() = '\n';
    text += R"(</data></layer><objectgroup id="2" name="things">)";
    for (int id = 1; id <= objects_in_region; ++id) {
        const int share = id % 20;
        text.append(R"(<object id=")").append(std::to_string(id)).append(R"(" type=")");
        text.append(share == 0 ? "Animal" : share < 4 ? "Coin" : "Prop");
        text.append(R"(" gid=")").append(std::to_string(9 + random() % 56));
        text.append(R"(" x=")").append(std::to_string(random() % region_side));
        text.append(R"(" y=")").append(std::to_string(random() % region_side));
        text += "\" width=\"16\" height=\"16\"/>\n";
    }
    return text + "</objectgroup></map>";
}

/// Lists each map as an empty file.
class ContinentSource final : public Source {
public:
    ContinentSource() {
        std::string maps;
        for (int region = 0; region < regions_across * regions_across; ++region) {
            const std::string name = std::to_string(region).append(map_ending);
            files_.write(name, "");
            maps.append(R"({"fileName": ")").append(name);
            maps.append(R"(", "x": )").append(std::to_string(region % regions_across * region_side));
            maps.append(R"(, "y": )").append(std::to_string(region / regions_across * region_side));
            maps.append(R"(, "width": 1024, "height": 1024},)");
        }
        maps.back() = ']';
        files_.write("continent.world", R"({"type": "world", "maps": [)" + maps + "}");
        files_.write("tiles.tsx", R"(<tileset name="tiles" tilewidth="16" tileheight="16" tilecount="64" columns="8">)"
                                  R"(<image source="tiles.png" width="128" height="128"/></tileset>)");
        files_.write("prefabs/prop.scene.json",
                     R"({"kitloft_scene": 1, "components": {"Hitbox": {"box": [4, -4, 8, 4]}}})");
        files_.write("prefabs/coin.scene.json", R"({"kitloft_scene": 1, "components": {"Coin": {"worth": 5}}})");
        files_.write("prefabs/animal.scene.json",
                     R"({"kitloft_scene": 1, "components": {"Animal": {"speed": [9, 5]}}})");
    }

    [[nodiscard]] std::string name() const override { return "the continent"; }
    std::optional<SourceInfo> info(std::string_view path) override { return files_.info(path); }
    Result<std::vector<SourceEntry>> list(std::string_view folder) override { return files_.list(folder); }
    std::optional<std::uint64_t> overall_stamp() override { return 1; }
    Result<SharedBytes> read(std::string_view path, std::uint64_t limit_bytes) override {
        if (!path.ends_with(map_ending)) return files_.read(path, limit_bytes);
        return SharedBytes::own(map_text(path));
    }

private:
    MemorySource files_;
};

}  // namespace

std::shared_ptr<Source> continent_files() {
    return std::make_shared<ContinentSource>();
}

}  // namespace bench
