#include <algorithm>
#include <utility>

#include "assets/paths.hpp"
#include "formats/ldtk/project.hpp"
#include "formats/memory_size.hpp"

namespace kitloft::detail {
namespace {

/// Equal for the spellings that `Assets` takes for one label.
std::string label_key(std::string_view label) {
    return path_identity(normalise(std::string{"#"}.append(label)));
}

/// Before LDtk 1.0, things had only numbers.
std::string read_level_id(const Fields& fields, std::string_view iid_key, std::string_view uid_key) {
    const std::string_view iid = fields.text(iid_key);
    return iid.empty() ? std::to_string(fields.integer(uid_key)) : std::string{iid};
}

bool is_before_0_9(std::string_view version) {
    return version.size() >= 3 && version.starts_with("0.") && version[2] < '9' &&
           (version.size() == 3 || version[3] == '.');
}

class ProjectReader {
public:
    ProjectReader(LoadContext& in, const FormatLimits& limits) : in_(in), document_{in, fault_}, expansion_(limits) {}

    Result<MapWorld> read(Node root) && {
        const Fields fields{root, document_};
        project_->version = fields.text("jsonVersion");
        if (is_before_0_9(project_->version)) {
            return Error{"it is from LDtk " + in_quotes(project_->version) +
                             ", and 0.9 is the oldest that can be read. Open it in a newer LDtk and save it.",
                         ErrorCode::unsupported};
        }
        project_->definitions = read_ldtk_definitions(fields, expansion_);
        if (fields.list("worlds").empty()) {
            read_world(root, "World");
        } else {
            for (Node& world : elements(root, "worlds"))
                read_world(world, Fields{world, document_}.text("identifier", "World"));
        }
        if (!fault_) give_paths();
        if (fault_) return *fault_;

        project_->levels.shrink_to_fit();
        const auto is_inside = [](const LdtkLevel& level) { return level.own_file.empty(); };
        if (std::ranges::any_of(project_->levels, is_inside)) project_->file = in_;
        const std::size_t project_bytes = size_bytes();
        MapWorld first = LdtkProject::world(std::move(project_), 0);
        in_.set_size_bytes(project_bytes + sizeof(MapWorld) + heap_bytes(first));
        return first;
    }

private:
    /// The objects of the array `key`, to move from.
    std::span<Node> elements(Node& owner, std::string_view key) {
        const auto found = std::ranges::find(owner.children, key, &Node::name);
        if (found == owner.children.end() || Fields{owner, document_}.list(key).empty() || fault_) return {};
        return found->children;
    }

    void read_world(Node& node, std::string_view name) {
        const Fields fields{node, document_};
        fields.require({"levels"});
        constexpr int first_linear = 2;
        const int layout = fields.choice("worldLayout", {"Free", "GridVania", "LinearHorizontal", "LinearVertical"});
        std::int64_t end_of_line = 0;
        for (Node& level : elements(node, "levels")) {
            WorldMap& place = read_level(level).place;
            if (layout < first_linear) continue;
            const int axis = layout - first_linear;
            place.position = {0, 0};
            place.position[axis] = static_cast<int>(std::min<std::int64_t>(end_of_line, INT_MAX));
            end_of_line += place.size[axis];
        }
        if (end_of_line > INT_MAX) fields.fail("its levels are over 2^31 pixels long together. Split the world.");
        project_->world_names.emplace_back(name);
        project_->world_ends.push_back(project_->levels.size());
    }

    LdtkLevel& read_level(Node& node) {
        const Fields fields{node, document_};
        fields.require({"identifier", "pxWid", "pxHei"});
        LdtkLevel level{.place = {.name = std::string{fields.text("identifier")},
                                  .position = {fields.integer("worldX"), fields.integer("worldY")},
                                  .size = {fields.integer("pxWid", 0, 0, ldtk_longest_side),
                                           fields.integer("pxHei", 0, 0, ldtk_longest_side)},
                                  .depth = fields.integer("worldDepth")},
                        .id = read_level_id(fields, "iid", "uid")};
        for (const Fields& neighbour : fields.list("__neighbours")) {
            level.neighbours.push_back(
                {read_level_id(neighbour, "levelIid", "levelUid"), std::string{neighbour.text("dir")}});
        }
        if (!fields.has("layerInstances")) level.own_file = fields.text("externalRelPath");
        if (level.own_file.empty()) level.node = std::move(node);
        return project_->levels.emplace_back(std::move(level));
    }

    /// A level's label is its name, unless another has that too, or it would not survive in a path.
    void give_paths() {
        std::vector<LdtkLevel>& levels = project_->levels;
        for (std::size_t index = 0; index < levels.size(); ++index) {
            project_->level_with_id.try_emplace(levels[index].id, index);
            for (const std::string& label : {levels[index].place.name, levels[index].id}) {
                std::size_t& owner = project_->level_with_label.try_emplace(label_key(label), index).first->second;
                if (owner != index) owner = LdtkProject::ambiguous;
            }
        }
        for (LdtkLevel& level : levels) {
            const std::string& name = level.place.name;
            const bool by_name = name.find_first_of("/\\#") == std::string::npos && project_->find_level(name);
            if (const Result<void> fits = expansion_.take(2 * in_.path().size(), "the paths of its levels"); !fits) {
                fault_ = fits.error();
                return;
            }
            level.place.path = in_.path() + '#' + (by_name ? name : level.id);
        }
    }

    [[nodiscard]] std::size_t size_bytes() const {
        // A level has three entries in hash tables, each with a copy of its id or name.
        constexpr std::size_t entry_bytes = sizeof(std::string) + 6 * sizeof(void*);
        std::size_t bytes = sizeof(LdtkProject) + project_->definitions.size_bytes + project_->file.bytes().size();
        for (const LdtkLevel& level : project_->levels) {
            bytes += sizeof(level) + 3 * (entry_bytes + heap_bytes(level.id)) + heap_bytes(level.place) +
                     heap_bytes(level.own_file) + heap_bytes(level.node);
            for (const auto& [id, direction] : level.neighbours)
                bytes += sizeof(LdtkLevel::Neighbour) + heap_bytes(id) + heap_bytes(direction);
        }
        return bytes;
    }

    LoadContext& in_;
    std::optional<Error> fault_;
    Document document_;
    MapExpansion expansion_;
    std::shared_ptr<LdtkProject> project_ = std::make_shared<LdtkProject>();
};

}  // namespace

std::vector<std::string> LdtkProject::level_labels() const {
    std::vector<std::string> labels;
    labels.reserve(2 * levels.size());
    for (const LdtkLevel& level : levels) labels.push_back(level.place.name);
    for (const LdtkLevel& level : levels) labels.push_back(level.id);
    return labels;
}

Result<const LdtkLevel*> LdtkProject::find_level(std::string_view label) const {
    const auto found = level_with_label.find(label_key(label));
    if (found == level_with_label.end())
        return Error{"there is no level " + in_quotes(label) + ".", ErrorCode::not_found};
    if (found->second != ambiguous) return &levels[found->second];
    return Error{"several levels are called " + in_quotes(label) + ". Rename one, or use a level's iid as its label."};
}

const LdtkLevel* LdtkProject::find_level_with_id(std::string_view id) const {
    const auto found = level_with_id.find(std::string{id});
    return found != level_with_id.end() ? &levels[found->second] : nullptr;
}

MapWorld LdtkProject::world(std::shared_ptr<const LdtkProject> project, std::size_t index) {
    std::vector<WorldMap> places;
    for (std::size_t level = index > 0 ? project->world_ends[index - 1] : 0; level < project->world_ends[index];
         ++level)
        places.push_back(project->levels[level].place);
    MapWorld world{std::move(places)};
    world.properties.items.push_back({.name = "jsonVersion", .text = project->version});
    world.world_names = project->world_names;
    world.project_ = std::move(project);
    return world;
}

std::shared_ptr<const LdtkProject> LdtkProject::of(const MapWorld& world) {
    return world.project_ ? world.project_ : std::make_shared<const LdtkProject>();
}

Result<MapWorld> read_ldtk_project(LoadContext& in, const FormatLimits& limits) {
    constexpr std::string_view wanted = "an LDtk project";
    Result<Node> root = parse_document(in, limits, wanted, parse_ldtk_json);
    if (!root) return root.error();
    if (!root->name.empty() || root->find("defs") == nullptr) return unknown_contents(in.text(), wanted);
    return ProjectReader{in, limits}.read(std::move(*root));
}

}  // namespace kitloft::detail
