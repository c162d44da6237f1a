#include "inspector/driver.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <utility>

#include <SDL_version.h>

#include "inspector/app_inspector.hpp"

namespace kitloft {
namespace {

constexpr float glyph_width = 7;

const ImVector<ImFontGlyph>& font_glyphs() {
#if IMGUI_VERSION_NUM >= 19200
    return ImGui::GetIO().Fonts->Fonts[0]->LastBaked->Glyphs;
#else
    return ImGui::GetIO().Fonts->Fonts[0]->Glyphs;
#endif
}

void add_character(std::vector<ScreenText>& runs, char character, glm::vec2 corner) {
    if (!runs.empty() && runs.back().corner.y == corner.y) {
        const float gap = corner.x - runs.back().corner.x - glyph_width * static_cast<float>(runs.back().text.size());
        if (gap == glyph_width) runs.back().text += ' ';
        if (gap == glyph_width || gap == 0) {
            runs.back().text += character;
            return;
        }
    }
    runs.push_back({std::string(1, character), corner});
}

std::size_t index_of_run(const std::vector<ScreenText>& runs, std::string_view text) {
    for (const bool exactly : {true, false}) {
        for (std::size_t index = runs.size(); index-- > 0;) {
            if (exactly ? runs[index].text == text : runs[index].text.starts_with(text)) return index;
        }
    }
    return runs.size();
}

}  // namespace

std::vector<ScreenText> read_imgui_frame() {
    std::map<std::pair<float, float>, const ImFontGlyph*> glyphs;
    for (const ImFontGlyph& glyph : font_glyphs()) {
        if (glyph.Visible != 0) glyphs[{glyph.U0, glyph.V0}] = &glyph;
    }
    std::vector<ScreenText> runs;
    const ImDrawData& data = *ImGui::GetDrawData();
    for (int at = 0; at < data.CmdListsCount; ++at) {
        // A table sorts its triangles by column, but its vertices stay in the order written.
        for (const ImDrawVert& vertex : data.CmdLists[at]->VtxBuffer) {
            const auto found = glyphs.find({vertex.uv.x, vertex.uv.y});
            if (found == glyphs.end()) continue;
            const ImFontGlyph& glyph = *found->second;
            add_character(runs, static_cast<char>(glyph.Codepoint), {vertex.pos.x - glyph.X0, vertex.pos.y - glyph.Y0});
        }
    }
    return runs;
}

Driver::Driver(AppOptions options) : app(*App::create(std::move(options))), inspector(inspector_of(*app)) {}

AppOptions Driver::usual_options() {
    return {.window = {.size = {1280, 960}},
            .display = Display::none,
            .assets = {.budget_bytes = 1 << 20, .workers = 0, .update_allowance = std::chrono::hours{1}},
            .renderer = {.upload_allowance = RendererOptions::unlimited},
            .log = {.sink = [](LogLevel, std::string_view) {}}};
}

void Driver::frames(int count) const {
    for (; count > 0; --count) app->frame(1.0 / 60);
}

void Driver::toggle() const {
    key(SDLK_F1, SDL_SCANCODE_F1, true);
    key(SDLK_F1, SDL_SCANCODE_F1, false);
    frames(3);
}

std::vector<ScreenText> Driver::read() const {
    const detail::ImGuiHost* host = detail::AppInspector::of(*app).host();
    if (host == nullptr) return {};
    const detail::ImGuiContextScope current{host->context()};
    return read_imgui_frame();
}

std::string Driver::screen() const {
    std::string all;
    for (const ScreenText& run : read()) all.append(run.text).append("\n");
    return all;
}

glm::vec2 Driver::find(std::string_view text) const {
    return after(text, 0);
}

glm::vec2 Driver::after(std::string_view text, std::size_t runs) const {
    const std::vector<ScreenText> all = read();
    const std::size_t index = index_of_run(all, text) + runs;
    if (index < all.size()) return all[index].corner + glm::vec2{3, 6};
    ADD_FAILURE() << '"' << text << "\" is not on the screen, which shows:\n" << screen();
    return {-1, -1};
}

void Driver::move(glm::vec2 point) const {
    SDL_Event event{};
    event.type = SDL_MOUSEMOTION;
    event.motion.x = static_cast<int>(point.x);
    event.motion.y = static_cast<int>(point.y);
    app->handle_event(event);
}

void Driver::button(glm::vec2 point, bool down) const {
    SDL_Event event{};
    event.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP;
    event.button.button = SDL_BUTTON_LEFT;
    event.button.state = down ? SDL_PRESSED : SDL_RELEASED;
    event.button.x = static_cast<int>(point.x);
    event.button.y = static_cast<int>(point.y);
    app->handle_event(event);
}

void Driver::click(glm::vec2 point) const {
    move(point);
    button(point, true);
    button(point, false);
    frames(6);
}

void Driver::wheel(int notches) const {
    SDL_Event event{};
    event.type = SDL_MOUSEWHEEL;
    event.wheel.y = notches;
#if SDL_VERSION_ATLEAST(2, 0, 18)
    event.wheel.preciseY = static_cast<float>(notches);
#endif
    app->handle_event(event);
    frames(3);
}

void Driver::key(SDL_Keycode written, SDL_Scancode place, bool down, Uint16 modifiers) const {
    SDL_Event event{};
    event.type = down ? SDL_KEYDOWN : SDL_KEYUP;
    event.key.state = down ? SDL_PRESSED : SDL_RELEASED;
    event.key.keysym.sym = written;
    event.key.keysym.scancode = place;
    event.key.keysym.mod = modifiers;
    app->handle_event(event);
}

void Driver::type(std::string_view text) const {
    for (const char character : text) {
        SDL_Event event{};
        event.type = SDL_TEXTINPUT;
        event.text.text[0] = character;
        app->handle_event(event);
    }
    frames(2);
}

void Driver::enter(glm::vec2 point, std::string_view text) const {
    click(point);
    for (const bool down : {true, false}) key(SDLK_a, SDL_SCANCODE_A, down, down ? KMOD_LCTRL : KMOD_NONE);
    for (const bool down : {true, false}) key(SDLK_BACKSPACE, SDL_SCANCODE_BACKSPACE, down);
    type(text);
    for (const bool down : {true, false}) key(SDLK_RETURN, SDL_SCANCODE_RETURN, down);
    frames(8);
}

}  // namespace kitloft
