#pragma once

#include <kitloft/draw_gl/gl_renderer.hpp>

namespace kitloft::detail {

/// What the owner of an OpenGL context tells its renderer, to spare it asking for the state that it must put back.
/// Each question can make a driver wait for its own thread, or a browser for another process.
struct OwnedGlContext {
    bool always_ask = true;  ///< As `WindowOptions::keep_gl_state`.
    /// Set during a call for which the state is taken to be what it was at the last one. That is believed only while
    /// the state is a new context's, so a game that draws with OpenGL itself has its state kept.
    bool state_unchanged = false;
};

/// `context` must outlive the renderer.
[[nodiscard]] Result<Renderer> make_gl_renderer(const RendererOptions& options, const OwnedGlContext& context);

}  // namespace kitloft::detail
