#pragma once

/* Stands in for libepoxy under Emscripten, which supplies OpenGL ES 3.0 itself. */

#include <GLES3/gl3.h>
#include <emscripten/html5.h>
#include <stdbool.h>

static inline bool epoxy_is_desktop_gl(void) {
    return false;
}

/* 0 with no context. */
static inline int epoxy_gl_version(void) {
    return emscripten_webgl_get_current_context() != 0 ? 30 : 0;
}
