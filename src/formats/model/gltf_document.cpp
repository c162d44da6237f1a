#include "formats/model/gltf_document.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include <kitloft/mesh/detail/uri.hpp>

#include "assets/paths.hpp"
#include "core/quote.hpp"
#include "formats/document/parsers.hpp"
#include "formats/errors.hpp"
#include "formats/model/glb.hpp"
#include "formats/model/gltf_tables.hpp"
#include "formats/tiled/unpack.hpp"

namespace kitloft::detail {
namespace {

/// Whether it bears only on lighting, or on things that a `Model` leaves out in any case.
bool is_harmless_to_ignore(std::string_view extension) {
    constexpr auto beginnings = std::to_array<std::string_view>(
        {"KHR_materials_", "EXT_materials_", "ADOBE_materials_", "KHR_lights_", "EXT_lights_", "KHR_xmp", "KHR_audio",
         "KHR_animation_pointer", "KHR_interactivity", "KHR_physics_", "KHR_implicit_shapes", "MSFT_audio_emitter",
         "MSFT_lod", "MSFT_packing_", "OMI_physics_", "OMI_collider"});
    // This one takes the place of the base colour.
    if (extension == "KHR_materials_common") return false;
    return std::ranges::any_of(beginnings, [&](std::string_view start) { return extension.starts_with(start); });
}

Result<void> check_requirements(const Node& root, std::vector<Error>& warnings) {
    const Node& asset = gltf_member(root, "asset");
    const std::string& version = gltf_member(asset, "version").text;
    if (version.empty()) return broken_gltf("it has no asset.version");
    if (version != "2" && !version.starts_with("2.")) return other_gltf_version(version);
    if (const std::string& least = gltf_member(asset, "minVersion").text; !least.empty() && least != "2.0") {
        return other_gltf_version(least);
    }
    std::string lacking;
    std::string ignored;
    for (const Node& extension : gltf_member(root, "extensionsRequired").children) {
        const std::string& name = extension.text;
        if (knows_gltf_extension(name)) continue;
        std::string& list = is_harmless_to_ignore(name) ? ignored : lacking;
        list += (list.empty() ? "" : " and ") + name;
    }
    if (!ignored.empty()) {
        warnings.push_back({"it requires the glTF extension " + ignored +
                            ", which is ignored. The model has its shape and base colours without that."});
    }
    if (lacking.empty()) return {};
    return Error{"it requires the glTF extension " + lacking + ", which Kitloft lacks. Export it without that.",
                 ErrorCode::unsupported};
}

bool is_data_uri(std::string_view uri) {
    return fold_case(uri.substr(0, 5)) == "data:";
}

Result<SharedBytes> data_uri_bytes(std::string_view uri) {
    const std::size_t comma = uri.find(',');
    if (comma == std::string_view::npos) return broken_gltf("a data URI has no data");
    const std::string_view data = uri.substr(comma + 1);
    if (!uri.substr(0, comma).ends_with(";base64")) return SharedBytes::own(percent_decoded(data));
    auto bytes = decode_base64(data);
    if (!bytes) return broken_gltf("a data URI is not valid base64");
    return SharedBytes::own(std::move(*bytes));
}

/// Finds buffers' bytes, keeping a file once however many buffers name it.
class BufferReader {
public:
    BufferReader(LoadContext& in, const GlbChunks& chunks) : in_(&in), chunks_(&chunks) {}

    /// `used_bytes` is how far the buffer's views reach. If they are whole, its own stated length may be wrong.
    Result<SharedBytes> read(const Node& buffer, std::size_t index, std::uint64_t used_bytes) {
        const std::string name = "buffer " + std::to_string(index);
        const std::optional<std::uint32_t> length = gltf_whole_number(gltf_member(buffer, "byteLength"));
        if (!length) return broken_gltf(name + " has no byteLength");
        const std::string& uri = gltf_member(buffer, "uri").text;
        if (uri.empty() && (index != 0 || !chunks_->binary)) {
            if (chunks_->shorter_than_stated) return broken_file("GLB", cut_short);
            return broken_gltf(name + " has no uri and no binary chunk");
        }

        Result<SharedBytes> bytes = uri.empty() ? in_glb() : (is_data_uri(uri) ? data_uri_bytes(uri) : in_file(uri));
        if (!bytes) return bytes;
        const std::string sizes = std::to_string(bytes->size()) + " bytes of " + std::to_string(*length);
        if (bytes->size() < *length && bytes->size() < used_bytes) {
            const std::string place = uri.empty() || is_data_uri(uri) ? "" : " (" + uri + ")";
            return broken_gltf(name + place + " is cut short, at " + sizes);
        }
        if (!fault && (bytes->size() < *length || (*length < used_bytes && used_bytes <= bytes->size()))) {
            fault = forgiven_in_gltf("the byteLength of " + name + " is wrong: it has " + sizes);
        }
        return bytes;
    }

    std::optional<Error> fault;  ///< The first that was forgiven.
    std::uint64_t other_files_bytes = 0;

private:
    [[nodiscard]] Result<SharedBytes> in_glb() const {
        return SharedBytes{*chunks_->binary, std::make_shared<const SharedBytes>(in_->share_bytes())};
    }

    Result<SharedBytes> in_file(std::string_view uri) {
        const std::string reference = percent_decoded(uri);
        if (const auto known = by_reference_.find(reference); known != by_reference_.end()) return known->second;
        const Result<AssetFile> file = in_->read(reference);
        if (!file) return file.error();
        const auto [kept, is_new] = by_path_.try_emplace(file->path(), file->share_bytes());
        if (is_new) other_files_bytes += kept->second.size();
        return by_reference_[reference] = kept->second;
    }

    LoadContext* in_;
    const GlbChunks* chunks_;
    std::map<std::string, SharedBytes> by_reference_;
    std::map<std::string, SharedBytes> by_path_;
};

Result<void> read_buffers(LoadContext& in, const GlbChunks& chunks, const Node& buffers, GltfDocument& document) {
    std::vector<std::uint64_t> used_bytes(buffers.children.size());
    for (const tinygltf::BufferView& view : document.tables.bufferViews) {
        if (view.buffer < 0 || view.buffer >= std::ssize(used_bytes)) continue;
        used_bytes[view.buffer] = std::max(used_bytes[view.buffer], std::uint64_t{view.byteOffset} + view.byteLength);
    }
    BufferReader reader{in, chunks};
    for (const Node& buffer : buffers.children) {
        const std::size_t index = document.buffers.size();
        Result<SharedBytes> bytes = reader.read(buffer, index, used_bytes[index]);
        if (!bytes) return bytes.error();
        document.buffers.push_back(std::move(*bytes));
    }
    if (reader.fault) document.warnings.push_back(*reader.fault);
    document.file_bytes += reader.other_files_bytes;
    return {};
}

Result<GltfPicture> find_picture(const Node& image, std::size_t index) {
    std::string uri = gltf_member(image, "uri").text;
    if (is_data_uri(uri)) return GltfPicture{{}, {}, std::move(uri)};
    if (!uri.empty()) return GltfPicture{percent_decoded(uri), {}, {}};
    const std::optional<std::uint32_t> view = gltf_whole_number(gltf_member(image, "bufferView"));
    if (view) return GltfPicture{{}, static_cast<int>(*view), {}};
    return broken_gltf("image " + std::to_string(index) + " has neither a uri nor a bufferView");
}

}  // namespace

const Node& gltf_member(const Node& object, std::string_view name) {
    static const Node none{};
    const Node* found = object.find(name);
    return found != nullptr ? *found : none;
}

std::optional<std::uint32_t> gltf_whole_number(const Node& value) {
    const bool whole = value.kind == Node::Kind::number && value.number >= 0 && value.number <= UINT32_MAX &&
                       value.number == std::floor(value.number);
    return whole ? std::optional{static_cast<std::uint32_t>(value.number)} : std::nullopt;
}

bool knows_gltf_extension(std::string_view name) noexcept {
    return name == "KHR_materials_unlit" || name == "KHR_mesh_quantization" || name == "KHR_texture_transform" ||
           name == "KHR_materials_pbrSpecularGlossiness" || name == "EXT_texture_webp";
}

Error broken_gltf(const std::string& cause) {
    return broken_file("glTF", cause);
}

std::string gltf_entry_name(std::string_view kind, std::size_t number, std::string_view name) {
    return std::string{kind} + ' ' + std::to_string(number) + (name.empty() ? "" : " (" + in_quotes(name) + ')');
}

Result<ByteView> GltfDocument::view(int index) const {
    const auto found = gltf_item(tables.bufferViews, index, "bufferView");
    if (!found) return found.error();
    const tinygltf::BufferView& range = **found;
    const auto buffer = gltf_item(buffers, range.buffer, "buffer");
    if (!buffer) return buffer.error();
    const ByteView bytes = (*buffer)->bytes();
    if (range.byteOffset > bytes.size() || range.byteLength > bytes.size() - range.byteOffset) {
        return broken_gltf("bufferView " + std::to_string(index) + " runs past the end of its buffer");
    }
    return bytes.subspan(range.byteOffset, range.byteLength);
}

Result<SharedBytes> GltfDocument::embedded_bytes(const GltfPicture& picture) const {
    if (!picture.view) return data_uri_bytes(picture.data_uri);
    const Result<ByteView> bytes = view(*picture.view);
    if (!bytes) return bytes.error();
    return SharedBytes::own(std::vector<std::byte>{bytes->begin(), bytes->end()});
}

Result<std::optional<std::size_t>> GltfDocument::base_picture(const tinygltf::Material& material) const {
    const int index = material.pbrMetallicRoughness.baseColorTexture.index;
    if (index == -1) return std::optional<std::size_t>{};
    const auto texture = gltf_item(tables.textures, index, "texture");
    if (!texture) return texture.error();
    if ((*texture)->source == -1) return std::optional<std::size_t>{};
    if (const auto picture = gltf_item(pictures, (*texture)->source, "image"); !picture) return picture.error();
    return static_cast<std::size_t>((*texture)->source);
}

Result<GltfDocument> open_gltf(LoadContext& in, const FormatLimits& limits) {
    GltfDocument document;
    document.file_bytes = in.bytes().size();
    const bool binary = as_text(in.bytes()).starts_with("glTF");
    const Result<GlbChunks> chunks = binary ? split_glb(in.bytes(), document.warnings) : GlbChunks{in.text()};
    if (!chunks) return chunks.error();
    const std::size_t start = chunks->json.find_first_not_of(" \t\r\n");
    if (start == std::string_view::npos || chunks->json[start] != '{') {
        return unknown_contents(chunks->json, "a glTF model");
    }
    Result<Node> root = parse_json(chunks->json, limits);
    if (!root) return root.error();
    if (const auto met = check_requirements(*root, document.warnings); !met) return met.error();

    const GltfBudget budget{"the model's tables", limits, document.file_bytes};
    if (const auto read = read_gltf_tables(*root, budget, document); !read) return read.error();
    if (const auto read = read_buffers(in, *chunks, gltf_member(*root, "buffers"), document); !read)
        return read.error();
    for (const Node& image : gltf_member(*root, "images").children) {
        Result<GltfPicture> picture = find_picture(image, document.pictures.size());
        if (!picture) return picture.error();
        document.pictures.push_back(std::move(*picture));
    }
    for (Node& table : root->children) {
        if (table.name == "animations" && table.kind == Node::Kind::array)
            document.animations = std::move(table.children);
    }
    return document;
}

}  // namespace kitloft::detail
