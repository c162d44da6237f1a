#pragma once

#include <array>
#include <string>
#include <vector>

#include <glm/vec3.hpp>

#include <kitloft/assets/assets.hpp>

#include "facts.hpp"
#include "pose_choice.hpp"

namespace kitloft::tool {

Result<Facts> image_facts(Assets& assets, const std::string& path);
Result<Facts> audio_facts(Assets& assets, const std::string& path);
Result<Facts> font_facts(Assets& assets, const std::string& path);
Result<Facts> translation_facts(Assets& assets, const std::string& path);
Result<Facts> sheet_facts(Assets& assets, const std::string& path);
Result<Facts> tileset_facts(Assets& assets, const std::string& path);
Result<Facts> map_facts(Assets& assets, const std::string& path);
Result<Facts> world_facts(Assets& assets, const std::string& path);
Result<Facts> model_facts(Assets& assets, const std::string& path, const PoseChoice& choice);

/// Loads the file, and returns what `describe` says of it.
template <class T, class Describe>
Result<Facts> load_facts(Assets& assets, const std::string& path, Describe describe) {
    const Handle<T> asset = assets.load_now<T>(path);
    if (!asset.ready()) return *asset.error();
    return describe(*asset);
}

template <class Items>
std::vector<std::string> names_of(const Items& items) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const auto& item : items) names.push_back(item.name);
    return names;
}

/// To three decimals.
double rounded(double value);

/// With the fewest digits that give each float back: 0.1, and not 0.10000000149011612.
std::array<double, 3> triple(const glm::vec3& point);

}  // namespace kitloft::tool
