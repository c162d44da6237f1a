#include <algorithm>
#include <bit>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <utility>

#include <kitloft/draw_sdl/sdl_renderer.hpp>

#include "draw_sdl/borrowed_state.hpp"
#include "draw_sdl/triangles.hpp"
#include "media/alpha.hpp"

namespace kitloft {
namespace detail {
namespace {

using sdl::detail::last_error;

SDL_BlendMode premultiplied_blending(Blend blend = Blend::alpha) noexcept {
    const bool multiply = blend == Blend::multiply;
    return SDL_ComposeCustomBlendMode(
        multiply ? SDL_BLENDFACTOR_DST_COLOR : SDL_BLENDFACTOR_ONE,
        blend == Blend::screen ? SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR : SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
        SDL_BLENDOPERATION_ADD, multiply ? SDL_BLENDFACTOR_ZERO : SDL_BLENDFACTOR_ONE,
        multiply ? SDL_BLENDFACTOR_ONE : SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
}

/// The nearest of the modes that every renderer has.
SDL_BlendMode straight_blending(Blend blend) noexcept {
    if (blend == Blend::multiply) return SDL_BLENDMODE_MUL;
    return blend == Blend::alpha ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_ADD;
}

struct SdlFacts {
    SdlAbilities abilities;
    int size_limit = 0;
    bool has_targets = true;
    bool software = false;
};

/// SDL does not tell which driver its OpenGL renderers run on, but has made their context current.
bool runs_on_software_gl(const char* name) {
#ifdef _WIN32
    using GetString = const unsigned char*(__stdcall*)(unsigned);
#else
    using GetString = const unsigned char* (*)(unsigned);
#endif
    constexpr unsigned gl_renderer = 0x1F01;
    if (name == nullptr || !std::string_view{name}.starts_with("opengl") || SDL_GL_GetCurrentContext() == nullptr)
        return false;
    const auto get_string = reinterpret_cast<GetString>(SDL_GL_GetProcAddress("glGetString"));
    return get_string != nullptr && is_software_gl(get_string(gl_renderer));
}

SdlFacts facts_of(SDL_Renderer* renderer) {
    SdlFacts facts;
#if KITLOFT_SDL_VERSION == 2
    SDL_RendererInfo info{};
    SDL_GetRendererInfo(renderer, &info);
    const char* name = info.name;
    facts.size_limit = std::min(info.max_texture_width, info.max_texture_height);
    facts.has_targets = (info.flags & SDL_RENDERER_TARGETTEXTURE) != 0;
#else
    const char* name = SDL_GetRendererName(renderer);
    facts.size_limit = static_cast<int>(
        SDL_GetNumberProperty(SDL_GetRendererProperties(renderer), SDL_PROP_RENDERER_MAX_TEXTURE_SIZE_NUMBER, 0));
#endif
    const BorrowedSdlState state{renderer};
    const bool software = name != nullptr && std::string_view{name} == "software";
    const bool blends = sdl::detail::worked(SDL_SetRenderDrawBlendMode(renderer, premultiplied_blending()));
    facts.abilities = {.premultiplies = blends && !software, .subpixel = !software};
    facts.software = software || runs_on_software_gl(name);
    // The software renderer names no limit, and a source's edges are kept in 16 bits.
    facts.size_limit = software || facts.size_limit <= 0 ? 8192 : std::min(facts.size_limit, 32768);
    return facts;
}

Error only_2d() {
    return {"SDL's renderer draws only in 2D. For models, use make_gl_renderer.", ErrorCode::unsupported};
}

Error drawing_failed() {
    return last_error("SDL cannot draw", "If the graphics device was reset, make the renderer again.",
                      ErrorCode::device);
}

class SdlDevice final : public RenderDevice {
public:
    SdlDevice(SDL_Renderer* renderer, const SdlFacts& facts, Log log)
        : renderer_(renderer), facts_(facts), log_(std::move(log)), triangles_(facts.abilities) {}

    [[nodiscard]] int size_limit() const noexcept override { return facts_.size_limit; }
    [[nodiscard]] int gutter() const noexcept override { return 1; }
    [[nodiscard]] bool has_shaders() const noexcept override { return false; }
    [[nodiscard]] bool is_software() const noexcept override { return facts_.software; }

    void begin() noexcept override {
        if (renderer_.alive()) state_.emplace(renderer_.get());
    }
    void end() noexcept override { state_.reset(); }

    Result<TextureId> create_texture(glm::ivec2 size, bool target) override {
        if (!state_) return gone();
        // Dividing by a power of two is exact, so no texel comes back to the software renderer just short of itself.
        if (!facts_.abilities.subpixel) size = {std::bit_ceil<unsigned>(size.x), std::bit_ceil<unsigned>(size.y)};
        // SDL 3.4's software renderer run-length codes a static texture again and again while it is drawn both scaled
        // and not, and can lose its pixels for good on the way.
        const auto plain = facts_.abilities.subpixel ? SDL_TEXTUREACCESS_STATIC : SDL_TEXTUREACCESS_STREAMING;
        SDL_Texture* made = SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGBA32,
                                              target ? SDL_TEXTUREACCESS_TARGET : plain, size.x, size.y);
        if (made == nullptr) {
            return last_error("SDL cannot make a texture", "Use fewer or smaller pictures.", ErrorCode::device);
        }
        SDL_SetTextureScaleMode(made, sdl::detail::scale_nearest);
        textures_[++last_id_] = {made, size};
        if (!target) return last_id_;
        if (state_->bind_target(made)) {
            SDL_SetRenderDrawColor(renderer_.get(), 0, 0, 0, 0);
            SDL_RenderClear(renderer_.get());
            return last_id_;
        }
        const Error error = last_error("SDL cannot draw into it", "Try a smaller size.", ErrorCode::device);
        destroy_texture(last_id_);
        return error;
    }

    void destroy_texture(TextureId texture) noexcept override {
        const auto entry = textures_.extract(texture);
        if (!entry || !state_) return;
        // SDL would otherwise leave a destroyed target for the window, which may not be where the user was drawing.
        state_->bind_target(nullptr);
        SDL_DestroyTexture(entry.mapped().native);
    }

    void upload(TextureId texture, PixelBox box, std::span<const Color> pixels) override {
        if (!state_) return;
        if (!facts_.abilities.premultiplies) {
            straightened_.resize(pixels.size());
            std::ranges::transform(pixels, straightened_.begin(), [](Color color) { return straight(color); });
            pixels = straightened_;
        }
        const SDL_Rect area{box.corner.x, box.corner.y, box.size.x, box.size.y};
        SDL_UpdateTexture(textures_.at(texture).native, &area, pixels.data(), box.size.x * 4);
    }

    Result<MeshId> create_mesh(const ModelMesh& /*mesh*/) override { return only_2d(); }
    void destroy_mesh(MeshId /*mesh*/) noexcept override {}
    Result<TextureId> create_surface(const Image& /*image*/) override { return only_2d(); }
    void destroy_surface(TextureId /*surface*/) noexcept override {}

    Result<void> draw(const Frame& frame) override {
        if (!state_) return gone();
        for (const Step& step : frame.steps) {
            if (!bind_target(step.target)) return drawing_failed();
            if (!state_->clip(step.clip)) continue;
            if (const auto* batch = std::get_if<PrimitiveBatch>(&step.work)) {
                if (!draw_batch(frame, *batch)) return drawing_failed();
            } else if (const auto* fill = std::get_if<ClearStep>(&step.work)) {
                clear(step.clip, fill->color);
            }
        }
        return {};
    }

    void read(Texture target, std::span<Color> pixels) override {
        if (state_ && bind_target(target)) state_->read(target.size, pixels);
    }

private:
    struct SdlTexture {
        SDL_Texture* native = nullptr;
        glm::ivec2 size{0, 0};
        bool linear = false;
    };

    /// What the triangles of one call to SDL share.
    struct CallState {
        TextureId texture = 0;
        bool linear = false;
        Blend blend = Blend::alpha;

        friend bool operator==(const CallState&, const CallState&) noexcept = default;
    };

    static Error gone() {
        return {"The SDL_Renderer has been destroyed. Call make_sdl_renderer with the new one.", ErrorCode::device};
    }

    bool bind_target(const Texture& target) {
        return state_->bind_target(target.id != 0 ? textures_.at(target.id).native : nullptr);
    }

    /// Not `SDL_RenderClear`, which ignores the clip.
    void clear(const PixelBox& box, Color color) const noexcept {
        SDL_SetRenderDrawBlendMode(renderer_.get(), SDL_BLENDMODE_NONE);
        SDL_SetRenderDrawColor(renderer_.get(), color.r, color.g, color.b, color.a);
        const glm::vec4 edges{box.corner, box.size};
        const SDL_FRect area{edges.x, edges.y, edges.z, edges.w};
#if KITLOFT_SDL_VERSION == 2
        SDL_RenderFillRectF(renderer_.get(), &area);
#else
        SDL_RenderFillRect(renderer_.get(), &area);
#endif
    }

    /// SDL takes one texture, filter and blend mode a call, so a batch is drawn in runs that share them.
    bool draw_batch(const Frame& frame, const PrimitiveBatch& batch) {
        if (batch.effect != nullptr && !std::exchange(warned_of_effects_, true)) {
            log_.write(LogLevel::warning,
                       "SDL's renderer takes no shaders, so effects are left out. For those, use make_gl_renderer.");
        }
        std::optional<CallState> call;
        for (const std::span<const Primitive> run : frame.runs.subspan(batch.first_run, batch.run_count)) {
            for (const Primitive& primitive : run) {
                const Region& region = frame.regions[primitive.mode.picture()];
                const CallState needed{region.texture.id, !region.empty() && primitive.mode.filter() != Filter::nearest,
                                       facts_.abilities.premultiplies ? batch.blend : primitive.mode.blend()};
                // A short run stays in the processor's cache until SDL has copied it.
                if (call != needed || triangles_.vertices().size() >= 3000) {
                    if (call && !draw_triangles(*call)) return false;
                    call = needed;
                    triangles_.start(region.empty() ? glm::ivec2{0, 0} : textures_.at(needed.texture).size,
                                     needed.linear);
                }
                triangles_.add(primitive, region);
            }
        }
        return !call || draw_triangles(*call);
    }

    bool draw_triangles(const CallState& call) {
        const std::vector<SDL_Vertex>& vertices = triangles_.vertices();
        if (vertices.empty()) return true;
        SdlTexture* const texture = call.texture != 0 ? &textures_.at(call.texture) : nullptr;
        const SDL_BlendMode blend =
            facts_.abilities.premultiplies ? premultiplied_blending(call.blend) : straight_blending(call.blend);
        if (texture != nullptr) {
            SDL_SetTextureBlendMode(texture->native, blend);
            set_filter(*texture, call.linear && facts_.abilities.subpixel);
        } else {
            SDL_SetRenderDrawBlendMode(renderer_.get(), blend);
        }
        return sdl::detail::worked(SDL_RenderGeometry(renderer_.get(), texture != nullptr ? texture->native : nullptr,
                                                      vertices.data(), static_cast<int>(vertices.size()), nullptr, 0));
    }

    void set_filter(SdlTexture& texture, bool linear) const noexcept {
        if (std::exchange(texture.linear, linear) == linear) return;
        // Before 3.4 a new mode could reach drawing that SDL had queued earlier.
#if KITLOFT_SDL_VERSION == 2
        SDL_RenderFlush(renderer_.get());
#elif !SDL_VERSION_ATLEAST(3, 4, 0)
        SDL_FlushRenderer(renderer_.get());
#endif
        SDL_SetTextureScaleMode(texture.native, linear ? sdl::detail::scale_linear : sdl::detail::scale_nearest);
    }

    sdl::detail::BorrowedRenderer renderer_;
    SdlFacts facts_;
    Log log_;
    SdlTriangles triangles_;
    std::unordered_map<TextureId, SdlTexture> textures_;
    TextureId last_id_ = 0;
    std::vector<Color> straightened_;
    bool warned_of_effects_ = false;
    /// Empty outside our calls, and inside them once the user's renderer has gone.
    std::optional<BorrowedSdlState> state_;
};

}  // namespace
}  // namespace detail

Result<Renderer> make_sdl_renderer(SDL_Renderer* renderer, const RendererOptions& options) {
    if (renderer == nullptr) {
        return Error{"The SDL_Renderer is null. SDL_GetError says why SDL_CreateRenderer failed.", ErrorCode::device};
    }
    const detail::SdlFacts facts = detail::facts_of(renderer);
    if (!facts.has_targets) {
        return Error{"This SDL_Renderer cannot draw into textures. Create it with SDL_RENDERER_TARGETTEXTURE.",
                     ErrorCode::unsupported};
    }
    return Renderer{std::make_unique<detail::SdlDevice>(renderer, facts, options.log), options};
}

}  // namespace kitloft
