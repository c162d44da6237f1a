#include "waves.glsl"

uniform float seconds;

vec4 effect(vec2 uv) {
    return source(uv + vec2(0.03 * wave(uv.y, seconds), 0.0));
}
