#pragma once

#include <vector>

#include "draw/device.hpp"
#include "draw/model_batcher.hpp"
#include "draw/recording.hpp"
#include "draw/text_batcher.hpp"
#include "draw/texture_cache.hpp"

namespace kitloft::detail::inline drawing {

/// Turns a list's commands into a `Frame`, uploading what they need. The frame refers to the list's own primitives
/// wherever those can be drawn as they are. It keeps its memory between frames.
class Batcher {
public:
    Batcher(const RenderDevice& device, TextureCache& cache, ModelCache& models, RenderStats& stats)
        : has_shaders_(device.has_shaders()),
          cache_(cache),
          stats_(stats),
          models_(models, stats),
          text_(cache.glyphs()) {}

    /// Returns the first thing that had to be left out. The frame is good either way, while `list` is unchanged.
    Result<void> build(const Recording& list, Texture screen);
    [[nodiscard]] Frame frame() const noexcept {
        return {spans_, regions_, steps_, models_.instances(), models_.batches(), &effect_textures_, models_.poses()};
    }

private:
    /// What has been found out about one of the list's pictures.
    struct PictureUse {
        glm::vec2 size{0, 0};
        std::uint32_t welcome_in =
            0;  ///< The `batch_number_` at which its quads need no more than a look at the source.
        PictureIndex silhouette : 24 = no_picture;
        PictureIndex looked_up : 1 = false;
        PictureIndex is_fallback : 1 = false;
    };

    /// Consecutive primitives of the list, or of `made_`.
    struct PrimitiveRun {
        bool made;
        std::size_t first;
        std::size_t count;
    };

    void add(const TargetCommand& command);
    void add(const EffectCommand& command);
    void add(const ClearCommand& command);
    void add(const QuadsCommand& command);
    void add(const LikeQuadsCommand& command);
    void add(const TrianglesCommand& command);
    void add(const TextCommand& command);
    void add(const PreloadCommand& command);
    void add(const NativeCommand& command);
    void add(const SceneCommand& command);

    Drawable look_up(const Picture& picture);
    const Region& region_of(PictureIndex index);
    Texture target_of(const TargetCommand& place);
    /// Gives a number to a region that is none of the list's pictures. Returns `no_picture` if there are too many.
    PictureIndex add_region(const Region& region);
    /// Whether it is safe and of any use to draw the picture now.
    bool usable(PictureIndex index);
    void fail(const Error& error);

    void end_batch() noexcept;
    void open_batch(Blend blend, bool may_continue);
    /// Makes the last step a batch that can take a primitive of that mode.
    void prepare_batch(PrimitiveMode mode);
    void extend_batch(const PrimitiveRun& run);

    /// Adds those from `first` on that the open batch can take as they are, and returns how many.
    template <bool checks_all>
    std::size_t add_plain_quads(std::size_t first, std::size_t end);
    void add_any_quad(std::size_t index);
    void add_made_quad(const Primitive& quad);
    void add_flashing_quad(Primitive quad);
    void add_text_icon(const TextRun& run, const PlacedIcon& icon, Filter filter);

    bool has_shaders_;
    TextureCache& cache_;
    RenderStats& stats_;
    ModelBatcher models_;
    TextBatcher text_;

    const Recording* list_ = nullptr;
    Texture screen_;
    Texture target_;
    PixelBox clip_;
    Bounds visible_;
    bool culled_ = false;  ///< The list has already left out the quads that miss `visible_`.
    const EffectState* effect_ = nullptr;
    PrimitiveBatch* batch_ = nullptr;  ///< The last step, if it can take more primitives.
    std::uint32_t batch_number_ = 0;   ///< Changes whenever `batch_` does.
    std::size_t primitive_count_ = 0;
    Result<void> outcome_;

    std::vector<PictureUse> uses_;
    std::vector<Region> regions_;
    Appender<Primitive> made_;  ///< Glyphs, and quads that had to be changed.
    std::vector<PrimitiveRun> runs_;
    std::vector<std::span<const Primitive>> spans_;
    std::vector<Step> steps_;
    EffectTextures effect_textures_;
};

}  // namespace kitloft::detail::inline drawing
