#include "inspector/imgui_host.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <span>
#include <utility>

#include <SDL_clipboard.h>
#include <glm/common.hpp>
#include <imgui_internal.h>

#include "inspector_panels/texture_id.hpp"

// Version 1.87 replaced the arrays of input with a queue of events, and 1.92 made the font's texture grow on demand.
#define KITLOFT_IMGUI_QUEUES_INPUT (IMGUI_VERSION_NUM >= 18700)
#define KITLOFT_IMGUI_ASKS_FOR_TEXTURES (IMGUI_VERSION_NUM >= 19200)

namespace kitloft::detail {
namespace {

/// Ids from here up are the frame's images. Those below are the font's.
constexpr std::uint64_t first_frame_texture = 1U << 24U;

/// By keycode, not by scancode, so that Ctrl+Z follows the keyboard layout.
constexpr std::array<std::pair<SDL_Keycode, ImGuiKey>, 21> editing_keys{{
    // clang-format off
    {SDLK_TAB, ImGuiKey_Tab}, {SDLK_LEFT, ImGuiKey_LeftArrow}, {SDLK_RIGHT, ImGuiKey_RightArrow},
    {SDLK_UP, ImGuiKey_UpArrow}, {SDLK_DOWN, ImGuiKey_DownArrow}, {SDLK_PAGEUP, ImGuiKey_PageUp},
    {SDLK_PAGEDOWN, ImGuiKey_PageDown}, {SDLK_HOME, ImGuiKey_Home}, {SDLK_END, ImGuiKey_End},
    {SDLK_INSERT, ImGuiKey_Insert}, {SDLK_DELETE, ImGuiKey_Delete}, {SDLK_BACKSPACE, ImGuiKey_Backspace},
    {SDLK_RETURN, ImGuiKey_Enter}, {SDLK_KP_ENTER, ImGuiKey_Enter}, {SDLK_ESCAPE, ImGuiKey_Escape},
    {SDLK_a, ImGuiKey_A}, {SDLK_c, ImGuiKey_C}, {SDLK_v, ImGuiKey_V}, {SDLK_x, ImGuiKey_X},
    {SDLK_y, ImGuiKey_Y}, {SDLK_z, ImGuiKey_Z},
    // clang-format on
}};

/// In ImGui's order.
constexpr std::array<Uint8, 3> mouse_buttons{SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE};

void feed_key(ImGuiIO& io, const SDL_KeyboardEvent& event) {
    const auto holds = [&](int modifier) { return (event.keysym.mod & modifier) != 0; };
    const bool down = event.state == SDL_PRESSED;
    const auto key = std::ranges::find(editing_keys, event.keysym.sym, &std::pair<SDL_Keycode, ImGuiKey>::first);
#if KITLOFT_IMGUI_QUEUES_INPUT
#if IMGUI_VERSION_NUM >= 18900
    constexpr std::array modifiers{ImGuiMod_Ctrl, ImGuiMod_Shift, ImGuiMod_Alt, ImGuiMod_Super};
#else
    constexpr std::array modifiers{ImGuiKey_ModCtrl, ImGuiKey_ModShift, ImGuiKey_ModAlt, ImGuiKey_ModSuper};
#endif
    constexpr std::array sdl_modifiers{KMOD_CTRL, KMOD_SHIFT, KMOD_ALT, KMOD_GUI};
    for (std::size_t at = 0; at < modifiers.size(); ++at) io.AddKeyEvent(modifiers[at], holds(sdl_modifiers[at]));
    if (key != editing_keys.end()) io.AddKeyEvent(key->second, down);
#else
    io.KeyCtrl = holds(KMOD_CTRL);
    io.KeyShift = holds(KMOD_SHIFT);
    io.KeyAlt = holds(KMOD_ALT);
    io.KeySuper = holds(KMOD_GUI);
    if (key != editing_keys.end()) io.KeysDown[key->second] = down;
#endif
}

void feed_mouse(ImGuiIO& io, const SDL_Event& event) {
    const bool moves = event.type == SDL_MOUSEMOTION;
    const glm::vec2 place =
        moves ? glm::vec2{event.motion.x, event.motion.y} : glm::vec2{event.button.x, event.button.y};
    const auto button = moves ? mouse_buttons.end() : std::ranges::find(mouse_buttons, event.button.button);
    const auto number = static_cast<int>(button - mouse_buttons.begin());
#if KITLOFT_IMGUI_QUEUES_INPUT
    io.AddMousePosEvent(place.x, place.y);
    if (button != mouse_buttons.end()) io.AddMouseButtonEvent(number, event.button.state == SDL_PRESSED);
#else
    io.MousePos = {place.x, place.y};
    if (button != mouse_buttons.end()) io.MouseDown[number] = event.button.state == SDL_PRESSED;
#endif
}

void feed_wheel(ImGuiIO& io, glm::vec2 notches) {
#if KITLOFT_IMGUI_QUEUES_INPUT
    io.AddMouseWheelEvent(-notches.x, notches.y);
#else
    io.MouseWheelH -= notches.x;
    io.MouseWheel += notches.y;
#endif
}

bool is_click(const SDL_Event& event) {
    return event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
}

bool is_key(const SDL_Event& event) {
    return event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
}

/// A tab or a column's header ignores a click in the frame in which the mouse arrives. Without a queue, ImGui would
/// also miss a press that is released within the frame, and take keys and text out of order.
bool needs_own_frame(const SDL_Event& event, bool typing) {
    if (!is_key(event)) return is_click(event);
    if (KITLOFT_IMGUI_QUEUES_INPUT) return false;
    const bool writes = event.key.keysym.sym >= SDLK_a && event.key.keysym.sym <= SDLK_z &&
                        (event.key.keysym.mod & (KMOD_CTRL | KMOD_GUI)) == 0;
    return typing && !writes &&
           std::ranges::count(editing_keys, event.key.keysym.sym, &std::pair<SDL_Keycode, ImGuiKey>::first) != 0;
}

/// `WantCaptureMouse` is for the last frame's mouse position, which a touch or a quick move has already left.
bool takes_press(const ImGuiContext& context, const SDL_MouseButtonEvent& press) {
    const ImVec2 place{static_cast<float>(press.x), static_cast<float>(press.y)};
    return !context.OpenPopupStack.empty() || std::ranges::any_of(context.Windows, [&](const ImGuiWindow* window) {
        return window->Active &&
               (window->Flags & (ImGuiWindowFlags_NoMouseInputs | ImGuiWindowFlags_ChildWindow)) == 0 &&
               window->Rect().Contains(place);
    });
}

const char* read_clipboard(std::string& kept) {
    char* text = SDL_GetClipboardText();
    kept = text != nullptr ? text : "";
    SDL_free(text);
    return kept.c_str();
}

void use_system_clipboard(std::string& kept) {
#if IMGUI_VERSION_NUM >= 19110
    ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
    platform.Platform_ClipboardUserData = &kept;
    platform.Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) { SDL_SetClipboardText(text); };
    platform.Platform_GetClipboardTextFn = [](ImGuiContext*) {
        return read_clipboard(*static_cast<std::string*>(ImGui::GetPlatformIO().Platform_ClipboardUserData));
    };
#else
    ImGuiIO& io = ImGui::GetIO();
    io.ClipboardUserData = &kept;
    io.SetClipboardTextFn = [](void*, const char* text) { SDL_SetClipboardText(text); };
    io.GetClipboardTextFn = [](void* data) { return read_clipboard(*static_cast<std::string*>(data)); };
#endif
}

void set_style(ImGuiStyle& style) {
    style.AntiAliasedLinesUseTex = false;  // That needs a smooth filter, and the font needs a sharp one.
    style.WindowRounding = style.ChildRounding = style.PopupRounding = 4;
    style.FrameRounding = style.GrabRounding = style.TabRounding = 3;
    style.WindowPadding = {8, 6};
    style.FramePadding = {6, 3};
    style.ItemSpacing = {6, 4};
    style.ScrollbarSize = 12;
    const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImU32 color) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    };
#if IMGUI_VERSION_NUM >= 19090
    constexpr ImGuiCol chosen_tab = ImGuiCol_TabSelected;
#else
    constexpr ImGuiCol chosen_tab = ImGuiCol_TabActive;
#endif
    paint({ImGuiCol_Text}, IM_COL32(228, 232, 240, 255));
    paint({ImGuiCol_TextDisabled}, IM_COL32(146, 155, 174, 255));
    paint({ImGuiCol_WindowBg, ImGuiCol_PopupBg}, IM_COL32(21, 24, 33, 248));
    paint({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight}, IM_COL32(58, 65, 84, 255));
    paint({ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed, ImGuiCol_TableHeaderBg, ImGuiCol_Tab},
          IM_COL32(34, 39, 54, 255));
    paint({ImGuiCol_FrameBg}, IM_COL32(40, 46, 62, 255));
    paint({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive}, IM_COL32(54, 63, 86, 255));
    paint({ImGuiCol_Button, ImGuiCol_Header, chosen_tab}, IM_COL32(50, 74, 120, 255));
    paint({ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered}, IM_COL32(64, 96, 156, 255));
    paint({ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}, IM_COL32(255, 200, 88, 255));
    paint({ImGuiCol_PlotHistogram, ImGuiCol_PlotLines}, IM_COL32(72, 132, 208, 255));
    paint({ImGuiCol_TableRowBgAlt}, IM_COL32(255, 255, 255, 8));
    paint({ImGuiCol_ResizeGrip, ImGuiCol_ScrollbarBg}, IM_COL32(255, 255, 255, 10));
}

Color color_of(ImU32 packed) {
    const auto channel = [&](unsigned shift) { return static_cast<std::uint8_t>(packed >> shift); };
    return {channel(IM_COL32_R_SHIFT), channel(IM_COL32_G_SHIFT), channel(IM_COL32_B_SHIFT), channel(IM_COL32_A_SHIFT)};
}

}  // namespace

ImGuiHost::ImGuiHost(Window& window) : window_(window) {
    const ImGuiContextScope restore{nullptr};
    IMGUI_CHECKVERSION();
    context_ = ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    io.ConfigWindowsMoveFromTitleBarOnly = true;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
#if !KITLOFT_IMGUI_QUEUES_INPUT
    for (const auto& [written, key] : editing_keys) io.KeyMap[key] = key;
#endif
    if (window.native() != nullptr) use_system_clipboard(clipboard_);
    set_style(ImGui::GetStyle());
#if KITLOFT_IMGUI_ASKS_FOR_TEXTURES
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
#else
    unsigned char* pixels = nullptr;
    glm::ivec2 size{};
    io.Fonts->GetTexDataAsRGBA32(&pixels, &size.x, &size.y);
    io.Fonts->SetTexID(to_texture_id(keep_font_texture(0, pixels, size.x, size.y)));
#endif
}

ImGuiHost::~ImGuiHost() {
    const ImGuiContextScope restore{context_};
    ImGui::DestroyContext(context_);
}

bool ImGuiHost::offer(const SDL_Event& event) {
    // SDL makes a click of the first finger, and sends that first.
    if (event.type == SDL_FINGERDOWN) return std::exchange(took_touch_, false);
    const bool of_keyboard = is_key(event) || event.type == SDL_TEXTINPUT;
    if (!of_keyboard && !is_click(event) && event.type != SDL_MOUSEMOTION && event.type != SDL_MOUSEWHEEL) return false;
    // ImGui repeats keys by itself.
    if (!is_key(event) || event.key.repeat == 0) events_.push_back(event);
    if (event.type == SDL_MOUSEBUTTONDOWN) {
        const bool taken = takes_press(*context_, event.button);
        took_touch_ = taken && event.button.which == SDL_TOUCH_MOUSEID;
        return taken;
    }
    return of_keyboard ? typing_ : wants_mouse_;
}

void ImGuiHost::feed_events() {
    ImGuiIO& io = ImGui::GetIO();
    for (bool fed = false; !events_.empty(); fed = true) {
        const SDL_Event event = events_.front();
        const bool alone = needs_own_frame(event, typing_);
        // The frame before a click has to see the mouse arrive, and the one before Enter the text.
        if (alone && fed) return;
        events_.pop_front();
        if (is_key(event)) {
            feed_key(io, event.key);
        } else if (event.type == SDL_TEXTINPUT) {
            io.AddInputCharactersUTF8(event.text.text);
        } else if (event.type == SDL_MOUSEWHEEL) {
            feed_wheel(io, {event.wheel.x, event.wheel.y});
        } else {
            feed_mouse(io, event);
        }
        if (alone) return;
    }
}

void ImGuiHost::frame(double elapsed_seconds, const std::function<void()>& widgets) {
    const ImGuiContextScope current{context_};
    ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 points = glm::max(window_.size(), 1);
    io.DisplaySize = {points.x, points.y};
    io.DisplayFramebufferScale = {static_cast<float>(window_.pixel_size().x) / points.x,
                                  static_cast<float>(window_.pixel_size().y) / points.y};
    io.DeltaTime = std::max(static_cast<float>(elapsed_seconds), 1e-4F);
    feed_events();
    frame_textures_.clear();

    ImGui::NewFrame();
    widgets();
    ImGui::Render();
    update_font_textures();
    wants_mouse_ = io.WantCaptureMouse;
    typing_ = io.WantTextInput;
}

void ImGuiHost::release_input() {
    events_.clear();
    const ImGuiContextScope current{context_};
    ImGui::GetIO().ClearInputKeys();
    for (const Uint8 button : mouse_buttons) {
        SDL_Event release{.button = {}};
        release.button.type = SDL_MOUSEBUTTONUP;
        release.button.button = button;
        release.button.x = release.button.y = -1;
        feed_mouse(ImGui::GetIO(), release);
    }
    // A widget that is left out of a whole frame stops being the active one.
    for (int empty = 0; empty < 2; ++empty) frame(0, [] {});
}

void ImGuiHost::update_font_textures() {
#if KITLOFT_IMGUI_ASKS_FOR_TEXTURES
    for (ImTextureData* texture : ImGui::GetPlatformIO().Textures) {
        if (texture->Status == ImTextureStatus_WantCreate || texture->Status == ImTextureStatus_WantUpdates) {
            texture->SetTexID(
                to_texture_id(keep_font_texture(texture->UniqueID, texture->Pixels, texture->Width, texture->Height)));
            texture->SetStatus(ImTextureStatus_OK);
        } else if (texture->Status == ImTextureStatus_WantDestroy && texture->UnusedFrames > 0) {
            font_textures_.erase(from_texture_id(texture->TexID));
            texture->SetTexID(ImTextureID_Invalid);
            texture->SetStatus(ImTextureStatus_Destroyed);
            own_assets_.update();
        }
    }
#endif
}

std::uint64_t ImGuiHost::keep_font_texture(int number, const unsigned char* pixels, int width, int height) {
    Image image = Image::filled(width, height);
    std::memcpy(static_cast<void*>(image.pixels.data()), pixels, image.bytes().size());
    const auto id = static_cast<std::uint64_t>(number) + 1;
    font_textures_[id] = own_assets_.insert("font " + std::to_string(number), std::move(image));
    return id;
}

std::uint64_t ImGuiHost::texture_of(const Handle<Image>& image) {
    frame_textures_.push_back(image);
    return first_frame_texture + frame_textures_.size() - 1;
}

void ImGuiHost::draw(DrawList& list) {
    const ImGuiContextScope current{context_};
    const ImDrawData* data = ImGui::GetDrawData();
    if (data == nullptr) return;
    const glm::vec2 scale{data->FramebufferScale.x, data->FramebufferScale.y};
    const Filter filter = scale == glm::round(scale) ? Filter::nearest : Filter::linear;
    list.set_view({.transform = Affine::scale(scale)});
    for (int at = 0; at < data->CmdListsCount; ++at) {
        const ImDrawList& source = *data->CmdLists[at];
        for (const ImDrawCmd& command : source.CmdBuffer) {
            if (command.ElemCount != 0) draw_command(list, source, command, filter);
        }
    }
    list.set_view({});
}

void ImGuiHost::draw_command(DrawList& list, const ImDrawList& source, const ImDrawCmd& command, Filter filter) {
    const ImVec4 clip = command.ClipRect;
    // Never the whole screen: it could then share a draw call with the game, and could not be counted apart.
    const Rect area{clip.x, clip.y, clip.z - clip.x, std::min(clip.w, ImGui::GetIO().DisplaySize.y - 1) - clip.y};
    if (area.empty()) return;

    // The commands of a window share its vertices: each takes only the run that it names.
    const std::span corners{source.IdxBuffer.Data + command.IdxOffset, command.ElemCount};
    const auto [first, last] = std::ranges::minmax(corners);
    indices_.clear();
    for (const ImDrawIdx corner : corners) indices_.push_back(corner - first);
    vertices_.clear();
    for (const ImDrawVert& vertex : std::span{source.VtxBuffer.Data + command.VtxOffset + first, last - first + 1U}) {
        vertices_.push_back({{vertex.pos.x, vertex.pos.y}, {vertex.uv.x, vertex.uv.y}, color_of(vertex.col)});
    }
    const std::uint64_t id = from_texture_id(command.GetTexID());
    list.push_clip(area);
    const auto index = static_cast<std::size_t>(id >= first_frame_texture ? id - first_frame_texture : id);
    list.triangles(id >= first_frame_texture ? frame_textures_[index] : font_textures_[index], vertices_, indices_,
                   {.filter = filter});
    list.pop_clip();
}

}  // namespace kitloft::detail
