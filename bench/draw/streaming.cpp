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

struct Stream {
    std::vector<double> frames;  ///< Seconds in `Assets::update` and uploads, sorted.
    double slowest_upload = 0;   ///< All of one frame's uploads together.
    std::uint64_t uploads = 0;
};

/// Draws every image that has arrived, each frame, until all have. Without `draw` it only uploads them, with nothing
/// else running.
Stream stream(std::chrono::microseconds allowance, bool draw) {
    const auto files = std::make_shared<MemorySource>();
    for (std::size_t index = 0; index < stream_length; ++index) files->write(std::to_string(index), "");
    Assets assets;
    static_cast<void>(assets.mount(std::shared_ptr<Source>{files}));
    // Decoding costs next to nothing, so images arrive as fast as they ever could.
    assets.add_loader<Image>(
        [](LoadContext&) { return Image::filled(streamed_side, streamed_side, {200, 100, 50, 128}); });
    Renderer renderer = *make_gl_renderer({.upload_allowance = allowance});
    std::vector<Handle<Image>> images(stream_length);
    for (std::size_t index = 0; index < stream_length; ++index)
        images[index] = assets.load<Image>(std::to_string(index));

    if (!draw) assets.wait();

    Stream result;
    DrawList list;
    while (result.uploads < stream_length) {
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
        result.frames.push_back(updating + uploading);
        result.slowest_upload = std::max(result.slowest_upload, uploading);
        result.uploads = renderer.stats().uploads;
        // The rest of the frame, in which the workers have the processor.
        if (draw) std::this_thread::sleep_for(8ms);
    }
    std::ranges::sort(result.frames);
    return result;
}

}  // namespace

void streaming_row() {
    const std::string title = "Main-thread time while 1,000 images of 128 x 128 stream in";
    if (!selected(title)) return;
    SDL_setenv("LP_NO_RAST", "1", 1);
    const support::GlContext context{stream_screen.x, stream_screen.y};
    const std::chrono::duration<double> allowance = RendererOptions{}.upload_allowance;
    Stream last;
    compare({title, "ms", 1e3, 5}, {{"kitloft, the worst frame",
                                     [&] {
                                         last = stream(RendererOptions{}.upload_allowance, true);
                                         return Sample{last.frames.back(), last.uploads};
                                     }},
                                    {"allowance + slowest single upload",
                                     [&] {
                                         const Stream one_each = stream(0us, false);
                                         return Sample{allowance.count() + one_each.slowest_upload, one_each.uploads};
                                     },
                                     1}});
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), "%zu frames; the median one spent %.2f ms", last.frames.size(),
                  last.frames[last.frames.size() / 2] * 1e3);
    report("The last of those streams", text.data());
}

}  // namespace bench
