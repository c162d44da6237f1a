#include <algorithm>
#include <string>
#include <utility>

#include <kitloft/gl/texture.hpp>

#include "gl/context.hpp"

namespace kitloft::gl {
namespace {

Result<void> check(const Image& image) {
    if (Result<void> context = detail::check_gl_context(); !context) return context;
    const std::string size = std::to_string(image.width) + " x " + std::to_string(image.height);
    if (std::min(image.width, image.height) <= 0 ||
        image.pixels.size() != static_cast<std::size_t>(image.width) * image.height) {
        return Error{"an image of " + size + " that holds " + std::to_string(image.pixels.size()) +
                     " pixels cannot be a texture. Make it with Image::filled."};
    }
    if (const int limit = detail::gl_integer(GL_MAX_TEXTURE_SIZE); std::max(image.width, image.height) > limit) {
        return Error{"the image is " + size + ", and this device's textures are at most " + std::to_string(limit) +
                         " pixels a side. Scale it down or split it.",
                     ErrorCode::over_limit};
    }
    return {};
}

std::vector<Color> rows_reversed(const Image& image) {
    std::vector<Color> pixels;
    pixels.reserve(image.pixels.size());
    for (auto end = image.pixels.end(); end != image.pixels.begin(); end -= image.width) {
        pixels.insert(pixels.end(), end - image.width, end);
    }
    return pixels;
}

}  // namespace

Result<Texture> Texture::create(const Image& image, const TextureSettings& settings) {
    Texture texture;
    if (const Result<void> filled = texture.replace(image, settings); !filled) return filled.error();
    return texture;
}

Texture::Texture(Texture&& other) noexcept {
    *this = std::move(other);
}

Texture& Texture::operator=(Texture&& other) noexcept {
    std::swap(id_, other.id_);
    std::swap(width_, other.width_);
    std::swap(height_, other.height_);
    return *this;
}

Texture::~Texture() {
    if (id_ != 0) glDeleteTextures(1, &id_);
}

Result<void> Texture::replace(const Image& image, const TextureSettings& settings) {
    if (Result<void> checked = check(image); !checked) return checked;
    const std::vector<Color> reversed = settings.bottom_up ? rows_reversed(image) : std::vector<Color>{};
    const detail::TightPixels tight;
    const GLint bound = detail::gl_integer(GL_TEXTURE_BINDING_2D);
    if (id_ == 0) glGenTextures(1, &id_);
    glBindTexture(GL_TEXTURE_2D, id_);

    const GLint magnify = settings.smooth ? GL_LINEAR : GL_NEAREST;
    const GLint through_mipmaps = settings.smooth ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR;
    detail::set_gl_sampling(settings.mipmaps ? through_mipmaps : magnify, magnify,
                            settings.repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    Result<void> stored = detail::store_gl_pixels(settings.srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, image.width, image.height,
                                                  settings.bottom_up ? reversed.data() : image.pixels.data());
    if (stored) {
        if (settings.mipmaps) glGenerateMipmap(GL_TEXTURE_2D);
        width_ = image.width;
        height_ = image.height;
    }
    glBindTexture(GL_TEXTURE_2D, bound);
    return stored;
}

}  // namespace kitloft::gl
