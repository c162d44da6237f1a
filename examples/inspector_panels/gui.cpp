#include "gui.hpp"

#include <imgui.h>

namespace {

void set_key(ImGuiKey key, bool down) {
#if IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().AddKeyEvent(key, down);
#else
    ImGui::GetIO().KeyMap[key] = key;
    ImGui::GetIO().KeysDown[key] = down;
#endif
}

}  // namespace

void start_gui(SDL_Renderer* renderer) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    unsigned char* pixels = nullptr;
    SDL_Point size{};
    io.Fonts->GetTexDataAsRGBA32(&pixels, &size.x, &size.y);
    SDL_Texture* font = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, size.x, size.y);
    SDL_UpdateTexture(font, nullptr, pixels, 4 * size.x);
    SDL_SetTextureBlendMode(font, SDL_BLENDMODE_BLEND);
    io.BackendRendererUserData = font;
}

bool begin_gui_frame(SDL_Renderer* renderer) {
    ImGuiIO& io = ImGui::GetIO();
    bool pressed = false;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) return false;
        if (event.type == SDL_TEXTINPUT) io.AddInputCharactersUTF8(event.text.text);
        if (event.type == SDL_MOUSEWHEEL) io.MouseWheel += static_cast<float>(event.wheel.y);
        pressed |= event.type == SDL_MOUSEBUTTONDOWN;
    }
    SDL_Point point{};
    io.MouseDown[0] = (SDL_GetMouseState(&point.x, &point.y) & SDL_BUTTON_LMASK) != 0 || pressed;
    io.MousePos = {static_cast<float>(point.x), static_cast<float>(point.y)};
    set_key(ImGuiKey_Enter, SDL_GetKeyboardState(nullptr)[SDL_SCANCODE_RETURN] != 0);
    set_key(ImGuiKey_Backspace, SDL_GetKeyboardState(nullptr)[SDL_SCANCODE_BACKSPACE] != 0);
    SDL_GetRendererOutputSize(renderer, &point.x, &point.y);
    io.DisplaySize = {static_cast<float>(point.x), static_cast<float>(point.y)};
    ImGui::NewFrame();
    return true;
}

void end_gui_frame(SDL_Renderer* renderer) {
    ImGui::Render();
    auto* font = static_cast<SDL_Texture*>(ImGui::GetIO().BackendRendererUserData);
    const ImDrawData& data = *ImGui::GetDrawData();
    for (int at = 0; at < data.CmdListsCount; ++at) {
        const ImDrawList& list = *data.CmdLists[at];
        const ImDrawVert* first = list.VtxBuffer.Data;
        for (const ImDrawCmd& command : list.CmdBuffer) {
            const ImVec4 clip = command.ClipRect;
            const SDL_Rect area{static_cast<int>(clip.x), static_cast<int>(clip.y), static_cast<int>(clip.z - clip.x),
                                static_cast<int>(clip.w - clip.y)};
            SDL_RenderSetClipRect(renderer, &area);
            SDL_RenderGeometryRaw(renderer, font, &first->pos.x, sizeof *first,
                                  reinterpret_cast<const SDL_Color*>(&first->col), sizeof *first, &first->uv.x,
                                  sizeof *first, list.VtxBuffer.Size, list.IdxBuffer.Data + command.IdxOffset,
                                  static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
        }
    }
    SDL_RenderSetClipRect(renderer, nullptr);
}
