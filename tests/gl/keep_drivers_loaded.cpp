// Mesa keeps a few blocks in its own globals for good. Once the driver is unloaded LeakSanitizer cannot see those, and
// reports the blocks with no name that a suppression could match. This takes the place of the C library's function, so
// the driver stays loaded and every real leak is still found.
// It is weak because a program can come by this file in two ways.
extern "C" [[gnu::weak]] int dlclose(void* /*library*/) noexcept {
    return 0;
}
