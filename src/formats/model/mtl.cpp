#include "formats/model/mtl.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "assets/paths.hpp"
#include "formats/errors.hpp"
#include "formats/model/geometry.hpp"
#include "formats/model/statements.hpp"

namespace kitloft::detail {
namespace {

struct TextureMap {
    std::string path;
    glm::vec2 offset{0};
    glm::vec2 scale{1};
    bool clamp = false;
};

/// A material whose statements may still come in any order.
struct Draft {
    std::string name;
    glm::vec3 diffuse{1};
    std::optional<float> dissolve;
    float transparency = 0;
    bool unlit = false;
    TextureMap texture;
    std::string alpha_map;
    std::vector<std::string> other_textures;
};

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

/// Reads up to three numbers, and keeps the first two.
void read_numbers(StatementCursor& cursor, glm::vec2& values) {
    for (int i = 0; i < 3; ++i) {
        const std::optional<float> value = cursor.next_number();
        if (!value) return;
        if (i < 2) values[i] = *value;
    }
}

/// If an option comes next, reads it and returns true.
bool read_option(StatementCursor& statement, TextureMap& map) {
    StatementCursor cursor = statement;
    const std::string_view option = cursor.word();
    glm::vec2 unused{0};
    if (option == "-o") {
        read_numbers(cursor, map.offset);
    } else if (option == "-s") {
        read_numbers(cursor, map.scale);
    } else if (option == "-clamp") {
        map.clamp = cursor.word() == "on";
    } else if (is_one_of(option, {"-t", "-mm", "-bm", "-boost", "-texres"})) {
        read_numbers(cursor, unused);
    } else if (is_one_of(option, {"-blendu", "-blendv", "-cc", "-imfchan", "-type", "-colorspace"})) {
        cursor.word();
    } else {
        return false;
    }
    statement = cursor;
    return true;
}

/// The path may hold spaces, and some exporters put options after it.
TextureMap read_map(StatementCursor& cursor) {
    TextureMap map;
    while (read_option(cursor, map)) continue;
    if (!cursor.more()) return map;
    const char* start = cursor.at;
    while (!cursor.word().empty()) {
        const char* end = cursor.at;
        if (!read_option(cursor, map)) continue;
        while (read_option(cursor, map)) continue;
        map.path.assign(start, end);
        return map;
    }
    cursor.at = start;
    map.path = cursor.rest();
    return map;
}

MtlMaterial finish(Draft& draft) {
    const bool textured = !draft.texture.path.empty();
    // Maya writes black where a texture gives the colour.
    const glm::vec3 diffuse = textured && draft.diffuse == glm::vec3{0} ? glm::vec3{1} : draft.diffuse;
    // Some exporters write `Tr` for opacity, so `Tr 1` is not taken to mean that nothing shows.
    const float alpha = draft.dissolve.value_or(draft.transparency < 1 ? 1 - draft.transparency : 1);

    MtlMaterial made;
    ModelMaterial& material = made.material;
    material.name = std::move(draft.name);
    material.base_color = {channel_byte(diffuse.r), channel_byte(diffuse.g), channel_byte(diffuse.b),
                           channel_byte(alpha)};
    material.unlit = draft.unlit;
    if (!draft.alpha_map.empty()) material.alpha_mode = AlphaMode::mask;
    if (material.base_color.a < 255) material.alpha_mode = AlphaMode::blend;
    if (draft.texture.clamp) material.texture.wrap_u = material.texture.wrap_v = TextureWrap::clamp;

    made.other_textures = std::move(draft.other_textures);
    if (!draft.alpha_map.empty() && draft.alpha_map != draft.texture.path) {
        made.other_textures.push_back(std::move(draft.alpha_map));
    }
    made.texture = std::move(draft.texture.path);
    made.uv_offset = draft.texture.offset;
    made.uv_scale = draft.texture.scale;
    return made;
}

/// Skips the next word if it is that one.
bool skip_word(StatementCursor& cursor, std::string_view word) {
    StatementCursor after = cursor;
    if (after.word() != word) return false;
    cursor = after;
    return true;
}

Result<void> read_diffuse(const StatementText& text, StatementCursor& cursor, Draft& draft) {
    if (skip_word(cursor, "spectral")) return {};
    skip_word(cursor, "xyz");
    for (int channel = 0; channel < 3; ++channel) {
        if (channel == 1 && !cursor.more()) {
            draft.diffuse = glm::vec3{draft.diffuse.r};
            break;
        }
        const std::optional<float> value = cursor.next_number();
        if (!value) return text.not_a_number(cursor, "Kd r g b");
        draft.diffuse[channel] = *value;
    }
    return {};
}

Result<void> read_property(const StatementText& text, const std::string& keyword, StatementCursor& cursor,
                           Draft& draft) {
    if (keyword == "kd") return read_diffuse(text, cursor, draft);
    if (is_one_of(keyword, {"d", "tr", "illum"})) {
        skip_word(cursor, "-halo");
        const std::optional<float> value = cursor.next_number();
        if (!value) return text.not_a_number(cursor, (keyword == "tr" ? "Tr" : keyword) + " number");
        if (keyword == "d") draft.dissolve = value;
        if (keyword == "tr") draft.transparency = *value;
        if (keyword == "illum") draft.unlit = *value == 0;
    } else if (keyword == "map_kd") {
        draft.texture = read_map(cursor);
    } else if (keyword == "map_d") {
        draft.alpha_map = read_map(cursor).path;
    } else if ((keyword.starts_with("map_") && keyword != "map_aat") ||
               is_one_of(keyword, {"bump", "disp", "decal", "refl", "norm"})) {
        std::string path = read_map(cursor).path;
        if (!path.empty()) draft.other_textures.push_back(std::move(path));
    }
    return {};
}

}  // namespace

Result<std::vector<MtlMaterial>> parse_mtl(std::string_view text) {
    const StatementText statements{text};
    std::vector<MtlMaterial> materials;
    std::optional<Draft> draft;
    bool met_statement = false;
    for (const std::string_view run : statements.runs()) {
        for (StatementCursor cursor{run}; cursor.at != run.data() + run.size(); cursor.finish()) {
            const std::string keyword = fold_case(cursor.word());
            if (looks_binary(keyword)) {
                return statements.error_at(cursor.at, broken_file("MTL", "it holds bytes that are not text").message);
            }
            met_statement = met_statement || !keyword.empty();
            if (keyword == "newmtl") {
                if (draft) materials.push_back(finish(*draft));
                draft.emplace().name = cursor.rest();
            } else if (draft) {
                if (auto read = read_property(statements, keyword, cursor, *draft); !read) return read.error();
            }
        }
    }
    if (draft) materials.push_back(finish(*draft));
    if (met_statement && materials.empty()) return unknown_contents(text, "an MTL material library");
    return materials;
}

}  // namespace kitloft::detail
