#pragma once

#include <climits>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "draw/recording.hpp"
#include "scene/cameras.hpp"
#include "scene/painting/groups.hpp"
#include "scene/painting/pinned.hpp"
#include "scene/sprite_quad.hpp"

namespace kitloft::detail {

/// Keys in more ascending runs than this are sorted rather than merged.
inline constexpr std::size_t most_merged_runs = 4;

/// Some rows to gather, and the layers that their sprites were found to have.
struct SpriteRows {
    Rows rows;
    int least_layer = INT_MIN;
    int most_layer = INT_MAX;
};

/// All that the threads which gather one camera's sprites share.
struct GatherJob {
    const StorageView& storage;
    const CameraShot& shot;
    float fraction;
    const PinnedEntities& pinned;
    const DrawGroups& groups;
    Recording& list;
    std::mutex* list_mutex;  ///< Null if one thread does it all.
};

/// Reads each sprite once, and writes the quad of one that is in view as the GPU will get it.
class SpriteGatherer {
public:
    /// The arrays must have room for one element for each row that will be gathered.
    void begin(const GatherJob& job, Primitive* quads, DrawKey* keys) noexcept;
    void gather(SpriteRows& part);

    /// How many quads and keys it has written.
    [[nodiscard]] std::size_t count() const noexcept { return count_; }
    [[nodiscard]] std::size_t examined() const noexcept { return examined_; }
    /// Where a key is below the one before it. Past `most_merged_runs`, it stops looking.
    [[nodiscard]] std::span<const std::size_t> descents() const noexcept { return descents_; }
    /// The slots of the sprites in view that are more than a quad to be sorted: those with an effect, a nine-patch or
    /// tiling, in a group, or pinned.
    [[nodiscard]] std::span<const std::uint32_t> special() const noexcept { return special_; }

private:
    /// An image in one style. It saves going to the asset and to the list for each sprite.
    struct alignas(32) KnownImage {
        const void* identity = nullptr;
        glm::ivec2 size{-2, -2};  ///< If it is not ready, one that no cutout has.
        std::uint32_t style = 0;  ///< A sprite's filter and blending.
        PrimitiveMode mode{};     ///< 0 until the list holds the image.
    };
    struct RowColumns;
    struct Lens;

    /// For rows that have only what every sprite has. It leaves to `gather_any` the sprites that have changed.
    template <bool looks_at_slots>
    void gather_plain(SpriteRows& part, const RowColumns& columns, std::uint32_t first, std::uint32_t count);
    void gather_any(SpriteRows& part, const RowColumns& columns, const Lens& lens, std::uint32_t row);
    void find_descents(std::size_t from);
    KnownImage& entry_for(const Handle<Image>& image, std::uint32_t style) noexcept;
    KnownImage& known(const Handle<Image>& image, const Sprite& sprite);
    PrimitiveMode mode_of(const SpritePicture& picture, const Sprite& sprite);
    PictureIndex hold(ImageRef picture, Filter filter);

    const GatherJob* job_ = nullptr;
    Primitive* quads_ = nullptr;
    DrawKey* keys_ = nullptr;
    std::size_t count_ = 0;
    std::size_t examined_ = 0;
    std::vector<std::size_t> descents_;
    std::vector<std::uint32_t> special_;
    std::array<KnownImage, 1024> images_{};  ///< By a hash.
    std::vector<KnownImage*> used_images_;
    CutoutCache cutouts_;
};

}  // namespace kitloft::detail
