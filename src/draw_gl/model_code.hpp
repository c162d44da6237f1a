#pragma once

#include <string_view>

/// The GLSL that draws models. Light is linear until the last line, which writes premultiplied sRGB as 2D does.
namespace kitloft::detail::model_code {

/// Goes before both stages.
inline constexpr std::string_view color_space = R"(
vec4 kitloft_linear(vec4 c) {
    return vec4(mix(c.rgb / 12.92, pow((c.rgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, c.rgb)), c.a);
}

vec4 kitloft_srgb(vec4 light) {
    vec3 c = clamp(light.rgb, 0.0, 1.0);
    return vec4(mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c)), light.a);
}
)";

/// Goes before `vertex`, and defines `kitloft_deform`. draw/skinning.hpp has the layout of its data.
inline constexpr std::string_view deformation = R"(
#if KITLOFT_POSED
layout(location = 9) in int pose;
layout(location = 10) in ivec4 joints;
layout(location = 11) in vec4 weights;
layout(location = 12) in ivec3 extras;  // the first texel, joints, morphs
uniform highp sampler2D kitloft_poses;
uniform highp sampler2D kitloft_extras;

vec4 kitloft_pose_texel(int at) { return texelFetch(kitloft_poses, kitloft_in_rows(pose + at), 0); }
vec4 kitloft_extra(int at) { return texelFetch(kitloft_extras, kitloft_in_rows(at), 0); }
mat3x4 kitloft_rows(int at) { return mat3x4(kitloft_pose_texel(at), kitloft_pose_texel(at + 1), kitloft_pose_texel(at + 2)); }

// Morphs the vertex, and adds its joints to the placement. Returns -1 if they mirror it.
float kitloft_deform(inout vec3 position, inout vec3 normal, inout mat4 placement) {
    mat3x4 rows = kitloft_rows(joints.x);
    float hand = determinant(mat3(rows)) < 0.0 ? -1.0 : 1.0;
    rows *= weights.x;
    if (weights.y != 0.0) rows += kitloft_rows(joints.y) * weights.y;
    if (weights.z != 0.0) rows += kitloft_rows(joints.z) * weights.z;
    if (weights.w != 0.0) rows += kitloft_rows(joints.w) * weights.w;
    int at = extras.x;
    for (int left = extras.y; left > 0; --left, ++at) {
        vec4 joint = kitloft_extra(at);
        rows += kitloft_rows(int(joint.x)) * joint.y;
    }
    for (int left = extras.z; left > 0; --left, at += 2) {
        vec4 delta = kitloft_extra(at);
        int number = int(delta.w);
        float weight = dot(kitloft_pose_texel(number >> 2), vec4(equal(ivec4(number & 3), ivec4(0, 1, 2, 3))));
        position += delta.xyz * weight;
        normal += kitloft_extra(at + 1).xyz * weight;
    }
    placement *= transpose(mat4(rows[0], rows[1], rows[2], vec4(0.0, 0.0, 0.0, 1.0)));
    return hand;
}
#else
float kitloft_deform(inout vec3 position, inout vec3 normal, inout mat4 placement) { return 1.0; }
#endif
)";

inline constexpr std::string_view vertex = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;
layout(location = 4) in mat4 placement;
layout(location = 8) in vec4 tint;
uniform mat4 kitloft_to_clip;
uniform mat4 kitloft_to_eye;
out vec3 kitloft_normal;
out vec3 kitloft_from_eye;
out vec2 kitloft_uv;
out vec4 kitloft_color;
flat out vec4 kitloft_tint;
flat out float kitloft_hand;  // -1 where it is mirrored
#if KITLOFT_SHADOWED
uniform mat4 kitloft_to_shadow;
uniform vec3 kitloft_shadow_bias;  // a texel's width, towards the sun
out vec3 kitloft_in_shadow_map;
#endif

void main() {
    vec3 point = position;
    vec3 outwards = normal;
    mat4 placed = placement;
    kitloft_hand = kitloft_deform(point, outwards, placed) * (determinant(mat3(placement)) < 0.0 ? -1.0 : 1.0);
    vec4 world = vec4((placed * vec4(point, 1.0)).xyz, 1.0);
    gl_Position = kitloft_to_clip * world;
    kitloft_from_eye = (kitloft_to_eye * world).xyz;
    // The cofactors transform normals as the inverse transpose does, and still exist when an instance is scaled flat.
    mat3 axes = mat3(placed);
    vec3 rotated = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * outwards;
    kitloft_normal = rotated * (kitloft_hand * inversesqrt(max(dot(rotated, rotated), 1e-36)));
    kitloft_uv = uv;
    kitloft_color = kitloft_linear(color);
    kitloft_tint = kitloft_linear(tint);
#if KITLOFT_SHADOWED
    // So that a surface does not shadow itself, it is looked up a little way out on its sunny side.
    float lift = length(kitloft_shadow_bias) * (dot(kitloft_normal, kitloft_shadow_bias) < 0.0 ? -2.0 : 2.0);
    kitloft_in_shadow_map = (kitloft_to_shadow * (world + vec4(kitloft_normal * lift + kitloft_shadow_bias, 0.0))).xyz * 0.5 + 0.5;
#endif
}
)";

/// The fragment stage that draws into a shadow map.
inline constexpr std::string_view caster = R"(
in vec2 kitloft_uv;
in vec4 kitloft_color;
uniform highp sampler2D kitloft_texture;
uniform vec4 kitloft_base;
uniform vec4 kitloft_rules;
uniform float kitloft_cutoff;

void main() {
#if KITLOFT_DISCARDS
    float alpha = kitloft_base.a * kitloft_color.a * (kitloft_rules.x > 0.5 ? texture(kitloft_texture, kitloft_uv).a : 1.0);
    if (alpha < (kitloft_cutoff < 0.0 ? 0.5 : kitloft_cutoff)) discard;
#endif
}
)";

inline constexpr std::string_view surface = R"(
in vec3 kitloft_normal;
in vec3 kitloft_from_eye;
in vec2 kitloft_uv;
in vec4 kitloft_color;
flat in vec4 kitloft_tint;
flat in float kitloft_hand;
uniform vec3 kitloft_to_sun;
uniform vec4 kitloft_sun;
uniform vec4 kitloft_ambient;
uniform vec4 kitloft_fog;
uniform vec2 kitloft_fog_range;  // start, 1 / length
uniform highp sampler2D kitloft_texture;
uniform vec4 kitloft_base;
uniform vec4 kitloft_rules;      // textured, lit, double-sided, opaque
uniform float kitloft_cutoff;    // negative to blend
out vec4 kitloft_pixel;

#if KITLOFT_SHADOWED
in vec3 kitloft_in_shadow_map;
uniform highp sampler2DShadow kitloft_shadow_map;
uniform vec2 kitloft_shadow_sizes;  // half a texel in the map; how far ahead shadows reach

float kitloft_sunlit() {
    vec3 half_texel = vec3(kitloft_shadow_sizes.x, -kitloft_shadow_sizes.x, 0.0);
    vec3 at = kitloft_in_shadow_map;
    float lit = textureLod(kitloft_shadow_map, at + half_texel.xxz, 0.0) + textureLod(kitloft_shadow_map, at + half_texel.xyz, 0.0) +
                textureLod(kitloft_shadow_map, at + half_texel.yxz, 0.0) + textureLod(kitloft_shadow_map, at + half_texel.yyz, 0.0);
    return mix(lit * 0.25, 1.0, smoothstep(0.8, 1.0, -kitloft_from_eye.z / kitloft_shadow_sizes.y));
}
#else
float kitloft_sunlit() { return 1.0; }
#endif

bool kitloft_front() { return gl_FrontFacing == (kitloft_hand > 0.0); }

vec4 kitloft_surface(vec2 uv) {
    vec4 color = kitloft_base * kitloft_color;
    if (kitloft_rules.x > 0.5) color *= texture(kitloft_texture, uv);
    float facing = dot(kitloft_normal, kitloft_to_sun) / max(length(kitloft_normal), 1e-6);
    vec3 light = kitloft_ambient.rgb + kitloft_sun.rgb * max(kitloft_front() ? facing : -facing, 0.0) * kitloft_sunlit();
    return vec4(kitloft_rules.y > 0.5 ? color.rgb * light : color.rgb, max(color.a, kitloft_rules.w));
}

void kitloft_finish(vec4 color) {
#if KITLOFT_DISCARDS
    if (color.a < kitloft_cutoff || (kitloft_rules.z < 0.5 && !kitloft_front())) discard;
#endif
    float fog = clamp((length(kitloft_from_eye) - kitloft_fog_range.x) * kitloft_fog_range.y, 0.0, 1.0);
    float alpha = (kitloft_cutoff < 0.0 ? color.a : 1.0) * kitloft_tint.a;
    kitloft_pixel = kitloft_srgb(vec4(mix(color.rgb * kitloft_tint.rgb, kitloft_fog.rgb, fog), 1.0)) * alpha;
}
)";

inline constexpr std::string_view plain = R"(
void main() { kitloft_finish(kitloft_surface(kitloft_uv)); }
)";

inline constexpr std::string_view effect = R"(
vec2 source_size() { return kitloft_rules.x > 0.5 ? vec2(textureSize(kitloft_texture, 0)) : vec2(1.0); }
vec4 source(vec2 uv) { return kitloft_srgb(kitloft_surface(uv)); }
void main() { kitloft_finish(kitloft_linear(clamp(effect(kitloft_uv), 0.0, 1.0))); }
)";

/// Both stages of a program that lays a texture over the screen, pixel for pixel, from three vertices with no data.
inline constexpr std::string_view layer = R"(
#ifdef VERTEX
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0); }
#else
uniform sampler2D kitloft_texture;
out vec4 kitloft_pixel;
void main() { kitloft_pixel = texelFetch(kitloft_texture, ivec2(gl_FragCoord.xy), 0); }
#endif
)";

}  // namespace kitloft::detail::model_code
