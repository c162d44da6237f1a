#pragma once

namespace kitloft::detail {

/// The file in which `kitloft export` lists what it wrote. A game that finds it beside its executable has been
/// exported.
inline constexpr const char* export_list_name = "kitloft-export.txt";

}  // namespace kitloft::detail
