#pragma once

#include <cstdint>

#include <imgui.h>

namespace kitloft::detail {

// `ImTextureID` is a pointer or a number, by ImGui's version and settings. Only a C cast takes both.

inline ImTextureID to_texture_id(std::uint64_t number) noexcept {
    return (ImTextureID)number;  // NOLINT(performance-no-int-to-ptr): it is a name, and never read through.
}

inline std::uint64_t from_texture_id(ImTextureID id) noexcept {
    return (std::uint64_t)id;
}

}  // namespace kitloft::detail
