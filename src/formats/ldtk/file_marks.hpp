#pragma once

// How LDtk's files are told from others, and what to say when one is loaded as something that it is not.

#include <string>

#include <kitloft/assets/load_context.hpp>

#include "formats/document/document.hpp"

namespace kitloft::detail {

inline bool is_ldtk_project(const Node& root) {
    return root.name.empty() && root.find("jsonVersion") != nullptr && root.find("defs") != nullptr;
}

inline Error ldtk_project_refusal(const AssetFile& file) {
    return {"an LDtk project is not one map. Name a level, as in " + std::string{file.name()} +
                "#Level_0, or load it as a MapWorld.",
            ErrorCode::unsupported};
}

inline Error ldtk_level_file_refusal() {
    return {"an LDtk level needs its project's tilesets and layers. Open it through that, as in game.ldtk#Level_0.",
            ErrorCode::unsupported};
}

}  // namespace kitloft::detail
