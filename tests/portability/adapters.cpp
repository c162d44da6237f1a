// The adapters are headers alone, so nothing else would compile them for another system.

#include <kitloft/sdl.hpp>

// SFML 2's own headers do not compile with libc++ 19.
#ifndef _LIBCPP_VERSION
#include <kitloft/sfml.hpp>
#endif
