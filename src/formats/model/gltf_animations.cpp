#include "formats/model/gltf_animations.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <optional>
#include <set>
#include <utility>

#include "core/quote.hpp"
#include "formats/model/gltf_accessor.hpp"

namespace kitloft::detail {
namespace {

/// -1, which names nothing, unless the member is an index.
int index_in(const Node& object, std::string_view name) {
    const std::optional<std::uint32_t> number = gltf_whole_number(gltf_member(object, name));
    return number && *number <= INT_MAX ? static_cast<int>(*number) : -1;
}

template <class Enum, std::size_t Count>
std::optional<Enum> enum_named(const std::array<std::string_view, Count>& names, std::string_view name) {
    const auto found = std::ranges::find(names, name);
    return found != names.end() ? std::optional{static_cast<Enum>(found - names.begin())} : std::nullopt;
}

class ClipReader {
public:
    ClipReader(const GltfDocument& document, std::span<const int> node_of, std::span<const RigNode> nodes,
               GltfBudget& budget)
        : document_(&document), node_of_(node_of), nodes_(nodes), budget_(&budget) {}

    Result<std::vector<ClipChannel>> read(const Node& animation) {
        constexpr std::array<std::string_view, 4> paths{"translation", "rotation", "scale", "weights"};
        const std::vector<Node>& samplers = gltf_member(animation, "samplers").children;
        std::vector<ClipChannel> channels;
        for (const Node& channel : gltf_member(animation, "channels").children) {
            // What else an extension animates is not a node's to have.
            const Node& target = gltf_member(channel, "target");
            const auto property = enum_named<ClipProperty>(paths, gltf_member(target, "path").text);
            if (!property || target.find("node") == nullptr) continue;
            const int node = index_in(target, "node");
            if (const auto found = gltf_item(document_->tables.nodes, node, "node"); !found) return found.error();
            ClipChannel made{static_cast<std::uint32_t>(node_of_[node]), *property};
            if (*property == ClipProperty::weights && nodes_[made.node].weight_count == 0) continue;
            const auto sampler = gltf_item(samplers, index_in(channel, "sampler"), "sampler");
            if (!sampler) return sampler.error();
            if (const Result<void> read = read_sampler(**sampler, made); !read) return read.error();
            if (!made.times.empty()) channels.push_back(std::move(made));
        }
        return channels;
    }

private:
    Result<void> read_sampler(const Node& sampler, ClipChannel& channel) {
        constexpr std::array<std::string_view, 3> modes{"STEP", "LINEAR", "CUBICSPLINE"};
        if (const std::string& mode = gltf_member(sampler, "interpolation").text; !mode.empty()) {
            const auto interpolation = enum_named<ClipInterpolation>(modes, mode);
            if (!interpolation) return broken_gltf("a sampler has the unknown interpolation " + in_quotes(mode));
            channel.interpolation = *interpolation;
        }
        const auto times = GltfAccessor::open(*document_, index_in(sampler, "input"), "keyframe times", 1, 1);
        if (!times) return times.error();
        const bool weights = channel.property == ClipProperty::weights;
        const int width = weights ? 1 : channel.property == ClipProperty::rotation ? 4 : 3;
        const auto values =
            GltfAccessor::open(*document_, index_in(sampler, "output"), "keyframe values", width, width);
        if (!values) return values.error();
        const std::uint64_t per_time = std::uint64_t{weights ? nodes_[channel.node].weight_count : 1} *
                                       (channel.interpolation == ClipInterpolation::cubic_spline ? 3 : 1);
        if (values->size() % per_time != 0 || values->size() / per_time != times->size()) {
            return broken_gltf("a sampler has " + std::to_string(values->size()) + " values for " +
                               std::to_string(times->size()) + " times");
        }

        Result<void> done = budget_->take(2, sizeof(ClipChannel));
        if (done) done = read_numbers(*times, 1, channel.times);
        if (done) done = read_numbers(*values, width, channel.values);
        if (done && !std::ranges::is_sorted(channel.times)) return broken_gltf("a sampler's times are out of order");
        return done;
    }

    Result<void> read_numbers(const GltfAccessor& accessor, int width, std::vector<float>& into) {
        if (Result<void> fits =
                budget_->take(std::uint64_t{accessor.size()} + accessor.sparse_size(), width * sizeof(float));
            !fits)
            return fits;
        if (Result<void> sound = accessor.check_sparse_order(); !sound) return sound;
        into.reserve(accessor.size() * width);
        for (std::size_t element = 0; element < accessor.size(); ++element) {
            const glm::vec4 value = accessor.vector(element);
            for (int i = 0; i < width; ++i) into.push_back(value[i]);
        }
        if (std::ranges::all_of(into, [](float number) { return std::isfinite(number); })) return {};
        return broken_gltf("a keyframe is not a finite number");
    }

    const GltfDocument* document_;
    std::span<const int> node_of_;
    std::span<const RigNode> nodes_;
    GltfBudget* budget_;
};

/// Gives a name of its own to each clip that has none, or has an earlier one's.
void name_clips(std::vector<ModelClip>& clips) {
    std::set<std::string> taken;
    std::vector<std::size_t> nameless;
    for (std::size_t i = 0; i < clips.size(); ++i) {
        if (clips[i].name.empty() || !taken.insert(clips[i].name).second) nameless.push_back(i);
    }
    for (const std::size_t i : nameless) {
        clips[i].name = "animation" + std::to_string(i);
        while (!taken.insert(clips[i].name).second) clips[i].name += '_';
    }
}

}  // namespace

Result<std::vector<ModelClip>> read_gltf_clips(const GltfDocument& document, std::span<const int> node_of,
                                               std::span<const RigNode> nodes, GltfBudget& budget,
                                               std::vector<Error>& warnings) {
    constexpr int most_warnings = 4;
    int broken = 0;
    ClipReader reader{document, node_of, nodes, budget};
    std::vector<ModelClip> clips;
    for (const Node& animation : document.animations) {
        ModelClip& clip = clips.emplace_back(ModelClip{gltf_member(animation, "name").text});
        Result<std::vector<ClipChannel>> channels = reader.read(animation);
        if (channels) {
            clip.channels = std::move(*channels);
        } else if (channels.error().code == ErrorCode::over_limit) {
            return channels.error();
        } else if (++broken <= most_warnings) {
            warnings.push_back({gltf_entry_name("animation", clips.size() - 1, clip.name) + ' ' +
                                channels.error().message + " Until then, it moves nothing."});
        }
    }
    name_clips(clips);
    return clips;
}

}  // namespace kitloft::detail
