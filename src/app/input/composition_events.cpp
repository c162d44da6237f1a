#include "app/input/composition_events.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include <SDL_version.h>

#include "core/utf8.hpp"

namespace kitloft::detail {
namespace {

std::size_t bytes_of_characters(std::string_view text, int count) {
    std::size_t bytes = 0;
    for (; count > 0 && bytes < text.size(); --count) bytes += decode_utf8(text.substr(bytes)).bytes;
    return bytes;
}

/// SDL counts characters, and gives -1 for what an input method does not say.
TextComposition composition_in_bytes(std::string_view text, int start, int length) {
    const std::size_t cursor = start < 0 ? text.size() : bytes_of_characters(text, start);
    return {std::string{text}, cursor, bytes_of_characters(text.substr(cursor), length)};
}

}  // namespace

std::optional<TextComposition> composition_of(const SDL_Event& event) {
#if SDL_VERSION_ATLEAST(2, 0, 22)
    if (event.type == SDL_TEXTEDITING_EXT && event.editExt.text != nullptr) {
        return composition_in_bytes(event.editExt.text, event.editExt.start, event.editExt.length);
    }
#endif
    if (event.type != SDL_TEXTEDITING) return std::nullopt;
    return composition_in_bytes(event.edit.text, event.edit.start, event.edit.length);
}

std::optional<SDL_Event> shortened_composition([[maybe_unused]] const SDL_Event& event) noexcept {
#if SDL_VERSION_ATLEAST(2, 0, 22)
    if (const SDL_TextEditingExtEvent& whole = event.editExt; event.type == SDL_TEXTEDITING_EXT) {
        SDL_Event shortened{};
        shortened.edit = {SDL_TEXTEDITING, whole.timestamp, whole.windowID, {}, whole.start, whole.length};
        if (whole.text != nullptr) SDL_utf8strlcpy(shortened.edit.text, whole.text, sizeof shortened.edit.text);
        return shortened;
    }
#endif
    return std::nullopt;
}

void free_composition([[maybe_unused]] SDL_Event& event) noexcept {
#if SDL_VERSION_ATLEAST(2, 0, 22)
    if (event.type == SDL_TEXTEDITING_EXT) SDL_free(std::exchange(event.editExt.text, nullptr));
#endif
}

}  // namespace kitloft::detail
