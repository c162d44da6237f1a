// Compiling is the test: our headers come after macros like those of <windows.h>, <raylib.h> and Xlib.

// These undefine min and max, so they go first.
#include <version>
#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#endif
#if __has_include(<glm/glm.hpp>)
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#endif

#if defined(_WIN32)
#undef NOMINMAX
#include <windows.h>
#else
// NOLINTBEGIN(bugprone-macro-parentheses): the macros only need to break whatever uses their names.
#define min(a, b) @
#define max(a, b) @
#define near
#define far
#define small char
#define interface struct
#define IN
#define OUT
#define OPTIONAL
#define CONST const
#define ERROR 0
#define DELETE 0
#define TRANSPARENT 0
#define OPAQUE 0
#define DrawText @
#define LoadImage @
#define PlaySound @
#define GetObject @
#define CreateWindow @
#endif

#define PI @
#define RED @
#define WHITE @
#define BLACK @

#define None @
#define Bool @
#define Status @
#define Always @
#define Success @
#define True @
#define False @
#define Above @
#define Below @
#define Complex @
#define Convex @
#define Expose @
#define KeyPress @
#define KeyRelease @
#define ButtonPress @
#define Button1 @
#define Unsorted @
#define CurrentTime @
#define DisplayWidth(display, screen) @
// NOLINTEND(bugprone-macro-parentheses)

#include "umbrellas.inc"

// These have names that games use too, so no umbrella header includes them.
#if __has_include(<glm/glm.hpp>)
#include <kitloft/collide/circle_grid.hpp>
#include <kitloft/collide/flow_field.hpp>
#include <kitloft/collide/path_finder.hpp>
#include <kitloft/stream/region_collider.hpp>
#endif
