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

    /// How long one `render` may spend copying assets to the device; the copy that passes it is the frame's last.
    /// An image or model that has to wait is left out of that frame, or shows its previous version.
    std::chrono::microseconds upload_allowance{2000};
    /// The side of an atlas page, in pixels. Images up to half of it on both sides share pages, and so draw calls.
    int atlas_size = 2048;
    /// So many atlas pages are made with the renderer, and kept while empty. Any further one is made by the frame that
    /// needs it, which on a driver that clears the memory first takes several times the upload allowance.
    std::size_t reserved_atlas_pages = 0;
    Log log{};
};

struct RenderStats {
    // Of the last `render` or `capture`:
    std::size_t draw_calls = 0;
    std::size_t quads = 0;      ///< Images, tiles and glyphs drawn, after culling.
    std::size_t models = 0;     ///< Copies of models drawn, after culling.
    std::size_t triangles = 0;  ///< All that were drawn, two for each quad among them.
    std::size_t waiting = 0;    ///< Images and models whose upload was put off to a later frame.
    std::chrono::nanoseconds upload_time{};

    // Since the renderer was made:
    std::uint64_t uploads = 0;  ///< Copies of image assets to the device: one per image and version.
    std::uint64_t glyph_uploads = 0;
    std::uint64_t model_uploads = 0;  ///< One per model asset and version. Their textures count as images.

    // Now:
    std::size_t images = 0;         ///< Image assets of which the device has a copy.
    std::size_t textures = 0;       ///< Atlas pages, large images, models' textures and render targets.
    std::size_t texture_bytes = 0;  ///< Their size together.
};

/// Turns `DrawList`s into pixels. Each back end has a function that makes one, such as `make_gl_renderer`.
///
/// It keeps its own copy of each image and model it has drawn, copies it again when the asset reloads, and drops the
/// copy in the first frame after the asset is freed. It holds no handles, serves any number of `Assets`, and may be
/// destroyed before or after them. Use it on one thread, and not while another is inside `Assets::update`. One that was
/// moved from can only be assigned to or destroyed.
class Renderer {
public:
    /// For back ends.
    Renderer(std::unique_ptr<detail::RenderDevice> device, const RendererOptions& options);
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    /// Draws one frame over what the screen holds. `screen_size` is in real pixels; a screen with none draws nothing.
    /// Fails if a render target cannot be made or is drawn into itself; the rest of the list is still drawn.
    /// An image too large for the device is logged once and drawn as the placeholder.
    Result<void> render(const DrawList& list, glm::ivec2 screen_size);

    /// The same, with `target` in the screen's place.
    Result<void> render(const DrawList& list, const RenderTarget& target);

    /// Draws the list on a transparent picture of any size up to `size_limit`, and returns it. No image waits for the
    /// upload allowance and the screen is not touched, so this is the way to take a screenshot.
    [[nodiscard]] Result<Image> capture(const DrawList& list, glm::ivec2 size);

    /// A target's pixels, with straight alpha. Waits for the device to finish drawing.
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

/// A renderer for tests and servers. It culls, packs, batches and counts as any other does, but draws nothing and needs
/// no device. What it reads back is transparent.
[[nodiscard]] Renderer make_null_renderer(const RendererOptions& options = {});

}  // namespace kitloft
