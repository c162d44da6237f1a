#include "draw_gl/custom_drawing.hpp"

#include <utility>

#include <kitloft/assets/assets.hpp>

#include "draw/asset_view.hpp"
#include "draw/recording.hpp"

namespace kitloft::gl {

void add_effect_loader(Assets& assets) {
    assets.add_loader<EffectCode>([](LoadContext& in) -> Result<EffectCode> {
        Result<detail::ShaderText> text = detail::read_shader_text(in, in);
        if (!text) return text.error();
        // It is compiled along with the renderer's own code, and so in that version.
        text->version.clear();
        return EffectCode{std::move(*text)};
    });
}

Effect make_effect(Handle<EffectCode> code) {
    auto effect = std::make_shared<detail::GlEffect>();
    effect->code = std::move(code);
    const void* const identity = detail::identity(effect->code);
    return detail::DrawAccess::make_effect(std::move(effect), identity);
}

void add_callback(DrawList& list, std::function<void(const CallbackInfo&)> callback) {
    if (!callback) return;
    auto call = std::make_shared<detail::GlCallback>();
    call->function = std::move(callback);
    call->view = list.view();
    detail::DrawAccess::recording(list).commands.emplace_back(detail::NativeCommand{std::move(call)});
}

}  // namespace kitloft::gl
