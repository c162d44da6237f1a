#include <algorithm>

#include <kitloft/draw/renderer.hpp>

#include "draw/device.hpp"

namespace kitloft {
namespace {

class NullDevice final : public detail::RenderDevice {
public:
    [[nodiscard]] int size_limit() const noexcept override { return 16384; }
    void begin() noexcept override {}
    void end() noexcept override {}
    Result<detail::TextureId> create_texture(glm::ivec2, bool) override { return ++last_id_; }
    void destroy_texture(detail::TextureId) noexcept override {}
    void upload(detail::TextureId, detail::PixelBox, std::span<const Color>) override {}
    Result<detail::MeshId> create_mesh(const ModelMesh&) override { return ++last_id_; }
    void destroy_mesh(detail::MeshId) noexcept override {}
    Result<detail::TextureId> create_surface(const Image&) override { return ++last_id_; }
    void destroy_surface(detail::TextureId) noexcept override {}
    Result<void> draw(const detail::Frame&) override { return {}; }
    void read(detail::Texture, std::span<Color> pixels) override { std::ranges::fill(pixels, Color{0, 0, 0, 0}); }

private:
    std::uint32_t last_id_ = 0;
};

}  // namespace

Renderer make_null_renderer(const RendererOptions& options) {
    return {std::make_unique<NullDevice>(), options};
}

}  // namespace kitloft
