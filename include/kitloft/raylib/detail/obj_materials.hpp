#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include <raylib.h>

#include <kitloft/assets/load_context.hpp>
#include <kitloft/raylib/detail/statements.hpp>

namespace kitloft::raylib::detail {

struct ObjMaterial {
    ::Color diffuse{255, 255, 255, 255};
    ::Color specular{255, 255, 255, 255};
    ::Color emission{};
    float shininess = 0;
    std::map<MaterialMapIndex, Handle<::Texture2D>> textures;
};

using ObjMaterials = std::map<std::string, ObjMaterial, std::less<>>;

/// One number is a grey.
inline ::Color read_colour(Statements& line) {
    const float red = line.number().value_or(1.0F);
    const float green = line.number().value_or(red);
    const float blue = line.number().value_or(red);
    const auto part = [](float value) { return static_cast<unsigned char>(std::clamp(value, 0.0F, 1.0F) * 255); };
    return {part(red), part(green), part(blue), 255};
}

/// The picture that a map names after its options. If there is no such file, as with a path on the artist's disk, the
/// one of that name beside the library.
inline Handle<::Texture2D> load_map(LoadContext& in, const AssetFile& library, Statements& line) {
    while (line.peek().starts_with('-') && line.peek() != line.rest()) {
        line.word();
        line.word();
        while (line.number()) continue;
    }
    const std::string_view written = line.rest();
    const std::string path = library.resolve(written);
    const std::string beside = library.resolve(written.substr(written.find_last_of("/\\") + 1));
    return in.load_optional<::Texture2D>(!in.exists(path) && in.exists(beside) ? beside : path);
}

/// Takes what raylib's `LoadModel` does from an MTL file, and puts it in the same places.
inline void read_library(LoadContext& in, const AssetFile& library, ObjMaterials& materials) {
    constexpr std::array<std::pair<std::string_view, MaterialMapIndex>, 6> maps{{{"map_Kd", MATERIAL_MAP_ALBEDO},
                                                                                 {"map_Ks", MATERIAL_MAP_METALNESS},
                                                                                 {"map_Bump", MATERIAL_MAP_NORMAL},
                                                                                 {"map_bump", MATERIAL_MAP_NORMAL},
                                                                                 {"bump", MATERIAL_MAP_NORMAL},
                                                                                 {"disp", MATERIAL_MAP_HEIGHT}}};
    ObjMaterial* material = nullptr;
    for (Statements line(library); line.next();) {
        const std::string_view key = line.word();
        if (key == "newmtl") material = &materials[std::string{line.rest()}];
        if (material == nullptr || line.rest().empty()) continue;
        if (key == "Kd") material->diffuse = read_colour(line);
        if (key == "Ks") material->specular = read_colour(line);
        if (key == "Ke") material->emission = read_colour(line);
        if (key == "Ns") material->shininess = line.number().value_or(0.0F);
        for (const auto& [name, map] : maps) {
            if (key == name) material->textures[map] = load_map(in, library, line);
        }
    }
}

/// `mtllib` names one file, which may have spaces, or else several.
inline void read_libraries(LoadContext& in, Statements& line, ObjMaterials& materials) {
    const auto read = [&](std::string_view name) {
        if (const Result<AssetFile> library = in.read(name)) {
            read_library(in, *library, materials);
        } else {
            in.warn(library.error());
        }
    };
    if (line.rest().empty()) return;
    if (in.exists(line.rest()) || !in.exists(line.peek())) {
        read(line.rest());
    } else {
        while (!line.peek().empty()) read(line.word());
    }
}

/// The textures are other assets, which the model holds. One that failed leaves the plain colour.
inline ::Material make_material(const ObjMaterial& from) {
    const ::Material material = LoadMaterialDefault();
    material.maps[MATERIAL_MAP_ALBEDO].color = from.diffuse;
    material.maps[MATERIAL_MAP_METALNESS].color = from.specular;
    material.maps[MATERIAL_MAP_EMISSION].color = from.emission;
    material.maps[MATERIAL_MAP_NORMAL].color = {255, 255, 255, 255};
    material.maps[MATERIAL_MAP_NORMAL].value = from.shininess;
    for (const auto& [map, texture] : from.textures) {
        if (!texture.ready()) continue;
        material.maps[map].texture = *texture;
        if (map == MATERIAL_MAP_ALBEDO) material.maps[map].color = {255, 255, 255, 255};
    }
    return material;
}

}  // namespace kitloft::raylib::detail
