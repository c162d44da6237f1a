#pragma once

#include <cstddef>
#include <cstring>
#include <string>
#include <utility>

#include <raylib.h>
#include <rlgl.h>

#include <kitloft/assets/detail/cooked_pixels.hpp>
#include <kitloft/assets/detail/shader_stages.hpp>
#include <kitloft/raylib/detail/owned.hpp>
#include <kitloft/raylib/options.hpp>

namespace kitloft::raylib::detail {

/// Of an `Image` or a `Texture2D`. raylib's own sum overflows on a large picture.
template <class Picture>
std::size_t picture_bytes(const Picture& picture) {
    const auto per_block = static_cast<std::size_t>(GetPixelDataSize(8, 8, picture.format));
    const std::size_t bytes =
        static_cast<std::size_t>(picture.width) * static_cast<std::size_t>(picture.height) * per_block / 64;
    return picture.mipmaps > 1 ? bytes + bytes / 3 : bytes;
}

inline Result<Owned<::Image>> image_of(const AssetFile& from) {
    const Result<RawFile> file = raw_file(from);
    if (!file) return file.error();
    Owned<::Image> image = own(LoadImageFromMemory(file->type.c_str(), file->data, file->size));
    if (!IsImageValid(*image)) return unreadable(*file);
    return image;
}

/// Keeps the given bytes of each RGBA pixel.
template <std::size_t... Kept>
void copy_channels(const kitloft::detail::CookedPixels& from, std::byte* out) noexcept {
    const std::byte* const end = from.pixels + from.size_bytes;
    for (const std::byte* pixel = from.pixels; pixel != end; pixel += 4) ((*out++ = pixel[Kept]), ...);
}

/// With the channels of the original, as raylib's own decoder gives it. `ImageFormat` would round the greys.
inline Result<Owned<::Image>> image_from_pixels(const kitloft::detail::CookedPixels& cooked) {
    auto* out = static_cast<std::byte*>(MemAlloc(cooked.size_bytes / 4 * static_cast<unsigned>(cooked.channels)));
    if (out == nullptr) return Error{"there is no memory left for the picture. Make it smaller", ErrorCode::io};
    ::Image image{out, cooked.width, cooked.height, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8};
    switch (cooked.channels) {
        case 1:
            image.format = PIXELFORMAT_UNCOMPRESSED_GRAYSCALE;
            copy_channels<0>(cooked, out);
            break;
        case 2:
            image.format = PIXELFORMAT_UNCOMPRESSED_GRAY_ALPHA;
            copy_channels<0, 3>(cooked, out);
            break;
        case 3:
            image.format = PIXELFORMAT_UNCOMPRESSED_R8G8B8;
            copy_channels<0, 1, 2>(cooked, out);
            break;
        default:
            std::memcpy(out, cooked.pixels, cooked.size_bytes);
    }
    return own(image);
}

inline Result<Owned<::Image>> decode_image(LoadContext& in) {
    Result<Owned<::Image>> image = kitloft::detail::from_pixels_or_original(in, image_from_pixels, image_of);
    if (image) in.set_size_bytes(picture_bytes(**image));
    return image;
}

struct TextureSource {
    Owned<::Image> image;
    TextureSettings settings;
};

inline Result<TextureSource> decode_texture(LoadContext& in) {
    const auto settings = in.settings<TextureSettings>();
    Result<Owned<::Image>> image = decode_image(in);
    if (!image) return image.error();
    return TextureSource{std::move(*image), settings};
}

inline Result<::Texture2D> upload(const ::Image& image, const TextureSettings& settings) {
    // raylib does not ask OpenGL whether it took the pixels.
    constexpr int side_limit = 16384;
    if (image.width > side_limit || image.height > side_limit) {
        return Error{"the texture is over the limit of 16384 pixels a side", ErrorCode::over_limit};
    }
    if (!IsWindowReady()) return no_window();
    ::Texture2D texture = LoadTextureFromImage(image);
    if (texture.id == 0) return Error{"the graphics device refused its format. Try a PNG", ErrorCode::device};
    if (settings.mipmaps && texture.mipmaps == 1) GenTextureMipmaps(&texture);
    if (settings.smooth) {
        SetTextureFilter(texture, texture.mipmaps > 1 ? TEXTURE_FILTER_TRILINEAR : TEXTURE_FILTER_BILINEAR);
    } else if (settings.mipmaps) {
        SetTextureFilter(texture, TEXTURE_FILTER_POINT);
    }
    if (!settings.repeat) SetTextureWrap(texture, TEXTURE_WRAP_CLAMP);
    return texture;
}

inline Result<Owned<::Texture2D>> build_texture(LoadContext& in, TextureSource& source) {
    const Result<::Texture2D> texture = upload(*source.image, source.settings);
    if (!texture) return texture.error();
    in.set_size_bytes(picture_bytes(*texture));
    return own(*texture);
}

/// Keeps the OpenGL name where it can, since raylib's users copy textures into materials.
inline Result<void> reload_texture(LoadContext& in, TextureSource& source, ::Texture2D& texture) {
    const ::Image& image = *source.image;
    if (image.width == texture.width && image.height == texture.height && image.format == texture.format &&
        image.format < PIXELFORMAT_COMPRESSED_DXT1_RGB && flush_window()) {
        UpdateTexture(texture, image.data);
        if (texture.mipmaps > 1) GenTextureMipmaps(&texture);
        in.set_size_bytes(picture_bytes(texture));
        return {};
    }
    Result<Owned<::Texture2D>> fresh = build_texture(in, source);
    return fresh ? swap_in(in, *fresh, texture) : fresh.error();
}

inline Result<kitloft::detail::ShaderStages> read_shader(LoadContext& in) {
    return kitloft::detail::read_shader_stages(in, in.settings<ShaderSettings>().vertex);
}

inline Result<Owned<::Shader>> build_shader(LoadContext&, kitloft::detail::ShaderStages& stages) {
    if (!IsWindowReady()) return no_window();
    const auto or_default = [](const std::string& code) { return code.empty() ? nullptr : code.c_str(); };
    const ::Shader shader = LoadShaderFromMemory(or_default(stages.vertex), or_default(stages.fragment));
    if (shader.id != 0 && shader.id != rlGetShaderIdDefault()) return own(shader);
    if (shader.locs != rlGetShaderLocsDefault()) MemFree(shader.locs);
    return Error{"the shader does not compile. The compiler's words are in raylib's log"};
}

}  // namespace kitloft::raylib::detail
