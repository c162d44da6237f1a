#pragma once

#include <algorithm>
#include <array>

#include <kitloft/draw/draw_list.hpp>
#include <kitloft/scene/animation.hpp>
#include <kitloft/scene/sprite_options.hpp>

namespace kitloft::detail {

/// The side of the placeholder for something whose size is not known.
inline constexpr float placeholder_side = 32;

/// A part of an image, and where it goes in a sprite's own units before any flip.
struct Cutout {
    Rect source{};
    Rect area{};
    bool rotated = false;      ///< The source is stored rotated 90 degrees clockwise.
    bool upside_down = false;  ///< It is stored rotated a further 180 degrees.

    /// How many right angles the source is stored rotated by, clockwise.
    [[nodiscard]] int quarter_turns() const noexcept { return (rotated ? 1 : 0) + (upside_down ? 2 : 0); }

    /// Puts the area's corners, clockwise from its top left, in the order of the source's corners.
    template <class Corners>
    void rotate_corners(Corners& corners) const noexcept {
        if (rotated || upside_down) std::rotate(corners.begin(), corners.end() - quarter_turns(), corners.end());
    }
};

/// With a source, all that the cutout of a sprite's own image depends on.
struct CutoutInputs {
    glm::vec2 size{0, 0};
    glm::vec2 origin{0, 0};
    glm::ivec2 image_size{-1, -1};  ///< As it is here if the cutout was made some other way.
};

/// Sprites that look alike share one. A sprite whose cutout has changed gets its own, which it changes in place.
struct KeptCutout final : RefCounted {
    KeptCutout(const Cutout& made, const CutoutInputs& from) noexcept : cutout(made), inputs(from) {}

    Cutout cutout;
    CutoutInputs inputs;
};

/// Cutouts to share, by a hash.
using CutoutCache = std::array<IntrusivePtr<KeptCutout>, 128>;

enum class SpriteShows : std::uint8_t { nothing, picture, rectangle, placeholder, target };

/// The components that decide what a sprite shows.
struct SpriteParts {
    const Sprite& sprite;
    const Animation* animation = nullptr;
    const SpriteTarget* target = nullptr;
};

/// It points into the components and their assets.
struct SpritePicture {
    SpriteShows shows = SpriteShows::nothing;
    bool loading = false;  ///< What the sprite asks for is, so this is its last picture.
    const Handle<Image>* image = nullptr;
    const RenderTarget* target = nullptr;
    Cutout cutout{};
    CutoutInputs inputs{};

    /// Call it only for a picture, a placeholder or a target.
    [[nodiscard]] ImageRef ref() const noexcept {
        return image != nullptr ? ImageRef{*image} : target != nullptr ? ImageRef{*target} : ImageRef::placeholder();
    }
};

/// Decides what a sprite shows now.
[[nodiscard]] SpritePicture choose_picture(const SpriteParts& parts, const LastPicture& last);

/// Keeps the picture for when the next one is loading.
void remember_picture(LastPicture& last, const SpritePicture& picture, CutoutCache& cache);

/// Where the source's top left, top right, bottom right and bottom left corners go.
[[nodiscard]] std::array<glm::vec2, 4> corners_of(const Sprite& sprite, const Cutout& cutout,
                                                  const Affine& placed) noexcept;

}  // namespace kitloft::detail
