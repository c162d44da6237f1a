#pragma once

#include <string_view>

#include <kitloft/app/control.hpp>

namespace kitloft::detail {

/// The source text that names a control. Empty for a key whose label depends on the layout, or needs no translation.
[[nodiscard]] std::string_view control_source_text(Control control) noexcept;

}  // namespace kitloft::detail
