#include "formats/tiled/read_world.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <memory>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "formats/file_kind.hpp"
#include "formats/memory_size.hpp"
#include "formats/tiled/properties.hpp"
#include "formats/tiled/read_map.hpp"
#include "formats/tiled/references.hpp"
#include "formats/tiled/regex.hpp"

namespace kitloft::detail {
namespace {

/// 0 for a capture that is no number, as in Tiled.
int captured_number(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    int number = 0;
    const char* const start = std::to_address(text.begin());
    return std::from_chars(start, start + text.size(), number).ptr == start + text.size() ? number : 0;
}

class WorldReader {
public:
    WorldReader(LoadContext& in, const FormatLimits& limits) : in_(in), limits_(limits), expansion_(limits) {}

    Result<MapWorld> read() && {
        constexpr std::string_view wanted = "a Tiled world";
        const Result<Node> root = parse_document(in_, limits_, wanted);
        if (!root) return root.error();
        const Document document{in_, fault_};
        const Fields fields{*root, document};
        if (!root->name.empty() || (!fields.has("maps") && !fields.has("patterns") && fields.text("type") != "world"))
            return unknown_contents(in_.text(), wanted);

        for (const Fields& map : fields.list("maps")) add_listed(map);
        const std::vector<Fields> patterns = fields.list("patterns");
        if (!patterns.empty()) list_map_files();
        for (const Fields& pattern : patterns) add_matching(pattern);
        MapWorld world{std::move(maps_)};
        ProjectClasses classes{in_, limits_, expansion_, fault_};
        world.properties = read_properties(fields, classes);
        if (fault_) return *fault_;
        in_.set_size_bytes(sizeof(MapWorld) + heap_bytes(world));
        return world;
    }

private:
    void add(const Fields& place, std::string path, glm::ivec2 position, glm::ivec2 size) {
        const std::string_view file = name_of(path);
        std::string name{file.substr(0, file.rfind('.'))};
        if (!expansion_.take(2 * path.size(), "the paths of its maps", place)) return;
        added_.insert(path_identity(path));
        maps_.push_back({std::move(path), std::move(name), position, size});
    }

    void add_listed(const Fields& map) {
        map.require({"fileName"});
        const glm::ivec2 position{map.integer("x"), map.integer("y")};
        glm::ivec2 size{map.integer("width", 0, 0), map.integer("height", 0, 0)};
        if (map.failed()) return;
        const std::string reference = locate(in_, in_, map.text("fileName"));
        if (size.x == 0 || size.y == 0) size = size_in_file(reference);
        add(map, path_from_root(in_, reference), position, size);
    }

    /// A world that was written by hand need not give sizes.
    glm::ivec2 size_in_file(const std::string& reference) {
        const auto [known, is_new] = sizes_.try_emplace(path_identity(path_from_root(in_, reference)), 0, 0);
        if (!is_new) return known->second;
        const Result<AssetFile> file = in_.read(reference);
        if (const Result<Rect> bounds = file ? read_map_bounds(in_, *file, limits_) : file.error()) {
            const auto whole = [](double pixels) {
                return static_cast<int>(std::clamp<double>(std::ceil(pixels), 0, INT_MAX));
            };
            known->second = {whole(bounds->width), whole(bounds->height)};
        } else {
            in_.warn(bounds.error());
        }
        return known->second;
    }

    /// A pattern matches anywhere in a name, so it would also take "1-2.tmx.bak" or "1-2.tmx.png" for a map.
    void list_map_files() {
        const std::vector<std::string> extensions = extensions_of(FileKind::tile_map);
        files_ = in_.file_names({});
        std::erase_if(files_, [&](const std::string& name) {
            return std::ranges::find(extensions, fold_case(name.substr(name.rfind('.') + 1))) == extensions.end();
        });
        constexpr std::int64_t steps_for_any_world = 1 << 22;
        constexpr std::int64_t steps_for_each_file = 1 << 14;
        steps_left_ = steps_for_any_world + steps_for_each_file * std::ssize(files_);
    }

    std::optional<Regex> read_regex(const Fields& pattern) {
        pattern.require({"regexp"});
        const std::string_view text = pattern.text("regexp");
        if (pattern.failed()) return std::nullopt;
        Result<Regex> regex = Regex::compile(text);
        if (regex && regex->captures == 2) return std::move(*regex);
        pattern.fail("the pattern " + in_quotes(text) +
                     " cannot be used: " + (regex ? "it must have two captures, for x and y" : regex.error().message) +
                     R"(. A usual one is "map_(-?\\d+)_(-?\\d+)\\.tmx".)");
        return std::nullopt;
    }

    void add_matching(const Fields& pattern) {
        const std::optional<Regex> regex = read_regex(pattern);
        const glm::ivec2 multiplier{pattern.integer("multiplierX", 1, -INT_MAX),
                                    pattern.integer("multiplierY", 1, -INT_MAX)};
        const glm::ivec2 offset{pattern.integer("offsetX"), pattern.integer("offsetY")};
        const glm::ivec2 size{pattern.integer("mapWidth", std::abs(multiplier.x), 1),
                              pattern.integer("mapHeight", std::abs(multiplier.y), 1)};
        if (multiplier.x == 0 || multiplier.y == 0)
            pattern.fail("a pattern's multiplier is 0. Make it the size of a map in pixels.");
        if (!regex || pattern.failed()) return;

        steps_left_ -= std::ssize(regex->program) + std::ssize(files_);
        for (const std::string& file : files_) {
            const auto captures = regex->search(file, steps_left_);
            std::string path = captures ? path_from_root(in_, file) : std::string{};
            if (!captures || added_.contains(path_identity(path))) continue;
            glm::ivec2 position{0, 0};
            for (const int axis : {0, 1}) {
                const std::int64_t pixels =
                    std::int64_t{captured_number(captures->at(axis))} * multiplier[axis] + offset[axis];
                if (!std::in_range<int>(pixels))
                    return pattern.fail("this pattern puts " + in_quotes(file) +
                                        " over 2^31 pixels away. Check its captures.");
                position[axis] = static_cast<int>(pixels);
            }
            add(pattern, std::move(path), position, size);
        }
        if (steps_left_ < 0) {
            pattern.fail(Error{"its patterns take too long to match. Use fewer or simpler ones, or list the maps.",
                               ErrorCode::over_limit});
        }
    }

    LoadContext& in_;
    const FormatLimits& limits_;
    MapExpansion expansion_;
    std::optional<Error> fault_;
    std::vector<WorldMap> maps_;
    std::unordered_set<std::string> added_;              // The identities of their paths.
    std::unordered_map<std::string, glm::ivec2> sizes_;  // By the same, those read from files.
    std::vector<std::string> files_;
    std::int64_t steps_left_ = 0;
};

}  // namespace

Result<MapWorld> read_world(LoadContext& in, const FormatLimits& limits) {
    return WorldReader{in, limits}.read();
}

}  // namespace kitloft::detail
