#pragma once

#include <string_view>

/// The GLSL that draws quads and triangles.
namespace kitloft::detail::primitive_code {

// Each of a primitive's four vertices reads what it needs from a texture that holds the frame. That is one call for any
// mix of quads and triangles, and unlike instancing is not slow for so small a mesh. A vertex's number is an attribute,
// since compatibility profiles draw nothing without one, and gl_VertexID has been wrong for indexed draws in browsers.
inline constexpr std::string_view vertex = R"(
layout(location = 0) in int kitloft_vertex;
uniform highp usampler2D kitloft_frame;  // A texel for each region, and then four for each primitive.
uniform int kitloft_first_texel;
uniform uvec4 kitloft_texture_ids[2];
uniform vec4 kitloft_to_clip;
out vec2 kitloft_texel;
out vec4 kitloft_tint;
flat out vec4 kitloft_limits;
flat out vec4 kitloft_style;  // flash; 4 * texture + 0 for plain or 1 for nearest or 2 for linear

uvec4 kitloft_read(int texel) { return texelFetch(kitloft_frame, kitloft_in_rows(texel), 0); }
vec4 kitloft_color(uint bytes) { return vec4(ivec4((uvec4(bytes) >> uvec4(0u, 8u, 16u, 24u)) & 255u)) / 255.0; }
vec2 kitloft_pair(uint halves) { return vec2(int(halves & 65535u), int(halves >> 16u)); }

void main() {
    int first = kitloft_first_texel + (kitloft_vertex & ~3);
    int corner = kitloft_vertex & 3;
    vec4 corners = uintBitsToFloat(kitloft_read(first + (corner >> 1)));
    vec4 source = uintBitsToFloat(kitloft_read(first + 2));
    uvec4 style = kitloft_read(first + 3);           // three colours, mode
    uvec4 region = kitloft_read(int(style.w >> 8u));  // corner, size, gutter, texture
    bool triangle = (style.w & 32u) != 0u;
    bool linear = (style.w & 3u) != 0u && region.w != 0u;

    // A triangle's fourth corner is its third, which leaves nothing of its second half.
    vec2 position = corner == 1 || (corner == 3 && !triangle) ? corners.zw : corners.xy;
    // On a half pixel, edges and texel borders fall exactly on the sample points, where rounding would decide each one
    // differently. A nudge too small to see has them all go the same way.
    position -= linear ? 0.0 : 1.0 / float(KITLOFT_NUDGES_PER_PIXEL);
    gl_Position = vec4(position * kitloft_to_clip.xy + kitloft_to_clip.zw, 0.0, 1.0);

    vec2 origin = kitloft_pair(region.x);
    vec2 size = kitloft_pair(region.y);
    vec4 edges = triangle || source.z == 0.0 ? vec4(0.0, 0.0, size) : vec4(source.xy, source.xy + source.zw);
    vec2 in_quad = vec2(corner == 1 || corner == 2 ? edges.z : edges.x, corner >= 2 ? edges.w : edges.y);
    vec2 uv = corner == 0 ? source.xy : corner == 1 ? source.zw : corners.zw;
    kitloft_texel = origin + (triangle ? uv * size : in_quad);

    vec2 from = floor(edges.xy);
    vec2 to = min(ceil(edges.zw), size);
    vec4 gutter = vec4(-vec2(equal(from, vec2(0.0))), vec2(equal(to, size))) * float(int(region.z));
    kitloft_limits = origin.xyxy + vec4(from + 0.5, to - 0.5) + gutter;

    vec4 color = kitloft_color(!triangle || corner == 0 ? style.x : corner == 1 ? style.y : style.z);
    vec4 flash = kitloft_color(triangle ? 0u : style.y);
    // With premultiplied blending, a colour that covers nothing is added.
    kitloft_tint = vec4(color.rgb * (1.0 - flash.a), (style.w & 4u) != 0u ? 0.0 : 1.0) * color.a;
    kitloft_style = vec4(flash.rgb * (flash.a * color.a), region.w == 0u ? 0.0 : linear ? 2.0 : 1.0);
#if KITLOFT_TEXTURES > 1
    kitloft_style.w += dot(vec4(equal(kitloft_texture_ids[0], region.wwww)), vec4(0.0, 4.0, 8.0, 12.0)) +
                       dot(vec4(equal(kitloft_texture_ids[1], region.wwww)), vec4(16.0, 20.0, 24.0, 28.0));
#endif
}
)";

// Every texture is filtered linearly. Sampling the centre of a texel is then nearest filtering, and never going past
// the centres of the outermost texels keeps the neighbours out.
inline constexpr std::string_view sampling = R"(
in vec2 kitloft_texel;
in vec4 kitloft_tint;
flat in vec4 kitloft_limits;
flat in vec4 kitloft_style;
uniform sampler2D kitloft_textures[KITLOFT_TEXTURES];
uniform vec4 kitloft_to_uv[KITLOFT_TEXTURES];
out vec4 kitloft_pixel;

#if KITLOFT_MIPMAPS
uniform int kitloft_mipmapped;  // A bit for each texture.
float kitloft_level = 0.0;
void kitloft_choose_level() {
    float texels_per_pixel = max(length(dFdx(kitloft_texel)), length(dFdy(kitloft_texel)));
    vec2 sides = kitloft_limits.zw - kitloft_limits.xy + 1.0;
    texels_per_pixel = min(texels_per_pixel, min(sides.x, sides.y));
    if ((kitloft_mipmapped >> (int(kitloft_style.w) >> 2) & 1) != 0) kitloft_level = log2(max(texels_per_pixel, 1.0));
}
#else
const float kitloft_level = 0.0;
void kitloft_choose_level() {}
#endif

#define KITLOFT_FETCH(n) textureLod(kitloft_textures[n], at * kitloft_to_uv[n].xy + kitloft_to_uv[n].zw, kitloft_level)
#define KITLOFT_EITHER(n, below, from) (kitloft_style.w < float(4 * (n)) ? below : from)
#define KITLOFT_PAIR(n) KITLOFT_EITHER(n + 1, KITLOFT_FETCH(n), KITLOFT_FETCH(n + 1))
#define KITLOFT_FOUR(n) KITLOFT_EITHER(n + 2, KITLOFT_PAIR(n), KITLOFT_PAIR(n + 2))

vec4 kitloft_sample(vec2 texel) {
    int kind = int(kitloft_style.w) & 3;
    vec4 limits = kitloft_limits;
#if KITLOFT_MIPMAPS
    // A smaller level's texels reach further.
    vec2 inset = min(vec2(0.5 * exp2(ceil(kitloft_level)) - 0.5), 0.5 * max(limits.zw - limits.xy, 0.0));
    limits += vec4(inset, -inset);
#endif
    vec2 at = clamp(kind == 2 ? texel : floor(texel) + 0.5, limits.xy, limits.zw);
#if KITLOFT_TEXTURES == 1
    vec4 found = KITLOFT_FETCH(0);
#elif KITLOFT_TEXTURES == 2
    vec4 found = KITLOFT_PAIR(0);
#elif KITLOFT_TEXTURES == 4
    vec4 found = KITLOFT_FOUR(0);
#else
    vec4 found = KITLOFT_EITHER(4, KITLOFT_FOUR(0), KITLOFT_FOUR(4));
#endif
    return kind != 0 ? found : vec4(1.0);
}

void kitloft_finish(vec4 color) { kitloft_pixel = color * kitloft_tint + vec4(kitloft_style.rgb * color.a, 0.0); }
)";

inline constexpr std::string_view plain = R"(
void main() {
    kitloft_choose_level();
    kitloft_finish(kitloft_sample(kitloft_texel));
}
)";

inline constexpr std::string_view effect = R"(
vec2 source_size() { return max(kitloft_limits.zw - kitloft_limits.xy + 1.0, 1.0); }

vec4 source(vec2 uv) {
    vec4 found = kitloft_sample(kitloft_limits.xy - 0.5 + uv * source_size());
    return found.a > 0.0 ? vec4(found.rgb / found.a, found.a) : found;
}

void main() {
    kitloft_choose_level();
    vec4 color = clamp(effect((kitloft_texel - kitloft_limits.xy + 0.5) / source_size()), 0.0, 1.0);
    kitloft_finish(vec4(color.rgb * color.a, color.a));
}
)";

}  // namespace kitloft::detail::primitive_code
