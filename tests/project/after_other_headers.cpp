// Compiling is the test: our headers come after macros like those of <windows.h>, <raylib.h> and Xlib.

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
