#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <kitloft/app/detail/extension.hpp>
#include <kitloft/inspector/in_app.hpp>

#include "inspector/imgui_host.hpp"

namespace kitloft::detail {

/// Connects an `Inspector` to an app. Until it is first opened there is no ImGui context.
class AppInspector final : public Extension {
public:
    explicit AppInspector(App& app);
    [[nodiscard]] static AppInspector& of(App& app);

    bool event(const SDL_Event& event) override;
    std::optional<std::uint64_t> held_steps() override;
    void stepped(Screen& screen) override;
    void screen_ends(Screen& screen) override;
    void frame(double elapsed_seconds) override;
    void painted(const Screen& screen, const PaintStats& stats) override;
    void draw(DrawList& list) override;
    [[nodiscard]] bool typing() const override;

    [[nodiscard]] Inspector& inspector() noexcept { return inspector_; }
    [[nodiscard]] const ImGuiHost* host() const noexcept { return host_.get(); }
    void set_key(std::optional<Key> key) noexcept { key_ = key; }

private:
    /// Brings `screens_` up to date, and returns whether it changed.
    bool list_screens();
    /// The one that the user chose, or else the topmost that is not an empty overlay.
    [[nodiscard]] Screen* screen_to_show() const;
    void watch();
    void count_own_drawing();
    [[nodiscard]] RenderStats game_render_stats();

    App& app_;
    Inspector inspector_;
    std::optional<Key> key_ = Key::f1;
    std::unique_ptr<ImGuiHost> host_;
    Screen* watched_ = nullptr;
    Screen* chosen_ = nullptr;
    std::vector<Screen*> screens_;  ///< The stack, from the bottom.
    bool shown_ = false;            ///< The host has run a frame since it was last closed.

    bool stats_asked_ = false;
    std::optional<Renderer> null_renderer_;
    DrawList counted_list_;
    RenderStats own_stats_;
    std::optional<PaintStats> paint_stats_;
};

}  // namespace kitloft::detail
