#pragma once

#include <vector>

#include <kitloft/assets/events.hpp>

namespace kitloft {
class Assets;

namespace gl {

/// Ties assets to the life of an OpenGL context. When it goes it destroys them, and their handles read null; so
/// declare it after the context. The `Assets` may go before or after it, with the context current if before.
class Loaders {
public:
    Loaders() noexcept = default;

private:
    friend Loaders add_loaders(Assets& assets);
    std::vector<AssetHook> guards_;
};

/// Lets `assets` load `gl::Texture`, `gl::Mesh` and `gl::Shader`. The first two are made from the `Image` or `Model`
/// of the same path, which they keep loaded, so that needs a loader too (`add_format_loaders`).
/// Files are read and decoded on workers; OpenGL is called only inside the
/// owning thread's calls to `assets`, when the context must be current.
[[nodiscard]] Loaders add_loaders(Assets& assets);

}  // namespace gl
}  // namespace kitloft
