#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>

#include <glm/vec2.hpp>

#include <kitloft/core/log.hpp>
#include <kitloft/core/result.hpp>
#include <kitloft/draw/render_target.hpp>
#include <kitloft/media/image.hpp>

namespace kitloft {

class DrawList;

namespace detail::inline drawing {
class RenderDevice;
}

struct RendererOptions {
    /// An `upload_allowance` with which no image ever waits.
    static constexpr std::chrono::microseconds unlimited = (std::chrono::microseconds::max)();

    /// The time budget for uploading assets to the GPU in one `render`; the upload that exceeds it is the frame's last.
    /// An image or model that has to wait is not drawn in that frame, except that a reloaded image shows its previous
    /// version. Glyphs, effects' textures and reloaded meshes never wait.
    std::chrono::microseconds upload_allowance{2000};
    /// The side of a texture atlas page, in pixels. Images up to about half as wide and high share pages. With a
    /// software driver, `render` makes pages of half or a quarter of that area, to keep near `upload_allowance`.
    int atlas_size = 2048;
    /// How many atlas pages to create with the renderer and keep even when empty. These always have the full size.
    /// Any more are created by the frame that needs them.
    std::size_t reserved_atlas_pages = 0;
    Log log{};
};

struct RenderStats {
    // Of the last `render` or `capture`:
    std::size_t draw_calls = 0;
    std::size_t quads = 0;      ///< Images, tiles and glyphs drawn, after culling.
    std::size_t models = 0;     ///< Model instances drawn, after culling.
    std::size_t triangles = 0;  ///< All that were drawn, two for each quad among them.
    std::size_t waiting = 0;    ///< Images and models whose upload was deferred to a later frame.
    std::chrono::nanoseconds upload_time{};

    // An image that is also mipmapped, or on SDL flashes, is there twice, and counts twice below.

    // Since the renderer was made:
    std::uint64_t uploads = 0;        ///< Image assets uploaded to the GPU: one per image and version.
    std::uint64_t glyph_uploads = 0;  ///< Glyphs, and tiles of text that is flattened with its outline or shadow.
    std::uint64_t model_uploads = 0;  ///< One per model asset and version. Their textures count as images.

    // Now:
    std::size_t images = 0;         ///< Image assets that are on the GPU.
    std::size_t textures = 0;       ///< Atlas pages, large images, models' textures and render targets.
    std::size_t texture_bytes = 0;  ///< Their size together.

    /// How long the last `render` took, uploads included. The GPU may still be drawing.
    std::chrono::nanoseconds render_time{};
};

/// Draws a `DrawList`. Each back end has a function that makes one, such as `make_gl_renderer`.
///
/// It uploads each image and model to the GPU when it is first drawn and when the asset reloads, and frees that memory
/// in the first frame after the asset is freed. After editing one through its handle, call `Assets::mark_changed`.
/// Those textures and meshes count against `AssetOptions::budget_bytes`. It holds no handles, serves any number of
/// `Assets`, and may be destroyed before or after them. Use it on one thread, and not while another is inside
/// `Assets::update`. A moved-from renderer can only be assigned to or destroyed.
class Renderer {
public:
    /// For back ends.
    Renderer(std::unique_ptr<detail::RenderDevice> device, const RendererOptions& options);
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    /// Draws one frame over what the screen holds. `screen_size` is in physical pixels; a size of 0 draws nothing.
    /// Fails if a render target cannot be made or is drawn into itself; the rest of the list is still drawn.
    /// OpenGL fails and draws nothing if there are over 512 quads and triangles for each pixel of `size_limit`.
    /// An image too large for the device is logged once and drawn as the placeholder.
    Result<void> render(const DrawList& list, glm::ivec2 screen_size);

    /// The same, into `target` instead of the screen.
    Result<void> render(const DrawList& list, const RenderTarget& target);

    /// Draws the list on a transparent picture of any size up to `size_limit`, and returns it. No image waits for the
    /// upload allowance and the screen is not touched, so this is the way to take a screenshot.
    [[nodiscard]] Result<Image> capture(const DrawList& list, glm::ivec2 size);

    /// Reads back a target's pixels, with straight alpha. Blocks until the GPU has finished drawing.
    [[nodiscard]] Result<Image> read_pixels(const RenderTarget& target);

    /// The same for the screen; call it before the buffers are swapped.
    [[nodiscard]] Result<Image> read_screen(glm::ivec2 screen_size);

    void set_upload_allowance(std::chrono::microseconds allowance) noexcept;

    /// The longest side that an image or a render target may have on this device.
    [[nodiscard]] int size_limit() const noexcept;

    [[nodiscard]] RenderStats stats() const noexcept;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// A headless renderer for tests and servers. It culls, packs, batches and counts as any other does, but draws nothing
/// and needs no GPU. What it reads back is transparent.
[[nodiscard]] Renderer make_null_renderer(const RendererOptions& options = {});

}  // namespace kitloft
