#include "waves.glsl"

#ifdef VERTEX
out vec2 place;

// One triangle that covers the screen, made with no buffer.
void main() {
    place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(place * 2.0 - 1.0, 0.0, 1.0);
}
#else
in vec2 place;
out vec4 pixel;
uniform float seconds;
uniform sampler2D sheet;

void main() {
    vec2 brick = fract(place * vec2(10.0, -6.0)) * vec2(0.5, 1.0);
    float light = 0.16 + 0.04 * wave(place.x * 0.5 + place.y * 0.3, seconds);
    pixel = vec4(texture(sheet, brick).bgr * light, 1.0);
}
#endif
