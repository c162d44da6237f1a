#include <kitloft/app.hpp>

int main() {
    const auto app = kitloft::App::create({.display = kitloft::Display::none});
    if (!app) return 1;
    (*app)->world().spawn(kitloft::Text{"Hi"});
    (*app)->frame(0);
    return (*app)->renderer().stats().quads == 2 ? 0 : 1;
}
