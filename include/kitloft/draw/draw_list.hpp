#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include <glm/vec2.hpp>

#include <kitloft/assets/handle.hpp>
#include <kitloft/core/rect.hpp>
#include <kitloft/draw/affine.hpp>
#include <kitloft/draw/effect.hpp>
#include <kitloft/draw/render_target.hpp>
#include <kitloft/draw/style.hpp>
#include <kitloft/media/font.hpp>
#include <kitloft/media/image.hpp>
#include <kitloft/media/text_layout.hpp>

namespace kitloft {

struct Model;
struct ModelCopy;
struct ModelPose;
struct View3d;

namespace detail::inline drawing {
struct Recording;
}

/// A 2D camera: maps world coordinates to the screen or a render target.
/// The default draws in pixels from the top left corner.
struct View {
    Affine transform{};  ///< From the world to the target's pixels; it is not relative to the viewport.
    /// The target's pixels that may be drawn on; `Rect{}` is all of them. With a viewport, images and shapes are culled
    /// as they are added; without, when the list is rendered.
    Rect viewport{};
};

/// A parameter that takes a `Handle<Image>` or a `RenderTarget`. It is a non-owning reference: do not store one.
class ImageRef {
public:
    ImageRef(const Handle<Image>& image) noexcept : image_(&image) {}
    ImageRef(const RenderTarget& target) noexcept : target_(&target) {}

    /// The placeholder checkerboard, to draw when something has failed and there is no image to pass.
    [[nodiscard]] static ImageRef placeholder() noexcept { return {}; }

private:
    friend detail::DrawAccess;
    ImageRef() noexcept = default;

    const Handle<Image>* image_ = nullptr;
    const RenderTarget* target_ = nullptr;
};

/// One of many quads from the same image, such as a tile.
struct ImagePart {
    Rect source{};  ///< In the image's pixels; `Rect{}` is all of it.
    Rect area{};    ///< Where it goes.
    Mirror mirror{};
};

/// A corner of a raw triangle.
struct DrawVertex {
    glm::vec2 position{0, 0};
    glm::vec2 uv{0, 0};  ///< From (0, 0) at the image's top left to (1, 1). Clamped to the edge beyond that.
    Color color{};
};

struct TextStyle {
    Color color{};
    TextFormat format{};  ///< Wrapping, alignment and direction.
    /// By default, nearest for a pixel font and linear for others. With nearest, a scalable font is enlarged from its
    /// own size as a pixel font is, instead of being rasterised at the size at which it appears.
    std::optional<Filter> filter{};
    Blend blend = Blend::alpha;
    /// A border one unit wide. The fill, outline and shadow never show through each other, so to fade the text as one
    /// shape, give them all the same alpha.
    Color outline{0, 0, 0, 0};
    Color shadow{0, 0, 0, 0};  ///< A drop shadow, one unit down and right of the text and its outline.
};

/// A command list: what to draw in one frame, in the order given. It needs no window or renderer, and any renderer can
/// draw it, any number of times. Keep one and `reset` it each frame to reuse its memory; only lines and polygons then
/// allocate.
///
/// Arguments are copied. Until `reset`, the list keeps a reference to each asset and target that it was given.
/// An empty image, or one still loading, draws nothing. One that failed draws the whole fallback image of its
/// `Assets`, or else the placeholder. Anything with a coordinate that is not finite is skipped.
///
/// One thread at a time may use a list. It reads the assets it is given, so not during `Assets::update`.
/// A moved-from list can only be assigned to or destroyed.
class DrawList {
public:
    DrawList();
    DrawList(DrawList&& other) noexcept;
    DrawList& operator=(DrawList&& other) noexcept;
    ~DrawList();

    /// Clears all commands, the view, clips, targets and effect, and releases the handles. Keeps the memory.
    void reset() noexcept;

    /// Applies to what is added after it. Changing only the transform costs no draw call.
    void set_view(const View& view);
    [[nodiscard]] const View& view() const noexcept;

    /// Until `pop_clip`, clips (scissors) to `area` and the clips already pushed. `area` is in the view's units; under
    /// a rotated view its axis-aligned bounding box is used. It stays on the same pixels if the view changes.
    void push_clip(const Rect& area);
    /// Call this only after a `push_clip` on the current target; otherwise it aborts.
    void pop_clip();

    /// Until `pop_target`, draws into `target`, starting with the default view and no clip. Targets nest.
    /// An image that is waiting for upload is not drawn into it: see `RenderStats::waiting`. An empty target aborts.
    void push_target(const RenderTarget& target);
    /// Returns to the previous target, with its view and clips. Call this only after a `push_target`.
    void pop_target();

    /// Applies to all that is added after it, on any target, until `Effect{}` is set. For the whole frame, draw into a
    /// target and then draw that with the effect.
    void set_effect(const Effect& effect);

    /// Sets the pixels inside the viewport and clip to `color`, alpha too, without blending.
    void clear(Color color);

    /// Draws a sprite: the source at its own size, with its top left corner at (0, 0), transformed by `placement`.
    /// A diagonal mirror swaps that width and height.
    void image(ImageRef image, const Affine& placement, const ImageStyle& style = {});
    /// Stretches the source over `area`.
    void image_in(ImageRef image, const Rect& area, const ImageStyle& style = {});
    /// Stretches the source between four corners: its top left, top right, bottom right and bottom left.
    void image_quad(ImageRef image, const std::array<glm::vec2, 4>& corners, const ImageStyle& style = {});
    /// The fast way to draw many parts of one image. `placement` moves all of their areas. Areas that share an edge
    /// show no seam under any view; keep them on whole numbers, and put any fraction in `placement`.
    void image_parts(ImageRef image, std::span<const ImagePart> parts, const Affine& placement = {},
                     const BatchStyle& style = {});

    /// Uploads the image to the GPU without drawing it, for example behind a loading screen.
    void preload(const Handle<Image>& image);
    /// The same for an image that will be drawn with that filter. For an effect's texture, give `Filter::mipmap`.
    void preload(const Handle<Image>& image, Filter filter);

    /// Draws UTF-8 text with the top left corner of its box at (0, 0), transformed by `placement`.
    /// An empty `font` is the built-in one, as is a failed one with no fallback. One still loading draws nothing.
    void text(const Handle<Font>& font, std::string_view text, const Affine& placement, const TextStyle& style = {});
    /// The same with colours and inline icons. An icon fades with the alpha of `TextStyle::color`, and has no outline
    /// or shadow.
    void text(const Handle<Font>& font, std::string_view text, const Affine& placement, const TextStyle& style,
              std::span<const StyledSpan> spans);
    /// Plain text in the built-in font.
    void text(std::string_view text, const Affine& placement, const TextStyle& style = {});

    /// Lines are centred on their points and end square at them. Shapes are not anti-aliased.
    void line(glm::vec2 from, glm::vec2 to, const LineStyle& style = {});
    /// Joined lines. Corners are mitred, or bevelled where they are very sharp.
    void polyline(std::span<const glm::vec2> points, const LineStyle& style = {});

    void fill_rect(const Rect& area, const FillStyle& style = {});
    void fill_circle(glm::vec2 center, float radius, const FillStyle& style = {});
    /// Convex or concave, wound either way, but not crossing itself. Triangulating n points takes linear time if
    /// every corner is convex, and usually about n log n otherwise.
    void fill_polygon(std::span<const glm::vec2> points, const FillStyle& style = {});

    /// The outlines of rectangles and circles lie inside the shape.
    void outline_rect(const Rect& area, const LineStyle& style = {});
    void outline_circle(glm::vec2 center, float radius, const LineStyle& style = {});
    /// A `polyline` that returns to its start.
    void outline_polygon(std::span<const glm::vec2> points, const LineStyle& style = {});

    /// Raw triangles, three indices each; with no indices, three vertices each. The count must be a multiple of
    /// three and every index less than `vertices.size()`; otherwise it aborts.
    void triangles(std::span<const DrawVertex> vertices, std::span<const std::uint32_t> indices = {},
                   const BatchStyle& style = {});
    /// The same, with the vertices' colours multiplied by an image.
    void triangles(ImageRef image, std::span<const DrawVertex> vertices, std::span<const std::uint32_t> indices = {},
                   const BatchStyle& style = {});

    /// Starts a 3D scene on the current target, inside the clips and its own viewport; the 2D view is ignored.
    /// It clears depth but not colour. Call `end_3d` before starting another.
    void begin_3d(const View3d& view);
    /// Adds instances of a model, with the current effect. Call this only between `begin_3d` and `end_3d`. Instances
    /// are frustum culled, and those of one model and effect take one draw call per material, in whatever order they
    /// were added; two if some are opaque and some translucent. An empty or loading model draws nothing, and a failed
    /// one its `Assets`' fallback or else a placeholder cube.
    void models(const Handle<Model>& model, std::span<const ModelCopy> copies);
    /// As `models`, for one instance in a pose of the model's rig. It is skinned and morphed on the GPU, in the same
    /// draw calls as the model's other instances. The pose is copied, and ignored if the model has no rig.
    void posed_model(const Handle<Model>& model, const ModelCopy& copy, const ModelPose& pose);
    /// Draws the scene, over all that was added before this call and under all that is added after it.
    /// Call this only after `begin_3d`. The end of the list ends a scene too.
    void end_3d();

private:
    friend detail::DrawAccess;
    std::unique_ptr<detail::Recording> recording_;
};

}  // namespace kitloft
