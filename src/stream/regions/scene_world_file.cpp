#include "stream/regions/scene_world_file.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <unordered_set>
#include <utility>

#include <kitloft/assets/assets.hpp>

#include "assets/paths.hpp"
#include "core/quote.hpp"
#include "json/comments.hpp"
#include "json/parse.hpp"
#include "save/scenes/draft.hpp"

namespace kitloft {
namespace detail {
namespace {

constexpr int scene_world_format = 1;
constexpr float furthest_region = 1e9F;

Result<void> check_region(const SceneRegion& region, bool is_3d, std::unordered_set<std::string>& names) {
    if (normalise(region.scene).empty()) return Error{"it has no \"scene\". Give the path of a scene file."};
    for (glm::length_t axis = 0; axis < (is_3d ? 3 : 2); ++axis) {
        for (const glm::vec3 vector :
             {region.position, region.position + region.corner, region.position + region.corner + region.size}) {
            if (!(std::abs(vector[axis]) <= furthest_region))
                return Error{"it reaches over 1e9 from the origin. Move it nearer.", ErrorCode::over_limit};
        }
        const bool any_height = is_3d && axis == 1 && region.size.y == 0;
        if (region.size[axis] <= 0 && !any_height) return Error{"its \"size\" must be over 0."};
    }
    if (!region.name.empty() && !names.insert(path_identity(region.name)).second)
        return Error{"an earlier region is called " + in_quotes(region.name) + " too. Rename one."};
    return {};
}

Error in_region(std::size_t index, Error error, int line) {
    error.message.insert(0, "regions[" + std::to_string(index) + "]: ");
    if (error.line == 0) error.line = line;
    return error;
}

Error unexpected(const Node& found, std::string_view wanted) {
    return {in_quotes(found.name) + " must be " + std::string{wanted} + ", but it is " + found.summary() + ".",
            ErrorCode::bad_data, found.line};
}

/// `axes` is set by the first vector of the file.
Result<void> read_vector(const Node& from, std::size_t& axes, glm::vec3& into) {
    const auto is_number = [](const Node& part) {
        return part.kind == Node::Kind::integer || part.kind == Node::Kind::number;
    };
    const std::size_t size = from.kind == Node::Kind::array ? from.children.size() : 0;
    if ((size != 2 && size != 3) || !std::ranges::all_of(from.children, is_number))
        return unexpected(from, "[x, y] or [x, y, z]");
    if (axes != 0 && size != axes) return unexpected(from, axes == 2 ? "[x, y], as above" : "[x, y, z], as above");
    axes = size;
    for (std::size_t axis = 0; axis < size; ++axis) {
        const Node& part = from.children[axis];
        const double number = part.kind == Node::Kind::integer ? static_cast<double>(part.integer) : part.number;
        into[static_cast<glm::length_t>(axis)] = static_cast<float>(std::clamp(number, -1e30, 1e30));
    }
    return {};
}

Result<void> read_region(const Node& from, std::size_t& axes, SceneRegion& into) {
    if (from.kind != Node::Kind::object) return Error{"expected an object, but found " + from.summary() + "."};
    for (const Node& member : from.children) {
        if (member.name == "scene" || member.name == "name") {
            if (member.kind != Node::Kind::text) return unexpected(member, "text");
            (member.name == "scene" ? into.scene : into.name) = member.text;
        } else if (member.name == "position" || member.name == "size" || member.name == "corner") {
            glm::vec3& vector = member.name == "position" ? into.position
                                : member.name == "size"   ? into.size
                                                          : into.corner;
            if (Result<void> read = read_vector(member, axes, vector); !read) return read;
        } else {
            return Error{"there is no key " + in_quotes(member.name) +
                             R"(. A region has "scene", "position", "size", "corner" and "name".)",
                         ErrorCode::bad_data, member.line};
        }
    }
    return {};
}

Result<const Node*> regions_in(const Node& top) {
    const Node* format = top.find("kitloft_world");
    if (format == nullptr) return Error{R"(this is not a world of scenes. Start it with "kitloft_world": 1.)"};
    const int version = version_in(*format);
    if (version == 0) return unexpected(*format, "1");
    if (version > scene_world_format) {
        return Error{"it is in format " + std::to_string(version) + ". Open it with a newer Kitloft.",
                     ErrorCode::unsupported, format->line};
    }
    const Node* regions = top.find("regions");
    if (regions == nullptr) return Error{R"(it has no "regions". Add a list of them.)"};
    if (regions->kind != Node::Kind::array) return unexpected(*regions, "a list");
    return regions;
}

Result<SceneWorld> read_scene_world(LoadContext& in) {
    const std::optional<std::string> uncommented = without_comments(in.text());
    Node top;
    if (const Result<void> parsed = parse_json(uncommented ? *uncommented : in.text(), top); !parsed)
        return parsed.error();
    const Result<const Node*> regions = regions_in(top);
    if (!regions) return regions.error();

    SceneWorld world;
    std::size_t axes = 0;
    std::unordered_set<std::string> names;
    for (const Node& listed : (*regions)->children) {
        SceneRegion region;
        Result<void> read = read_region(listed, axes, region);
        if (!region.scene.empty()) region.scene = normalise(join(folder_of(in.path()), region.scene));
        if (read) read = check_region(region, axes == 3, names);
        if (!read) return in_region(world.regions.size(), read.error(), listed.line);
        world.regions.push_back(std::move(region));
    }
    world.is_3d = axes == 3;
    return world;
}

}  // namespace

Result<void> check_scene_world(const SceneWorld& world) {
    std::unordered_set<std::string> names;
    for (std::size_t index = 0; index < world.regions.size(); ++index) {
        if (const Result<void> fits = check_region(world.regions[index], world.is_3d, names); !fits)
            return in_region(index, fits.error(), 0);
    }
    return {};
}

}  // namespace detail

void add_scene_world_loader(Assets& assets) {
    assets.add_loader<SceneWorld>(&detail::read_scene_world,
                                  {.extensions = {std::string{detail::scene_world_extension}}});
}

}  // namespace kitloft
