#include <algorithm>
#include <cstddef>
#include <optional>
#include <unordered_map>
#include <utility>

#include <kitloft/draw_gl/gl_renderer.hpp>

#include "draw_gl/custom_drawing.hpp"
#include "draw_gl/gl_models.hpp"
#include "draw_gl/gl_primitives.hpp"
#include "draw_gl/owned_context.hpp"
#include "draw_gl/programs.hpp"
#include "draw_gl/saved_state.hpp"

namespace kitloft {
namespace detail {
namespace {

/// Of the framebuffer that is bound for drawing, which is given.
int depth_bits(GLuint framebuffer) noexcept {
    const auto ask = [&](GLenum question) {
        GLint answer = 0;
        const GLenum attachment = framebuffer == 0 ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
        glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, question, &answer);
        return answer;
    };
    return ask(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_NONE ? 0 : ask(GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
}

int largest_side() noexcept {
    std::array<GLint, 2> viewport{};
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport.data());
    // The vertex shader gets a region's edges in 16 bits.
    return std::min({gl_integer(GL_MAX_TEXTURE_SIZE), viewport[0], viewport[1], 32768});
}

/// Uploaded textures have their top row first. The screen and targets have their bottom row first, as OpenGL does.
class GlDevice final : public RenderDevice {
public:
    /// `owner` may be null.
    GlDevice(const Log& log, const OwnedGlContext* owner) : owner_(owner), programs_(log, effect_textures_) {}
    ~GlDevice() override { destroy_texture(layer_.id); }

    /// Compiles the program that nearly every frame needs, so that a driver that refuses it is found out at once.
    Result<void> warm_up() {
        const SavedGlState saved{desktop_};
        const auto program = programs_.use({});
        return program ? Result<void>{} : program.error();
    }

    [[nodiscard]] int size_limit() const noexcept override { return size_limit_; }
    [[nodiscard]] bool is_software() const noexcept override { return software_; }

    void begin() noexcept override {
        state_known_ = owner_ != nullptr && owner_->state_unchanged && initial_state_.has_value();
        const GlState state = state_known_ ? *initial_state_ : GlState::query(desktop_);
        if (!state_known_) {
            const bool initial = owner_ != nullptr && !owner_->always_ask && state.is_initial() &&
                                 GlDepthState::query() == GlDepthState{};
            initial_state_ = initial ? std::optional{state} : std::nullopt;
            screen_depth_bits_.reset();
        }
        saved_.emplace(desktop_, state);
        saved_->prepare_for_drawing();
    }

    void end() noexcept override { saved_.reset(); }

    Result<TextureId> create_texture(glm::ivec2 size, bool target) override {
        GLuint texture = 0;
        glGenTextures(1, &texture);
        glBindTexture(GL_TEXTURE_2D, texture);
        set_gl_sampling(GL_LINEAR, GL_LINEAR, GL_CLAMP_TO_EDGE);
        Result<void> made = store_gl_pixels(GL_RGBA8, size.x, size.y, nullptr);
        if (made && target) made = attach_framebuffer({texture, size});
        if (made) return texture;
        destroy_texture(texture);
        return made.error();
    }

    void destroy_texture(TextureId texture) noexcept override {
        if (const auto found = framebuffers_.find(texture); found != framebuffers_.end()) {
            glDeleteFramebuffers(1, &found->second);
            framebuffers_.erase(found);
        }
        effect_textures_.forget(texture);
        if (const auto depth = depths_.extract(texture)) glDeleteRenderbuffers(1, &depth.mapped());
        glDeleteTextures(1, &texture);
    }

    void upload(TextureId texture, PixelBox box, std::span<const Color> pixels) override {
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexSubImage2D(GL_TEXTURE_2D, 0, box.corner.x, box.corner.y, box.size.x, box.size.y, GL_RGBA, GL_UNSIGNED_BYTE,
                        pixels.data());
    }

    void make_mipmaps(TextureId texture) override {
        glBindTexture(GL_TEXTURE_2D, texture);
        set_gl_sampling(GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR, GL_CLAMP_TO_EDGE);
        glGenerateMipmap(GL_TEXTURE_2D);
    }

    Result<MeshId> create_mesh(const ModelMesh& mesh) override { return models_.create_mesh(mesh); }
    Result<MeshId> create_rigged_mesh(const RiggedMesh& rigged) override { return models_.create_rigged_mesh(rigged); }
    void destroy_mesh(MeshId mesh) noexcept override { models_.destroy_mesh(mesh); }
    Result<TextureId> create_surface(const Image& image) override { return models_.create_surface(image); }
    void destroy_surface(TextureId surface) noexcept override { models_.destroy_surface(surface); }

    Result<void> draw(const Frame& frame) override {
        programs_.sweep();
        if (Result<void> streamed = models_.stream(frame); !streamed) return streamed;
        effect_textures_.start_frame(frame);
        if (Result<void> streamed = primitives_.stream(frame); !streamed) return streamed;

        for (const Step& step : frame.steps) {
            bind_target(step.target, step.clip);
            if (const auto* batch = std::get_if<PrimitiveBatch>(&step.work)) {
                if (Result<void> drawn = primitives_.draw(*batch, step.target.size); !drawn) return drawn;
            } else if (const auto* fill = std::get_if<ClearStep>(&step.work)) {
                clear(fill->color);
            } else if (std::holds_alternative<SceneStep>(step.work)) {
                if (Result<void> drawn = draw_scene(step, frame); !drawn) return drawn;
            } else if (const auto* callback = dynamic_cast<const GlCallback*>(std::get<NativeStep>(step.work).call)) {
                effect_textures_.unbind();
                saved_->give_back_primitives_unit();
                glViewport(0, 0, step.target.size.x, step.target.size.y);
                glUseProgram(0);
                glBindVertexArray(0);
                glActiveTexture(GL_TEXTURE0);
                callback->function({step.target.size, callback->view});
                saved_->prepare_for_drawing();
            }
            effect_textures_.note_drawn_into(step.target.id);
        }
        return {};
    }

    void read(Texture target, std::span<Color> pixels) override {
        const auto [width, height] = std::pair{target.size.x, target.size.y};
        glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer(target));
        glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
        const auto row = [&](std::size_t y) { return pixels.subspan(y * target.size.x, target.size.x); };
        for (int y = 0; y < height / 2; ++y) std::ranges::swap_ranges(row(y), row(height - 1 - y));
    }

private:
    [[nodiscard]] GLuint framebuffer(const Texture& target) const {
        return target.id == 0 ? saved_->screen() : framebuffers_.at(target.id);
    }

    Result<void> attach_framebuffer(const Texture& texture) {
        glGenFramebuffers(1, &framebuffers_[texture.id]);
        bind_target(texture, {{0, 0}, texture.size});
        glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.id, 0);
        if (glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
            return Error{"the graphics driver cannot draw into it. Try a smaller size.", ErrorCode::device};
        }
        clear({0, 0, 0, 0});
        return {};
    }

    /// Gives a target, whose framebuffer is bound, a depth buffer if it has none yet.
    Result<void> attach_depth(const Texture& target) {
        if (depths_.contains(target.id)) return {};
        const GLint bound = gl_integer(GL_RENDERBUFFER_BINDING);
        GLuint depth = 0;
        glGenRenderbuffers(1, &depth);
        glBindRenderbuffer(GL_RENDERBUFFER, depth);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, target.size.x, target.size.y);
        glBindRenderbuffer(GL_RENDERBUFFER, bound);
        glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
        if (glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
            glDeleteRenderbuffers(1, &depth);
            return Error{"The graphics device has no room for a depth buffer. Try a smaller size.", ErrorCode::device};
        }
        depths_[target.id] = depth;
        return {};
    }

    [[nodiscard]] GlDepthState depth_state() const noexcept {
        return state_known_ ? GlDepthState{} : GlDepthState::query();
    }

    /// `target` is bound, and is the step's own or of the same size.
    Result<void> draw_models(const Texture& target, const Step& step, std::span<const ModelBatch> batches) {
        Result<void> done = target.id != 0 ? attach_depth(target) : Result<void>{};
        if (done) done = models_.draw(step, batches, depth_state());
        saved_->prepare_for_drawing();
        return done;
    }

    Result<void> draw_scene(const Step& step, const Frame& frame) {
        const auto& scene = std::get<SceneStep>(step.work);
        const std::span<const ModelBatch> batches = frame.model_batches;
        std::optional<ModelUnitsScope> units;
        if (scene.caster_count > 0 || !frame.poses.empty()) units.emplace();
        if (scene.caster_count > 0) {
            const Result<void> drawn = models_.draw_shadows(scene, batches, depth_state());
            bind_target(step.target, step.clip);
            if (!drawn) return drawn.error();
        }

        if (step.target.id == 0 && !screen_depth_bits_) screen_depth_bits_ = depth_bits(saved_->screen());
        if (step.target.id != 0 || *screen_depth_bits_ >= 24) return draw_models(step.target, step, batches);

        // The screen is not ours to give a depth buffer, so the scene is drawn on a clear layer that is laid over it.
        if (layer_.size != step.target.size) {
            destroy_texture(std::exchange(layer_, {}).id);
            const Result<TextureId> made = create_texture(step.target.size, true);
            if (!made) return Error{"Models cannot be drawn on the screen: " + made.error().message, made.error().code};
            layer_ = {*made, step.target.size};
        }
        bind_target(layer_, step.clip);
        clear({0, 0, 0, 0});
        if (Result<void> drawn = draw_models(layer_, step, batches); !drawn) return drawn;
        bind_target(step.target, step.clip);
        return models_.lay_over(layer_.id);
    }

    void bind_target(const Texture& target, const PixelBox& clip) const {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer(target));
        glScissor(clip.corner.x, target.size.y - clip.corner.y - clip.size.y, clip.size.x, clip.size.y);
    }

    static void clear(Color color) noexcept {
        const glm::vec4 share = glm::vec4{color.r, color.g, color.b, color.a} / 255.F;
        glClearColor(share.x, share.y, share.z, share.w);
        glClear(GL_COLOR_BUFFER_BIT);
    }

    const OwnedGlContext* owner_;
    bool desktop_ = epoxy_is_desktop_gl();
    bool software_ = is_software_gl(glGetString(GL_RENDERER));
    int size_limit_ = largest_side();
    std::unordered_map<TextureId, GLuint> framebuffers_;
    GlEffectTextures effect_textures_{framebuffers_};
    BatchPrograms programs_;
    GlPrimitives primitives_{programs_, framebuffers_, size_limit_};
    GlModels models_{programs_, size_limit_};
    std::unordered_map<TextureId, GLuint> depths_;
    Texture layer_;
    std::optional<SavedGlState> saved_;
    std::optional<GlState> initial_state_;  ///< What was last found, if that was a new context's.
    bool state_known_ = false;
    std::optional<int> screen_depth_bits_;
};

Result<Renderer> make_renderer_for(const OwnedGlContext* owner, const RendererOptions& options) {
    if (const Result<void> context = check_gl_context(); !context) return context.error();
    auto device = std::make_unique<GlDevice>(options.log, owner);
    if (const Result<void> ready = device->warm_up(); !ready) return ready.error();
    return Renderer{std::move(device), options};
}

}  // namespace

Result<Renderer> make_gl_renderer(const RendererOptions& options, const OwnedGlContext& context) {
    return make_renderer_for(&context, options);
}

}  // namespace detail

Result<Renderer> make_gl_renderer(const RendererOptions& options) {
    return detail::make_renderer_for(nullptr, options);
}

}  // namespace kitloft
