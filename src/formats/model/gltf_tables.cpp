// tinygltf takes a value of the wrong type for a missing one, and refuses a file for faults in what Kitloft never
// reads. So it is given a checked copy of only the fields that are listed here.

#include "formats/model/gltf_tables.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/quote.hpp"
#include "formats/model/glb.hpp"
#include "json/print.hpp"

namespace kitloft::detail {
namespace {

enum class GltfType { boolean, integer, size, number, text, name, accessor_map, object };

struct GltfField {
    static constexpr std::size_t single = 0;
    static constexpr std::size_t any_length = SIZE_MAX;

    std::string_view owner;
    std::string_view key;
    GltfType type;
    std::size_t length = single;  ///< Otherwise it is a list of that type.
    std::string_view kind{};      ///< Of an object: the `owner` of its fields.
    std::size_t bytes = 0;        ///< What tinygltf makes of one.
};

constexpr std::string_view specular_glossiness = "KHR_materials_pbrSpecularGlossiness";

constexpr auto gltf_fields = [] {
    using enum GltfType;
    constexpr std::size_t one = GltfField::single;
    constexpr std::size_t list = GltfField::any_length;
    return std::to_array<GltfField>({
        {"file", "accessors", object, list, "accessor", sizeof(tinygltf::Accessor)},
        {"file", "asset", object, one, "asset"},
        {"file", "bufferViews", object, list, "bufferView", sizeof(tinygltf::BufferView)},
        {"file", "extensionsUsed", text, list},
        {"file", "materials", object, list, "material", sizeof(tinygltf::Material)},
        {"file", "meshes", object, list, "mesh", sizeof(tinygltf::Mesh)},
        {"file", "nodes", object, list, "node", sizeof(tinygltf::Node)},
        {"file", "samplers", object, list, "sampler", sizeof(tinygltf::Sampler)},
        {"file", "scene", integer},
        {"file", "scenes", object, list, "scene", sizeof(tinygltf::Scene)},
        {"file", "skins", object, list, "skin", sizeof(GltfSkin)},
        {"file", "textures", object, list, "texture", sizeof(tinygltf::Texture)},
        {"asset", "version", text},
        {"accessor", "bufferView", integer},
        {"accessor", "byteOffset", size},
        {"accessor", "componentType", size},
        {"accessor", "count", size},
        {"accessor", "normalized", boolean},
        {"accessor", "sparse", object, one, "sparse"},
        {"accessor", "type", text},
        {"sparse", "count", integer},
        {"sparse", "indices", object, one, "sparse data"},
        {"sparse", "values", object, one, "sparse data"},
        {"sparse data", "bufferView", integer},
        {"sparse data", "byteOffset", integer},
        {"sparse data", "componentType", integer},
        {"bufferView", "buffer", integer},
        {"bufferView", "byteLength", size},
        {"bufferView", "byteOffset", size},
        {"bufferView", "byteStride", size},
        {"node", "children", integer, list},
        {"node", "matrix", number, 16},
        {"node", "mesh", integer},
        {"node", "name", name},
        {"node", "rotation", number, 4},
        {"node", "scale", number, 3},
        {"node", "skin", integer},
        {"node", "translation", number, 3},
        {"node", "weights", number, list},
        {"scene", "nodes", integer, list},
        {"skin", "inverseBindMatrices", integer},
        {"skin", "joints", integer, list},
        {"mesh", "name", name},
        {"mesh", "primitives", object, list, "primitive", sizeof(tinygltf::Primitive)},
        {"mesh", "weights", number, list},
        {"primitive", "attributes", accessor_map},
        {"primitive", "indices", integer},
        {"primitive", "material", integer},
        {"primitive", "mode", integer},
        {"primitive", "targets", accessor_map, list},
        {"material", "alphaCutoff", number},
        {"material", "alphaMode", text},
        {"material", "doubleSided", boolean},
        {"material", "extensions", object, one, "material extensions"},
        {"material", "name", name},
        {"material", "pbrMetallicRoughness", object, one, "metallic"},
        {"material extensions", specular_glossiness, object, one, "specular"},
        {"material extensions", "KHR_materials_unlit", object, one, "unlit"},
        {"metallic", "baseColorFactor", number, 4},
        {"metallic", "baseColorTexture", object, one, "texture use"},
        {"specular", "diffuseFactor", number, 4},
        {"specular", "diffuseTexture", object, one, "texture use"},
        {"texture use", "extensions", object, one, "texture extensions"},
        {"texture use", "index", integer},
        {"texture use", "texCoord", integer},
        {"texture extensions", "KHR_texture_transform", object, one, "transform"},
        {"transform", "offset", number, 2},
        {"transform", "rotation", number},
        {"transform", "scale", number, 2},
        {"transform", "texCoord", integer},
        {"texture", "extensions", object, one, "source extensions"},
        {"source extensions", "EXT_texture_webp", object, one, "other source"},
        {"other source", "source", integer},
        {"texture", "sampler", integer},
        {"texture", "source", integer},
        {"sampler", "magFilter", integer},
        {"sampler", "minFilter", integer},
        {"sampler", "wrapS", integer},
        {"sampler", "wrapT", integer},
    });
}();

/// glTF lets an integer be written as 4.0.
bool is_whole_between(const Node& value, double least, double most) {
    return value.kind == Node::Kind::number && value.number == std::floor(value.number) && value.number >= least &&
           value.number <= most;
}

/// What the value should have been, or nothing if it is that.
const char* unmet_type(const Node& value, GltfType type) {
    switch (type) {
        case GltfType::boolean:
            return value.kind == Node::Kind::boolean ? nullptr : "true or false";
        case GltfType::integer:
            return is_whole_between(value, INT_MIN, INT_MAX) ? nullptr : "a whole number of 32 bits";
        case GltfType::size:
            return is_whole_between(value, 0, UINT32_MAX) ? nullptr : "a whole number from 0 to 4294967295";
        case GltfType::number:
            return value.kind == Node::Kind::number ? nullptr : "a number";
        case GltfType::text:
            return value.kind == Node::Kind::text ? nullptr : "text";
        case GltfType::name:
            return nullptr;
        default:
            return value.kind == Node::Kind::object ? nullptr : "an object";
    }
}

/// Removes an object's members of that key, and returns the last, which is the one that tinygltf would read.
std::optional<Node> take_member(Node& object, std::string_view key) {
    std::optional<Node> last;
    Node rest{Node::Kind::object};
    if (object.find(key) == nullptr) return last;
    for (Node& child : object.children) {
        const std::string name = child.name;
        if (name == key) {
            last = std::move(child);
        } else {
            rest.add(name, std::move(child));
        }
    }
    object.children = std::move(rest.children);
    return last;
}

/// tinygltf refuses indices that are only sparse, so they go past it as an attribute.
void move_indices_to_attributes(Node& primitive) {
    std::optional<Node> indices = take_member(primitive, "indices");
    std::optional<Node> attributes = take_member(primitive, "attributes");
    if (attributes && indices) attributes->add("indices", std::move(*indices));
    if (attributes) primitive.add("attributes", std::move(*attributes));
}

void make_diffuse_the_base_color(Node& material) {
    std::optional<Node> extensions = take_member(material, "extensions");
    if (!extensions) return;
    std::optional<Node> specular = take_member(*extensions, specular_glossiness);
    material.add("extensions", std::move(*extensions));
    if (!specular) return;
    Node base{Node::Kind::object};
    if (auto factor = take_member(*specular, "diffuseFactor")) base.add("baseColorFactor", std::move(*factor));
    if (auto texture = take_member(*specular, "diffuseTexture")) base.add("baseColorTexture", std::move(*texture));
    take_member(material, "pbrMetallicRoughness");
    material.add("pbrMetallicRoughness", std::move(base));
}

/// A PNG or JPEG beside the WebP is kept, since every build reads those.
void use_webp_as_last_resort(Node& texture) {
    std::optional<Node> extensions = take_member(texture, "extensions");
    std::optional<Node> webp = extensions ? take_member(*extensions, "EXT_texture_webp") : std::nullopt;
    std::optional<Node> source = webp ? take_member(*webp, "source") : std::nullopt;
    if (source && texture.find("source") == nullptr) texture.add("source", std::move(*source));
}

class GltfChecker {
public:
    explicit GltfChecker(const GltfBudget& budget) : budget_(budget) {}

    /// Null and an empty list count as missing.
    Result<Node> copy_object(const Node& object, std::string_view kind) {
        Node copy{Node::Kind::object};
        for (const Node& value : object.children) {
            const auto field = std::ranges::find_if(
                gltf_fields, [&](const GltfField& known) { return known.owner == kind && known.key == value.name; });
            const bool missing =
                value.kind == Node::Kind::null || (value.kind == Node::Kind::array && value.children.empty());
            if (field == gltf_fields.end() || missing) continue;
            if (kind == "file") entry_ = nullptr;
            Result<Node> made =
                field->length == GltfField::single ? copy_value(value, *field) : copy_list(value, *field);
            if (!made) return made;
            copy.add(field->key, std::move(*made));
        }
        if (kind == "primitive") move_indices_to_attributes(copy);
        if (kind == "material") make_diffuse_the_base_color(copy);
        if (kind == "texture") use_webp_as_last_resort(copy);
        return copy;
    }

private:
    Result<Node> copy_list(const Node& list, const GltfField& field) {
        if (list.kind != Node::Kind::array) return wrong_type(list, field, "a list");
        if (field.length != GltfField::any_length && list.children.size() != field.length) {
            return fault(field, "has too few or too many numbers; it needs " + std::to_string(field.length));
        }
        // Twice, since a vector grows by doubling.
        if (const auto fits = budget_.take_while_loading(list.children.size(), 2 * field.bytes); !fits)
            return fits.error();
        Node copy{Node::Kind::array};
        for (const Node& value : list.children) {
            if (field.owner == "file" && field.type == GltfType::object) {
                entry_ = &value;
                entry_kind_ = field.kind;
                entry_number_ = copy.children.size();
            }
            Result<Node> made = copy_value(value, field);
            if (!made) return made;
            copy.add({}, std::move(*made));
        }
        return copy;
    }

    Result<Node> copy_value(const Node& value, const GltfField& field) {
        if (const char* wanted = unmet_type(value, field.type)) return wrong_type(value, field, wanted);
        switch (field.type) {
            case GltfType::boolean:
                return json_boolean(value.integer != 0);
            case GltfType::integer:
            case GltfType::size:
                return json_integer(static_cast<std::int64_t>(value.number));
            case GltfType::number:
                return json_number(value.number);
            case GltfType::text:
            case GltfType::name:
                return json_text(value.kind == Node::Kind::text ? std::string_view{value.text} : "");
            case GltfType::accessor_map:
                return copy_accessor_map(value, field);
            default:
                return copy_object(value, field.kind);
        }
    }

    Result<Node> copy_accessor_map(const Node& map, const GltfField& field) {
        Node copy{Node::Kind::object};
        for (const Node& value : map.children) {
            if (value.kind == Node::Kind::null) continue;
            if (const char* wanted = unmet_type(value, GltfType::integer)) return wrong_type(value, field, wanted);
            copy.add(value.name, json_integer(static_cast<std::int64_t>(value.number)));
        }
        return copy;
    }

    [[nodiscard]] Error wrong_type(const Node& value, const GltfField& field, const char* wanted) const {
        return fault(field, "holds " + value.summary() + " where it needs " + wanted);
    }

    [[nodiscard]] Error fault(const GltfField& field, const std::string& cause) const {
        std::string place;
        if (entry_ != nullptr) {
            const Node* name = entry_->find("name");
            const bool named = name != nullptr && name->kind == Node::Kind::text;
            place =
                "in " + gltf_entry_name(entry_kind_, entry_number_, named ? std::string_view{name->text} : "") + ": ";
        }
        return broken_gltf(place + in_quotes(field.key) + ' ' + cause);
    }

    GltfBudget budget_;
    const Node* entry_ = nullptr;  ///< The entry, in one of the file's tables, that is being copied.
    std::string_view entry_kind_;
    std::size_t entry_number_ = 0;
};

/// tinygltf refuses a skin without inverse bind matrices, which glTF allows.
std::vector<GltfSkin> take_skins(Node& root) {
    std::vector<GltfSkin> skins;
    std::optional<Node> table = take_member(root, "skins");
    if (!table) return skins;
    for (Node& entry : table->children) {
        GltfSkin& skin = skins.emplace_back();
        if (const auto matrices = take_member(entry, "inverseBindMatrices")) {
            skin.inverse_bind_matrices = static_cast<int>(matrices->integer);
        }
        const std::optional<Node> joints = take_member(entry, "joints");
        if (!joints) continue;
        for (const Node& joint : joints->children) skin.joints.push_back(static_cast<int>(joint.integer));
    }
    return skins;
}

/// tinygltf refuses a stride that is no multiple of 4, which matters only to a GPU.
std::vector<std::size_t> take_strides(Node& root) {
    std::vector<std::size_t> strides;
    std::optional<Node> table = take_member(root, "bufferViews");
    if (!table) return strides;
    for (Node& view : table->children) {
        const std::optional<Node> stride = take_member(view, "byteStride");
        strides.push_back(stride ? static_cast<std::size_t>(stride->integer) : 0);
    }
    root.add("bufferViews", std::move(*table));
    return strides;
}

Result<tinygltf::Model> parse_tables(const std::string& text) {
    tinygltf::Model tables;
    std::string errors;
    std::string warnings;
    const auto length = static_cast<unsigned>(std::min<std::size_t>(text.size(), UINT_MAX));
    const bool read = tinygltf::TinyGLTF{}.LoadASCIIFromString(&tables, &errors, &warnings, text.data(), length, "");
    // It reports some faults, such as a broken primitive, and yet succeeds without that part.
    if (read && errors.empty()) return tables;
    errors = errors.substr(0, errors.find('\n'));
    return broken_gltf(errors.empty() ? "a table is malformed" : errors.substr(0, errors.find_last_not_of(". ") + 1));
}

}  // namespace

Result<void> read_gltf_tables(const Node& root, const GltfBudget& budget, GltfDocument& document) {
    std::vector<std::size_t> strides;
    std::string text;
    {
        Result<Node> checked = GltfChecker{budget}.copy_object(root, "file");
        if (!checked) return checked.error();
        document.skins = take_skins(*checked);
        strides = take_strides(*checked);
        print_json(*checked, text, JsonLayout::interchange);
    }
    Result<tinygltf::Model> tables = parse_tables(text);
    if (!tables) return tables.error();
    document.tables = std::move(*tables);

    for (std::size_t i = 0; i < strides.size(); ++i) document.tables.bufferViews[i].byteStride = strides[i];
    if (std::ranges::any_of(strides, [](std::size_t stride) { return stride % 4 != 0 || stride > 252; })) {
        document.warnings.push_back(forgiven_in_gltf("a byteStride is not a multiple of 4 up to 252"));
    }
    return {};
}

}  // namespace kitloft::detail
