#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include <kitloft/draw/draw_list.hpp>
#include <kitloft/draw/view3d.hpp>
#include <kitloft/mesh/detail/triangulator.hpp>

#include "draw/appender.hpp"
#include "draw/effect_state.hpp"
#include "draw/pointer_index.hpp"
#include "draw/primitive.hpp"
#include "draw/skinning.hpp"

namespace kitloft::detail::inline drawing {

/// One or the other; with neither, the placeholder.
struct Picture {
    Handle<Image> image;
    RenderTarget target;
    bool mipmapped = false;
};

/// Where the commands that follow draw.
struct TargetCommand {
    PictureIndex target = no_picture;
    Bounds clip{};
};

struct EffectCommand {
    const EffectState* effect = nullptr;  ///< `Recording::effects` holds it.
};

struct ClearCommand {
    Color color;
};

/// Some of `Recording::primitives`, each of which overlaps the clip.
struct QuadsCommand {
    std::size_t first = 0;
    std::size_t count = 0;
};

/// Quads that also have one mode and no flash, so that they can be batched without being read.
struct LikeQuadsCommand {
    QuadsCommand quads{};
    Rect sources{};  ///< Holds the source of each, none of which is empty; or is `Rect{}`, as each of them then is.
};

/// Some of `Recording::primitives` that have one mode.
struct TrianglesCommand {
    std::size_t first = 0;
    std::size_t count = 0;
    Bounds bounds{};
};

/// Text is laid out when it is rendered, so that its glyphs are those of the font as it is then.
struct TextCommand {
    std::size_t run = 0;  ///< Indexes `Recording::text_runs`.
};

struct TextRun {
    Handle<Font> font;
    std::size_t first = 0;  ///< Within `Recording::text`.
    std::size_t size = 0;
    Affine transform;  ///< To the target's pixels.
    TextStyle style;
    std::size_t first_span = 0;  ///< Within `Recording::text_spans`.
    std::size_t span_count = 0;
};

struct PreloadCommand {
    PictureIndex picture = no_picture;
};

struct NativeCommand {
    std::shared_ptr<const Extension> call;
};

struct SceneCommand {
    std::size_t scene = 0;  ///< Indexes `Recording::scenes`.
};

struct RecordedScene {
    View3d view;
    TargetCommand place;
    std::size_t first_run = 0;
    std::size_t run_count = 0;
    glm::vec3 origin{0};  ///< The point of the world that the view and the instances are measured from.
};

/// Some of `Recording::instances`.
struct ModelRun {
    std::uint32_t model = 0;              ///< Indexes `Recording::models`.
    const EffectState* effect = nullptr;  ///< `Recording::effects` holds it.
    std::size_t first = 0;
    std::size_t count = 0;
    /// If they are posed: the rig that the model had then, which a reload may have replaced since.
    std::shared_ptr<const ModelRig> rig{};
    std::size_t first_pose = 0;  ///< Of `Recording::poses`, which has one for each instance that is posed.

    [[nodiscard]] bool draws_like(const ModelRun& other) const noexcept {
        return model == other.model && effect == other.effect;
    }
};

using DrawCommand = std::variant<TargetCommand, EffectCommand, ClearCommand, QuadsCommand, TrianglesCommand,
                                 TextCommand, PreloadCommand, NativeCommand, SceneCommand, LikeQuadsCommand>;

/// What a `DrawList` holds.
struct Recording {
    /// The state of drawing on one target.
    struct Level {
        PictureIndex target = no_picture;
        View view{};
        std::size_t first_clip = 0;  ///< The clips before this belong to the levels below.
    };

    std::vector<DrawCommand> commands;
    std::vector<Picture> pictures = std::vector<Picture>(1);  ///< The first is `no_picture`.
    Appender<Primitive> primitives;
    std::vector<Effect> effects;  ///< Nearly always, no two draw alike.
    std::vector<TextRun> text_runs;
    std::string text;
    std::vector<StyledSpan> text_spans;
    std::vector<PictureIndex> text_icons;  ///< One for each span.
    std::vector<RecordedScene> scenes;
    std::vector<Handle<Model>> models;
    std::vector<ModelRun> model_runs;
    std::vector<ModelCopy> instances;
    std::vector<PackedPose> poses;
    std::vector<glm::vec4> pose_texels;

    Level level;
    std::vector<Level> outer_levels;
    std::vector<Bounds> clips;  ///< Each is within the one before it on the same level.
    Bounds visible;             ///< The viewport, clip and target together, as far as they are known.
    const EffectState* effect = nullptr;
    PointerIndex picture_index;
    PointerIndex model_index;
    PointerIndex effect_hashes;
    std::vector<const EffectState*> effect_of_hash;
    bool in_scene = false;  ///< The last of `scenes` has not ended, and so has no command.

    // Kept for their memory.
    std::vector<DrawVertex> shape_vertices;
    std::vector<std::uint32_t> shape_indices;
    Triangulator triangulator;
    std::vector<glm::mat4> joint_matrices;

    /// What the present target's clips leave of a viewport.
    [[nodiscard]] Bounds clip_within(const Rect& viewport) const noexcept;

    /// The picture's index, adding it if it is new. It must not be empty.
    PictureIndex hold(ImageRef picture, Filter filter = Filter::nearest);
    /// Returns the first effect given that draws like this one, so that the rest can compare addresses.
    const EffectState* hold(const Effect& given);
    /// `held` is from `hold`, or null.
    void use_effect(const EffectState* held);
    /// Draws some of `primitives` now. They must be quads that overlap `visible`.
    void draw_quads(std::size_t first, std::size_t count);
};

/// Access to the private parts of this module's public classes, for the module and its back ends.
struct DrawAccess {
    static Recording& recording(DrawList& list) noexcept { return *list.recording_; }
    static const Recording& recording(const DrawList& list) noexcept { return *list.recording_; }
    static const Handle<Image>* image(ImageRef picture) noexcept { return picture.image_; }
    static const RenderTarget* target(ImageRef picture) noexcept { return picture.target_; }
    static const std::shared_ptr<const glm::ivec2>& token(const RenderTarget& target) noexcept { return target.size_; }
    static const EffectState* state(const Effect& effect) noexcept { return effect.state_.get(); }

    static Effect make_effect(std::shared_ptr<const Extension> shader, const void* code) {
        Effect effect;
        effect.state_ = IntrusivePtr<EffectState>::make(std::move(shader), code);
        return effect;
    }
};

}  // namespace kitloft::detail::inline drawing
