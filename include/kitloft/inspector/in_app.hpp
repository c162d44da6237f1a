#pragma once

#include <optional>

#include <kitloft/app/app.hpp>
#include <kitloft/inspector_panels/inspector.hpp>

namespace kitloft {

/// Linking `kitloft::inspector` gives every `App` an inspector, closed until F1 is pressed, and defines
/// `KITLOFT_HAS_INSPECTOR`. This is that inspector, good for as long as the app: `inspector_of(app).describe(yours)`.
/// The app calls its `watch`, `take_step`, `stepped` and `draw`, in an ImGui context that is not shared with the game.
[[nodiscard]] Inspector& inspector_of(App& app);

/// The key that opens and closes it, which the game then does not see. With none, only `Inspector::set_open` does.
void set_inspector_key(App& app, std::optional<Key> key);

}  // namespace kitloft
