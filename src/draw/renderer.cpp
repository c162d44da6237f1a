#include <algorithm>
#include <utility>

#include <kitloft/draw/renderer.hpp>

#include "draw/batcher.hpp"
#include "media/alpha.hpp"

namespace kitloft {

using detail::Texture;

namespace {

/// The device may be used while one of these exists.
class DeviceScope {
public:
    explicit DeviceScope(detail::RenderDevice& device) noexcept : device_(device) { device_.begin(); }
    DeviceScope(const DeviceScope&) = delete;
    DeviceScope& operator=(const DeviceScope&) = delete;
    ~DeviceScope() { device_.end(); }

private:
    detail::RenderDevice& device_;
};

}  // namespace

struct Renderer::State {
    State(std::unique_ptr<detail::RenderDevice> owned_device, const RendererOptions& options)
        : device(std::move(owned_device)),
          allowance(options.upload_allowance),
          cache(*device, options, stats),
          models(*device, cache, options.log, stats) {
        const DeviceScope scope{*device};
        cache.reserve_pages(options.reserved_atlas_pages);
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        const DeviceScope scope{*device};
        cache.clear();
        models.clear();
    }

    void start_frame(std::chrono::microseconds frame_allowance) {
        stats.draw_calls = stats.quads = stats.models = stats.triangles = stats.waiting = 0;
        stats.upload_time = {};
        cache.start_frame(frame_allowance);
        models.start_frame();
    }

    Result<void> draw(const DrawList& list, Texture screen) {
        Result<void> built = batcher.build(detail::DrawAccess::recording(list), screen);
        Result<void> drawn = device->draw(batcher.frame());
        cache.end_frame();
        return built ? std::move(drawn) : std::move(built);
    }

    Result<void> draw(const DrawList& list, const RenderTarget& target) {
        const Result<detail::Region> region = cache.target(target);
        return region ? draw(list, region->texture) : region.error();
    }

    [[nodiscard]] Image read(Texture target) const {
        Image image = Image::filled(target.size.x, target.size.y);
        device->read(target, image.pixels);
        for (Color& pixel : image.pixels) pixel = detail::straight(pixel);
        return image;
    }

    Result<Image> read(const RenderTarget& target) {
        const Result<detail::Region> region = cache.target(target);
        if (!region) return region.error();
        return read(region->texture);
    }

    template <class Target>
    Result<void> render(const DrawList& list, const Target& target) {
        const auto start = std::chrono::steady_clock::now();
        const DeviceScope scope{*device};
        start_frame(allowance);
        Result<void> drawn = draw(list, target);
        stats.render_time = std::chrono::steady_clock::now() - start;
        return drawn;
    }

    std::unique_ptr<detail::RenderDevice> device;
    std::chrono::microseconds allowance;
    RenderStats stats;
    detail::TextureCache cache;
    detail::ModelCache models;
    detail::Batcher batcher{*device, cache, models, stats};
};

Renderer::Renderer(std::unique_ptr<detail::RenderDevice> device, const RendererOptions& options)
    : state_(std::make_unique<State>(std::move(device), options)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Result<void> Renderer::render(const DrawList& list, glm::ivec2 screen_size) {
    return state_->render(list, Texture{0, screen_size});
}

Result<void> Renderer::render(const DrawList& list, const RenderTarget& target) {
    return state_->render(list, target);
}

Result<Image> Renderer::capture(const DrawList& list, glm::ivec2 size) {
    const DeviceScope scope{*state_->device};
    state_->start_frame(RendererOptions::unlimited);
    const RenderTarget target{size};
    const Result<void> drawn = state_->draw(list, target);
    Result<Image> image = drawn ? state_->read(target) : drawn.error();
    state_->cache.forget(target);
    return image;
}

Result<Image> Renderer::read_pixels(const RenderTarget& target) {
    const DeviceScope scope{*state_->device};
    return state_->read(target);
}

Result<Image> Renderer::read_screen(glm::ivec2 screen_size) {
    if (const Result<void> fits = detail::check_size(screen_size, size_limit()); !fits) {
        return Error{"The screen cannot be read: " + fits.error().message, fits.error().code};
    }
    const DeviceScope scope{*state_->device};
    return state_->read(Texture{0, screen_size});
}

void Renderer::set_upload_allowance(std::chrono::microseconds allowance) noexcept {
    state_->allowance = allowance;
}

int Renderer::size_limit() const noexcept {
    return state_->device->size_limit();
}

RenderStats Renderer::stats() const noexcept {
    return state_->stats;
}

}  // namespace kitloft
