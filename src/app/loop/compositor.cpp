#include "app/loop/compositor.hpp"

#include "app/screens/screen_stack.hpp"
#include "app/window/window_state.hpp"

namespace kitloft::detail {

void Compositor::compose() {
    const Canvas canvas = canvas_of(window_, options_);
    list_.reset();
    list_.clear({0, 0, 0, 255});
    const bool has_effect = effect_ && !canvas.area().empty();
    if (!has_effect) {
        effect_input_ = {};
    } else {
        if (effect_input_.size() != canvas.pixels) effect_input_ = RenderTarget{canvas.pixels};
        list_.push_target(effect_input_);
    }
    list_.set_view(canvas.view());
    list_.clear(options_.background);
    screens_.draw(list_, canvas, fraction_);
    hooks_.each([&](const auto& hook) {
        list_.set_view(canvas.view());
        hook(list_);
    });
    if (has_effect) {
        list_.pop_target();
        list_.set_effect(effect_);
        list_.image_in(effect_input_, canvas.area(), {.source = canvas.area()});
    }
    list_.set_effect({});
    screens_.draw_fade(list_, canvas, fraction_);
    list_.set_view({});
    extension_.draw(list_);
}

void Compositor::render(glm::ivec2 pixel_size) {
    if (!renders_) return;
    // A screen's first frame is complete, however many images it has to upload.
    const bool started = screens_.take_started();
    const bool uploads_all = started || options_.repeatable;
    if (uploads_all) renderer_.set_upload_allowance(RendererOptions::unlimited);
    WindowBackend& backend = WindowState::of(window_).backend();
    backend.assume_same_state(!started);
    const Result<void> drawn = renderer_.render(list_, pixel_size);
    backend.assume_same_state(false);
    if (uploads_all) renderer_.set_upload_allowance(options_.renderer.upload_allowance);
    if (!drawn && drawn.error().message != last_error_) {
        last_error_ = drawn.error().message;
        options_.log.write(LogLevel::error, last_error_);
    }
}

void Compositor::present() {
    if (renders_) WindowState::of(window_).backend().present();
}

Result<Image> Compositor::capture() {
    WindowState::of(window_).backend().make_current();
    return renderer_.capture(list_, window_.pixel_size());
}

}  // namespace kitloft::detail
