#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include <SFML/Config.hpp>
#include <SFML/Graphics/Font.hpp>
#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/Shader.hpp>
#include <SFML/Graphics/Texture.hpp>

#include <kitloft/assets/detail/cooked_pixels.hpp>
#include <kitloft/assets/detail/shader_stages.hpp>
#include <kitloft/assets/load_context.hpp>
#include <kitloft/sfml/detail/error_capture.hpp>
#include <kitloft/sfml/detail/with_bytes.hpp>
#include <kitloft/sfml/options.hpp>

namespace kitloft::sfml::detail {

/// The second step of a type that a worker can make whole.
template <class T>
Result<std::shared_ptr<T>> take_over(LoadContext&, std::shared_ptr<T>& made) {
    return std::move(made);
}

inline Result<std::shared_ptr<sf::Image>> image_from_pixels(const kitloft::detail::CookedPixels& cooked) {
    const sf::Vector2u size{static_cast<unsigned>(cooked.width), static_cast<unsigned>(cooked.height)};
    const auto* pixels = reinterpret_cast<const std::uint8_t*>(cooked.pixels);
    auto image = std::make_shared<sf::Image>();
#if SFML_VERSION_MAJOR >= 3
    image->resize(size, pixels);
#else
    image->create(size.x, size.y, pixels);
#endif
    return image;
}

inline Result<std::shared_ptr<sf::Image>> image_from_file(const AssetFile& file) {
    const ErrorCapture captured;
    auto image = std::make_shared<sf::Image>();
    if (image->loadFromMemory(file.bytes().data(), file.bytes().size())) return image;
    return captured.error("it is not a whole picture that SFML reads. Save it again as PNG or JPEG.");
}

/// Behind a pointer because SFML 2 can only copy an image.
inline Result<std::shared_ptr<sf::Image>> decode_image(LoadContext& in) {
    auto image = kitloft::detail::from_pixels_or_original(in, image_from_pixels, image_from_file);
    if (image) in.set_size_bytes(std::size_t{(*image)->getSize().x} * (*image)->getSize().y * 4);
    return image;
}

inline Result<void> reload_image(LoadContext&, std::shared_ptr<sf::Image>& fresh, sf::Image& image) {
    image = *fresh;
    return {};
}

struct TextureSource {
    std::shared_ptr<sf::Image> image;
    TextureSettings settings;
};

inline Result<TextureSource> decode_texture(LoadContext& in) {
    const auto settings = in.settings<TextureSettings>();
    Result<std::shared_ptr<sf::Image>> image = decode_image(in);
    if (!image) return image.error();
    const sf::Vector2u size = (*image)->getSize();
    if (settings.mipmaps) in.set_size_bytes(std::size_t{size.x} * size.y * 16 / 3);
    return TextureSource{std::move(*image), settings};
}

/// SFML refuses a picture before it changes the texture, and keeps its OpenGL name, filter and wrapping.
inline Result<void> fill_texture(LoadContext& in, TextureSource& source, sf::Texture& texture) {
    const ErrorCapture captured;
#if SFML_VERSION_MAJOR >= 3
    const bool filled = texture.loadFromImage(*source.image, source.settings.srgb);
#else
    texture.setSrgb(source.settings.srgb);
    const bool filled = texture.loadFromImage(*source.image);
#endif
    if (!filled) return captured.error("the graphics device refused it. Try a smaller picture.", ErrorCode::device);
    if (source.settings.mipmaps && !texture.generateMipmap()) in.warn("the graphics device cannot make mipmaps");
    return {};
}

inline Result<std::unique_ptr<sf::Texture>> build_texture(LoadContext& in, TextureSource& source) {
    auto texture = std::make_unique<sf::Texture>();
    texture->setSmooth(source.settings.smooth);
    texture->setRepeated(source.settings.repeat);
    if (const Result<void> filled = fill_texture(in, source, *texture); !filled) return filled.error();
    return texture;
}

using OpenFont = WithBytes<sf::Font>;

/// A font makes no texture until it is asked for a glyph, so a worker may open it.
inline Result<std::shared_ptr<OpenFont>> open_font(LoadContext& in) {
    const ErrorCapture captured;
    auto font = std::make_shared<OpenFont>();
    font->bytes = in.share_bytes();
#if SFML_VERSION_MAJOR >= 3
    const bool opened = font->openFromMemory(font->bytes.data(), font->bytes.size());
#else
    const bool opened = font->loadFromMemory(font->bytes.data(), font->bytes.size());
#endif
    if (!opened) return captured.error("it is not a font that SFML reads. Try a TrueType or OpenType file.");
    return font;
}

inline Result<void> reload_font(LoadContext&, std::shared_ptr<OpenFont>& fresh, sf::Font& font) {
#if SFML_VERSION_MAJOR >= 3 || SFML_VERSION_MINOR >= 6
    fresh->setSmooth(font.isSmooth());
#endif
    font = static_cast<const sf::Font&>(*fresh);
    static_cast<OpenFont&>(font).bytes = fresh->bytes;
    return {};
}

struct ShaderSource {
    kitloft::detail::ShaderStages stages;
    std::string geometry;
};

inline Result<ShaderSource> read_shader(LoadContext& in) {
    const auto settings = in.settings<ShaderSettings>();
    Result<kitloft::detail::ShaderStages> stages = kitloft::detail::read_shader_stages(in, settings.vertex);
    if (!stages) return stages.error();
    if (settings.geometry.empty()) return ShaderSource{std::move(*stages), {}};
    if (stages->vertex.empty() || stages->fragment.empty()) {
        return Error{"a geometry stage needs both other stages. Name the vertex stage in sfml::ShaderSettings::vertex"};
    }
    Result<std::string> geometry = kitloft::detail::code_of_stage(in.read(settings.geometry));
    if (!geometry) return geometry.error();
    return ShaderSource{std::move(*stages), std::move(*geometry)};
}

inline Result<void> compile(const ShaderSource& source, sf::Shader& shader) {
    const ErrorCapture captured;
    const auto& [vertex, fragment] = source.stages;
    const bool compiled = !source.geometry.empty() ? shader.loadFromMemory(vertex, source.geometry, fragment)
                          : vertex.empty()         ? shader.loadFromMemory(fragment, sf::Shader::Type::Fragment)
                          : fragment.empty()       ? shader.loadFromMemory(vertex, sf::Shader::Type::Vertex)
                                                   : shader.loadFromMemory(vertex, fragment);
    if (!compiled) return captured.error("the shader does not compile.");
    return {};
}

inline Result<std::unique_ptr<sf::Shader>> build_shader(LoadContext&, ShaderSource& source) {
    auto shader = std::make_unique<sf::Shader>();
    if (const Result<void> compiled = compile(source, *shader); !compiled) return compiled.error();
    return shader;
}

inline Result<void> reload_shader(LoadContext& in, ShaderSource& source, sf::Shader& shader) {
    // SFML 2 deletes the old program before it compiles the new one, and cannot move a shader.
    if (const auto trial = build_shader(in, source); !trial) return trial.error();
    return compile(source, shader);
}

}  // namespace kitloft::sfml::detail
