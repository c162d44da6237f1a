#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include <epoxy/gl.h>

#include <kitloft/assets.hpp>
#include <kitloft/draw_gl.hpp>
#include <kitloft/draw_sdl.hpp>

#include "rows.hpp"
#include "support/compare.hpp"
#include "support/gl_context.hpp"

namespace bench {
namespace {

using namespace kitloft;
using namespace std::chrono_literals;

constexpr std::size_t stream_length = 1000;
constexpr int streamed_side = 128;
constexpr glm::ivec2 stream_screen{640, 400};

/// Draws every image that has arrived, each frame, until all have. Without `draw` it only uploads them, with nothing
/// else running. Returns each frame's seconds in `Assets::update` and uploads.
std::vector<double> stream(Renderer renderer, bool draw, RenderStats& last) {
    const auto files = std::make_shared<MemorySource>();
    for (std::size_t index = 0; index < stream_length; ++index) files->write(std::to_string(index), "");
    Assets assets;
    static_cast<void>(assets.mount(std::shared_ptr<Source>{files}));
    // Decoding costs next to nothing, so images arrive as fast as they ever could.
    assets.add_loader<Image>(
        [](LoadContext&) { return Image::filled(streamed_side, streamed_side, {200, 100, 50, 128}); });
    std::vector<Handle<Image>> images(stream_length);
    for (std::size_t index = 0; index < stream_length; ++index)
        images[index] = assets.load<Image>(std::to_string(index));

    if (!draw) assets.wait();

    std::vector<double> frames;
    DrawList list;
    while (renderer.stats().uploads < stream_length) {
        const double updating = seconds([&] { assets.update(); });
        list.reset();
        for (int at = 0; const Handle<Image>& image : images) {
            const glm::vec2 corner{glm::ivec2{at % 40, at / 40} * 16};
            draw ? list.image_in(image, {corner.x, corner.y, 16, 16}) : list.preload(image);
            ++at;
        }
        static_cast<void>(renderer.render(list, stream_screen));
        glFinish();
        const double uploading = std::chrono::duration<double>(renderer.stats().upload_time).count();
        frames.push_back(updating + uploading);
        // The rest of the frame, in which the workers have the processor.
        if (draw) std::this_thread::sleep_for(8ms);
    }
    last = renderer.stats();
    return frames;
}

/// SDL's own OpenGL renderer, in a window of its own.
struct SdlScreen {
    SdlScreen() {
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
        SDL_GL_ResetAttributes();
        window = SDL_CreateWindow("sdl", 0, 0, stream_screen.x, stream_screen.y, SDL_WINDOW_OPENGL);
        renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED);
    }
    SdlScreen(const SdlScreen&) = delete;
    SdlScreen& operator=(const SdlScreen&) = delete;
    ~SdlScreen() {
        SDL_DestroyRenderer(renderer);
        SDL_DestroyWindow(window);
    }

    SDL_Window* window;
    SDL_Renderer* renderer;
};

}  // namespace

void streaming_row(std::size_t reserved_pages, bool through_sdl) {
    const std::string title = "Main-thread time while 1,000 images of 128 x 128 stream in, through " +
                              std::string{through_sdl ? "draw_sdl" : "draw_gl"} + ", with " +
                              std::to_string(reserved_pages) + " atlas pages reserved";
    if (!selected(title)) return;
    SDL_setenv("LP_NO_RAST", "1", 1);
    const support::GlContext context{stream_screen.x, stream_screen.y};
    std::optional<SdlScreen> sdl;
    if (through_sdl) sdl.emplace();
    const auto make_renderer = [&](std::chrono::microseconds time) {
        const RendererOptions options{.upload_allowance = time, .reserved_atlas_pages = reserved_pages};
        return *(sdl ? make_sdl_renderer(sdl->renderer, options) : make_gl_renderer(options));
    };
    const std::chrono::microseconds allowance = RendererOptions{}.upload_allowance;
    const double allowed = std::chrono::duration<double>(allowance).count();
    RenderStats last;
    std::vector<double> frames;
    for (int pass = 0; pass < 5; ++pass) {
        const std::vector<double> more = stream(make_renderer(allowance), true, last);
        frames.insert(frames.end(), more.begin(), more.end());
    }
    std::ranges::sort(frames);
    // With no allowance, each frame uploads one image.
    RenderStats ignored;
    std::vector<double> singles = stream(make_renderer(0us), false, ignored);
    std::ranges::sort(singles);

    std::array<char, 400> text{};
    std::snprintf(
        text.data(), text.size(),
        "%zu frames of 5 streams: median %.2f ms, 95th percentile %.2f ms, worst %.2f ms; target 4 ms: %s\n"
        "  it ends with %zu textures of %zu MiB, in %zu draw calls\n"
        "  the allowance is %.2f ms, and the upload that passes it is finished: median %.2f ms, worst %.2f ms",
        frames.size(), frames[frames.size() / 2] * 1e3, frames[frames.size() * 95 / 100] * 1e3, frames.back() * 1e3,
        frames.back() <= 4e-3 ? "met" : "MISSED", last.textures, last.texture_bytes >> 20U, last.draw_calls,
        allowed * 1e3, singles[singles.size() / 2] * 1e3, singles.back() * 1e3);
    report(title, text.data());
}

}  // namespace bench
