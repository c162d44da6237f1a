#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include <kitloft/raylib/detail/gltf_files.hpp>

namespace kitloft::raylib::detail {

/// What raylib assumes of a glTF file's animations without looking.
struct GltfRig {
    bool whole = false;  ///< Its brackets close.
    bool has_skin = false;
    std::optional<std::size_t> first_joint;  ///< Of the first skin.
    std::vector<std::size_t> child_nodes;
    std::vector<std::size_t> named_animations;

    /// Takes a number from a list that is a field of an entry.
    void note_listed(std::string_view section, std::size_t entry, std::string_view field, std::size_t number) {
        if (section == "nodes" && field == "children") child_nodes.push_back(number);
        if (section == "skins" && field == "joints" && entry == 0 && !first_joint) first_joint = number;
    }

    [[nodiscard]] bool first_joint_has_parent() const {
        return first_joint && std::ranges::count(child_nodes, *first_joint) != 0;
    }
};

inline GltfRig rig_of(std::string_view json) {
    // The fields of an entry of a top-level array are this deep.
    constexpr std::ptrdiff_t entry_depth = 3;
    GltfRig rig;
    std::string_view section;
    std::string_view field;
    std::string_view last_string;
    std::size_t entry = 0;
    std::ptrdiff_t depth = 0;
    for (std::size_t at = 0; at < json.size(); ++at) {
        const char letter = json[at];
        if (letter == '"') {
            const std::size_t end = closing_quote(json, at);
            last_string = json.substr(at + 1, end - at - 1);
            at = end;
        } else if (letter == ':' && depth == 1) {
            section = last_string;
            entry = 0;
        } else if (letter == ':' && depth == entry_depth) {
            field = last_string;
            if (section == "animations" && field == "name") rig.named_animations.push_back(entry);
        } else if (letter == '{' || letter == '[') {
            if (++depth == entry_depth && section == "skins") rig.has_skin = true;
        } else if (letter == '}' || letter == ']') {
            if (depth-- == entry_depth) ++entry;
        } else if (letter >= '0' && letter <= '9' && depth == entry_depth + 1) {
            std::size_t number = 0;
            const char* const end = std::from_chars(json.data() + at, json.data() + json.size(), number).ptr;
            at = static_cast<std::size_t>(end - json.data()) - 1;
            rig.note_listed(section, entry, field, number);
        }
    }
    rig.whole = depth == 0 && !section.empty();
    return rig;
}

}  // namespace kitloft::raylib::detail
