#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <raylib.h>

#include <kitloft/assets/assets.hpp>
#include <kitloft/assets/detail/erased.hpp>
#include <kitloft/raylib/animations.hpp>
#include <kitloft/raylib/detail/gltf_rig.hpp>
#include <kitloft/raylib/detail/model.hpp>

namespace kitloft::raylib::detail {

/// Whether a binary file is as long as its header says. raylib follows its offsets without knowing its size.
inline bool has_stated_length(std::string_view file) {
    const auto reaches = [file](std::size_t field, std::size_t header_bytes) {
        if (file.size() < header_bytes) return false;
        std::size_t length = 0;
        for (std::size_t i = 4; i-- > 0;) length = length << 8U | static_cast<unsigned char>(file[field + i]);
        return length <= file.size();
    };
    if (file.starts_with("INTERQUAKEMODEL")) return reaches(20, 124);
    if (file.starts_with("glTF")) return reaches(8, 20);
    return !file.starts_with("3DMO") || reaches(4, 8);
}

struct AnimationSource {
    ModelFiles files;
    std::optional<GltfRig> rig{};
};

inline Result<AnimationSource> read_animations(LoadContext& in) {
    Result<ModelFiles> files = read_model_files(in, Pictures::skip);
    if (!files) return files.error();
    AnimationSource source{std::move(*files)};
    const SharedBytes& own_file = source.files.find(in.name())->second;
    const std::string_view contents{reinterpret_cast<const char*>(own_file.data()), own_file.size()};
    if (in.extension() == "gltf" || in.extension() == "glb") source.rig = rig_of(gltf_json(contents));
    if (!has_stated_length(contents) || (source.rig && !source.rig->whole)) {
        return Error{"the file is cut short, or is not a model. Export it again"};
    }
    constexpr bool needs_parent = RAYLIB_VERSION_MAJOR == 6 && RAYLIB_VERSION_MINOR == 0;
    if (needs_parent && source.rig && source.rig->has_skin && !source.rig->first_joint_has_parent()) {
        return Error{
            "the skin's first joint has no parent node, which crashes raylib 6.0. Put the skeleton under an empty node",
            ErrorCode::unsupported};
    }
    return source;
}

inline std::size_t animation_bytes(const ::ModelAnimation& clip) {
#if RAYLIB_VERSION_MAJOR >= 6
    const auto frames = static_cast<std::size_t>(clip.keyframeCount);
#else
    const auto frames = static_cast<std::size_t>(clip.frameCount);
#endif
    return sizeof clip + frames * (sizeof(void*) + static_cast<std::size_t>(clip.boneCount) * sizeof(::Transform));
}

/// It needs no window, but raylib's file callback is the whole program's, so only the owning thread may set it.
inline Result<Animations> parse_animations(LoadContext& in, AnimationSource& source) {
    const FileServer server(in, source.files);
    int count = 0;
    ::ModelAnimation* const clips = LoadModelAnimations(std::string{in.name()}.c_str(), &count);
    if (clips == nullptr) count = 0;
    Animations animations{clips, count};
    if (count == 0)
        return Error{"raylib finds no skeletal animation in it. Export it again, with its skin and actions"};
    std::size_t size_bytes = 0;
    for (std::size_t i = 0; i < animations.clips().size(); ++i) {
        const std::span name{clips[i].name};
        name.back() = '\0';
        // raylib 5.5 leaves a missing name uninitialised.
        if (source.rig && !std::ranges::binary_search(source.rig->named_animations, i)) name.front() = '\0';
        size_bytes += animation_bytes(clips[i]);
    }
    in.set_size_bytes(size_bytes);
    return animations;
}

/// Shares the poses, since its file may reload in an earlier `update` than it does, or no longer have it.
struct SharedAnimation final : ::ModelAnimation {
    SharedAnimation(const Animations& all, std::size_t index) : ::ModelAnimation(all.clips()[index]), file(all) {}

    Animations file;
};

/// The names, and then the numbers.
inline std::vector<std::string> animation_labels(const Animations& animations) {
    std::vector<std::string> labels;
    for (const ::ModelAnimation& clip : animations.clips()) labels.emplace_back(clip.name);
    for (std::size_t i = 0; i < animations.clips().size(); ++i) labels.push_back(std::to_string(i));
    return labels;
}

inline Result<void> store_animation(LoadContext& in, const Animations& animations, std::size_t label,
                                    kitloft::detail::Erased& value) {
    if (animations.clips().empty()) return Error{"the file has no animation. Export it again, with its actions"};
    SharedAnimation chosen{animations, label % animations.clips().size()};
    in.set_size_bytes(sizeof chosen);
    if (value) {
        static_cast<SharedAnimation&>(*static_cast<::ModelAnimation*>(value.get())) = std::move(chosen);
    } else {
        value = Owned<::ModelAnimation>{std::make_shared<SharedAnimation>(std::move(chosen))};
    }
    return {};
}

/// `add_part_loader` would store a bare `ModelAnimation`, which cannot own its poses.
inline void add_animation_loaders(Assets& assets) {
    using kitloft::detail::Erased;
    using kitloft::detail::ErasedAssets;
    const LoaderOptions options{{"gltf", "glb", "iqm", "m3d"}};
    assets.add_loader<Animations>(read_animations, parse_animations, options);

    kitloft::detail::ErasedLoader part{.type = type_id<::ModelAnimation>(), .whole = type_id<Animations>()};
    part.labels = [](const AnyHandle& whole) { return animation_labels(*whole.as<Animations>()); };
    part.finish = [](LoadContext& in, Erased& decoded, Erased& value) {
        const auto& chosen = *static_cast<const kitloft::detail::ChosenPart*>(decoded.get());
        return store_animation(in, *chosen.whole.as<Animations>(), chosen.index, value);
    };
    kitloft::detail::ErasedLoader first{.type = part.type, .finish = part.finish};
    first.decode = [](LoadContext& in) -> Result<Erased> {
        return Erased{
            std::make_shared<kitloft::detail::ChosenPart>(kitloft::detail::ChosenPart{in.load<Animations>(in.name())})};
    };
    ErasedAssets::add_loader(assets, std::move(part), options);
    ErasedAssets::add_loader(assets, std::move(first), options);
}

}  // namespace kitloft::raylib::detail
