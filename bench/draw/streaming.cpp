#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include <epoxy/gl.h>

#include <kitloft/assets.hpp>
#include <kitloft/draw_gl.hpp>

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
std::vector<double> stream(std::chrono::microseconds allowance, std::size_t reserved_pages, bool draw) {
    const auto files = std::make_shared<MemorySource>();
    for (std::size_t index = 0; index < stream_length; ++index) files->write(std::to_string(index), "");
    Assets assets;
    static_cast<void>(assets.mount(std::shared_ptr<Source>{files}));
    // Decoding costs next to nothing, so images arrive as fast as they ever could.
    assets.add_loader<Image>(
        [](LoadContext&) { return Image::filled(streamed_side, streamed_side, {200, 100, 50, 128}); });
    Renderer renderer = *make_gl_renderer({.upload_allowance = allowance, .reserved_atlas_pages = reserved_pages});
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
    return frames;
}

}  // namespace

void streaming_row(std::size_t reserved_pages) {
    const std::string title = "Main-thread time while 1,000 images of 128 x 128 stream in, with " +
                              std::to_string(reserved_pages) + " atlas pages reserved";
    if (!selected(title)) return;
    SDL_setenv("LP_NO_RAST", "1", 1);
    const support::GlContext context{stream_screen.x, stream_screen.y};
    const std::chrono::microseconds allowance = RendererOptions{}.upload_allowance;
    const double allowed = std::chrono::duration<double>(allowance).count();
    std::vector<double> frames;
    for (int pass = 0; pass < 5; ++pass) {
        const std::vector<double> more = stream(allowance, reserved_pages, true);
        frames.insert(frames.end(), more.begin(), more.end());
    }
    std::ranges::sort(frames);
    // With no allowance, each frame uploads one image.
    std::vector<double> singles = stream(0us, reserved_pages, false);
    std::ranges::sort(singles);

    std::array<char, 320> text{};
    std::snprintf(
        text.data(), text.size(),
        "%zu frames of 5 streams: median %.2f ms, 95th percentile %.2f ms, worst %.2f ms\n"
        "  the allowance is %.2f ms, and the upload that passes it is finished: median %.2f ms, worst %.2f ms",
        frames.size(), frames[frames.size() / 2] * 1e3, frames[frames.size() * 95 / 100] * 1e3, frames.back() * 1e3,
        allowed * 1e3, singles[singles.size() / 2] * 1e3, singles.back() * 1e3);
    report(title, text.data());
}

}  // namespace bench
