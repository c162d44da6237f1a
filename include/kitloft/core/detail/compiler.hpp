#pragma once

#if defined(__GNUC__) || defined(__clang__)
#define KITLOFT_ALWAYS_INLINE __attribute__((always_inline)) inline
#define KITLOFT_NOINLINE __attribute__((noinline))
#define KITLOFT_COLD __attribute__((cold))
#define KITLOFT_PURE __attribute__((pure))
#define KITLOFT_PREFETCH(address) __builtin_prefetch(address)
#define KITLOFT_FUNCTION_SIGNATURE __PRETTY_FUNCTION__
#else
#define KITLOFT_ALWAYS_INLINE __forceinline
#define KITLOFT_NOINLINE __declspec(noinline)
#define KITLOFT_COLD
#define KITLOFT_PURE
#define KITLOFT_PREFETCH(address) static_cast<void>(address)
#define KITLOFT_FUNCTION_SIGNATURE __FUNCSIG__
#endif

// Gives each executable and shared library its own copy of a variable, as Windows does anyway.
#if defined(_WIN32) || defined(__CYGWIN__)
#define KITLOFT_PER_BINARY
#else
#define KITLOFT_PER_BINARY __attribute__((visibility("hidden")))
#endif

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define KITLOFT_EXCEPTIONS 1
#else
#define KITLOFT_EXCEPTIONS 0
#endif
