#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include <kitloft/assets/detail/cooked_pixels.hpp>
#include <kitloft/sdl/detail/files.hpp>
#include <kitloft/sdl/types.hpp>

namespace kitloft::sdl::detail {

/// What every renderer takes without converting, and what windows' surfaces are blitted from fastest.
inline constexpr auto picture_format = SDL_PIXELFORMAT_ARGB8888;

/// Turns files into surfaces, on any number of threads.
class PictureDecoder {
public:
    PictureDecoder() {
#if KITLOFT_SDL_IMAGE && KITLOFT_SDL_VERSION == 2
        // Otherwise workers would race to start each codec. IMG_Quit keeps no count, so it is left to the program.
        IMG_Init(~0);
#endif
    }

    Result<Surface> operator()(LoadContext& in, std::optional<std::uint32_t> color_key) const {
        clean_up_after_this_thread();
        Result<Surface> made = kitloft::detail::from_pixels_or_original(
            in, from_cooked, [this](const AssetFile& file) { return from_original(file); });
        if (!made) return made;
        Surface picture = std::move(*made);
        SDL_SetSurfaceBlendMode(picture, SDL_BLENDMODE_BLEND);
        if (color_key) cut_out(*picture.get(), *color_key);
        in.set_size_bytes(static_cast<std::size_t>(picture.get()->pitch) * static_cast<std::size_t>(picture.height()));
        return picture;
    }

    /// Packs have cooked files only on little-endian machines, where these are the bytes of `picture_format`.
    [[nodiscard]] static LoaderOptions options() {
        return kitloft::detail::with_cooked_pixels(kitloft::detail::bgra_pixels_kind);
    }

private:
    static Result<Surface> from_cooked(const kitloft::detail::CookedPixels& cooked) {
#if KITLOFT_SDL_VERSION == 2
        Surface picture{SDL_CreateRGBSurfaceWithFormat(0, cooked.width, cooked.height, 32, picture_format)};
#else
        Surface picture{SDL_CreateSurface(cooked.width, cooked.height, picture_format)};
#endif
        if (picture.get() == nullptr) return last_error("SDL cannot hold the picture", "Save it as a smaller PNG.");
        SDL_ConvertPixels(cooked.width, cooked.height, picture_format, cooked.pixels, cooked.width * 4, picture_format,
                          picture.get()->pixels, picture.get()->pitch);
        return picture;
    }

    [[nodiscard]] Result<Surface> from_original(const AssetFile& file) const {
        const Result<Surface> raw = read(file);
        if (!raw) return raw.error();
#if KITLOFT_SDL_VERSION == 2
        Surface picture{SDL_ConvertSurfaceFormat(*raw, picture_format, 0)};
#else
        Surface picture{SDL_ConvertSurface(*raw, picture_format)};
#endif
        if (picture.get() == nullptr) return last_error("SDL cannot convert the picture", "Save it as a smaller PNG.");
        return picture;
    }

    static void cut_out(SDL_Surface& picture, std::uint32_t color) noexcept {
        for (std::ptrdiff_t y = 0; y < picture.h; ++y) {
            std::uint32_t* row = static_cast<std::uint32_t*>(picture.pixels) + y * (picture.pitch / 4);
            for (int x = 0; x < picture.w; ++x) {
                if (((row[x] ^ color) & 0xFFFFFFU) == 0) row[x] = 0;
            }
        }
    }

#if KITLOFT_SDL_IMAGE
    [[nodiscard]] Result<Surface> read(const AssetFile& file) const {
        const Result<Stream*> stream = open_stream(file);
        if (!stream) return stream.error();
        std::unique_lock lock{*xpm_, std::defer_lock};
        if (IMG_isXPM(*stream)) lock.lock();
#if KITLOFT_SDL_VERSION == 2
        Surface picture{IMG_LoadTyped_RW(*stream, yes, file.extension().c_str())};
#else
        Surface picture{IMG_LoadTyped_IO(*stream, yes, file.extension().c_str())};
#endif
        if (picture.get() == nullptr) return last_error("SDL_image cannot read it", "Export it again, as PNG.");
        return picture;
    }

    /// SDL_image reads this one format through a static buffer.
    std::shared_ptr<std::mutex> xpm_ = std::make_shared<std::mutex>();
#else
    [[nodiscard]] static Result<Surface> read(const AssetFile& file) {
        const Result<Stream*> stream = open_stream(file);
        if (!stream) return stream.error();
#if KITLOFT_SDL_VERSION == 2
        Surface picture{SDL_LoadBMP_RW(*stream, yes)};
#elif !SDL_VERSION_ATLEAST(3, 4, 0)
        Surface picture{SDL_LoadBMP_IO(*stream, yes)};
#else
        Surface picture{SDL_LoadSurface_IO(*stream, yes)};
#endif
        if (picture.get() != nullptr) return picture;
        constexpr bool reads_png = SDL_VERSION_ATLEAST(3, 4, 0);
        const std::string extension = file.extension();
        if (extension == "bmp" || (reads_png && extension == "png")) {
            return last_error("SDL cannot read it", "Export it again.");
        }
        return missing_library(reads_png ? "a picture other than BMP or PNG" : "a picture other than BMP", "image");
    }
#endif
};

inline Result<std::unique_ptr<Surface>> keep_surface(LoadContext& /*in*/, Surface& picture) {
    return std::make_unique<Surface>(std::move(picture));
}

inline Result<void> reload_surface(LoadContext& /*in*/, Surface& picture, Surface& old) {
    if (picture.width() == old.width() && picture.height() == old.height() &&
        picture.get()->format == old.get()->format && worked(SDL_LockSurface(old))) {
        SDL_ConvertPixels(old.width(), old.height(), picture_format, picture.get()->pixels, picture.get()->pitch,
                          picture_format, old.get()->pixels, old.get()->pitch);
        SDL_UnlockSurface(old);
        return {};
    }
    SDL_Color tint{255, 255, 255, 255};
    SDL_BlendMode blend = SDL_BLENDMODE_BLEND;
    SDL_GetSurfaceColorMod(old, &tint.r, &tint.g, &tint.b);
    SDL_GetSurfaceAlphaMod(old, &tint.a);
    SDL_GetSurfaceBlendMode(old, &blend);
    SDL_SetSurfaceColorMod(picture, tint.r, tint.g, tint.b);
    SDL_SetSurfaceAlphaMod(picture, tint.a);
    SDL_SetSurfaceBlendMode(picture, blend);
    old = std::move(picture);
    return {};
}

inline void add_surface_loader(Assets& assets, const PictureDecoder& decode) {
    assets.add_in_place_loader<Surface>(
        [decode](LoadContext& in) { return decode(in, in.settings<SurfaceSettings>().color_key); }, keep_surface,
        reload_surface, PictureDecoder::options());
}

inline Error renderer_gone() {
    return {"the SDL_Renderer has been destroyed. Call sdl::add_loaders with the new one.", ErrorCode::device};
}

inline Result<void> fill_texture(SDL_Texture* texture, const Surface& picture) {
    if (worked(SDL_UpdateTexture(texture, nullptr, picture.get()->pixels, picture.get()->pitch))) return {};
    return last_error("SDL cannot fill its texture", "Use fewer or smaller pictures.", ErrorCode::device);
}

inline Result<Texture> make_texture(const BorrowedRenderer& renderer, const Surface& picture) {
    Texture texture{renderer.get(), SDL_CreateTexture(renderer.get(), picture_format, SDL_TEXTUREACCESS_STATIC,
                                                      picture.width(), picture.height())};
    if (texture.get() == nullptr) {
        return last_error("SDL cannot make a texture of " + std::to_string(picture.width()) + " x " +
                              std::to_string(picture.height()) + " pixels",
                          "Make the picture smaller, or split it into parts.", ErrorCode::device);
    }
    if (const Result<void> filled = fill_texture(texture, picture); !filled) return filled.error();
    return texture;
}

inline Result<std::unique_ptr<Texture>> build_texture(const BorrowedRenderer& renderer, const Surface& picture,
                                                      const TextureSettings& settings) {
    if (!renderer.alive()) return renderer_gone();
    Result<Texture> texture = make_texture(renderer, picture);
    if (!texture) return texture.error();
    SDL_SetTextureBlendMode(*texture, SDL_BLENDMODE_BLEND);
    if (settings.smooth) SDL_SetTextureScaleMode(*texture, *settings.smooth ? scale_linear : scale_nearest);
    return std::make_unique<Texture>(std::move(*texture));
}

inline Result<void> reload_texture(const BorrowedRenderer& renderer, const Surface& picture, Texture& old) {
    if (!renderer.alive()) return renderer_gone();
    if (picture.width() == old.width() && picture.height() == old.height()) return fill_texture(old, picture);
    Result<Texture> texture = make_texture(renderer, picture);
    if (!texture) return texture.error();
    SDL_Color tint{255, 255, 255, 255};
    SDL_BlendMode blend = SDL_BLENDMODE_BLEND;
    SDL_ScaleMode scale = scale_nearest;
    SDL_GetTextureColorMod(old, &tint.r, &tint.g, &tint.b);
    SDL_GetTextureAlphaMod(old, &tint.a);
    SDL_GetTextureBlendMode(old, &blend);
    SDL_GetTextureScaleMode(old, &scale);
    SDL_SetTextureColorMod(*texture, tint.r, tint.g, tint.b);
    SDL_SetTextureAlphaMod(*texture, tint.a);
    SDL_SetTextureBlendMode(*texture, blend);
    SDL_SetTextureScaleMode(*texture, scale);
    old = std::move(*texture);
    return {};
}

inline void add_texture_loader(Assets& assets, const PictureDecoder& decode, SDL_Renderer* given) {
    if (given == nullptr) {
        add_refusing_loader<Texture>(assets, {"a texture needs a renderer. Pass yours to sdl::add_loaders, or load an "
                                              "sdl::Surface.",
                                              ErrorCode::unsupported});
        return;
    }
    const BorrowedRenderer renderer{given};
    assets.add_in_place_loader<Texture>(
        [decode](LoadContext& in) { return decode(in, in.settings<TextureSettings>().color_key); },
        [renderer](LoadContext& in, Surface& picture) {
            return build_texture(renderer, picture, in.settings<TextureSettings>());
        },
        [renderer](LoadContext&, Surface& picture, Texture& old) { return reload_texture(renderer, picture, old); },
        PictureDecoder::options());
}

}  // namespace kitloft::sdl::detail
