#include "app/host/host.hpp"

#ifndef __EMSCRIPTEN__

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <string_view>
#include <thread>
#include <utility>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

#include <SDL_messagebox.h>

#include "app/loop/frame_pacer.hpp"
#include "app/loop/main_loop.hpp"
#include "assets/platform.hpp"
#include "core/export_list.hpp"

namespace kitloft::detail {
namespace {

bool has_standard_error() {
    return fileno(stderr) >= 0;
}

/// On macOS, a game ships as a bundle.
bool is_exported() {
    const std::filesystem::path folder = executable_folder();
    std::error_code ignored;
    return std::filesystem::exists(folder / export_list_name, ignored) || folder.filename() == "MacOS";
}

/// SDL's box for X11 is as wide as the longest line, however small the screen.
std::string wrap_lines(std::string text) {
    constexpr std::size_t columns = 90;
    for (std::size_t start = 0; text.size() - start > columns;) {
        std::size_t space = text.rfind(' ', start + columns);
        if (space == std::string::npos || space < start) space = text.find(' ', start);
        if (space == std::string::npos) break;
        text[space] = '\n';
        start = space + 1;
    }
    return text;
}

}  // namespace

void run_frames(MainLoop& loop, const std::function<void()>& at_end) {
    using Clock = std::chrono::steady_clock;
    using Seconds = std::chrono::duration<double>;
    loop.prepare_to_run();
    const bool paced = loop.is_paced();
    FramePacer pacer;
    Clock::time_point last_ended = Clock::now();
    for (Clock::time_point began = last_ended; loop.frame(); began = Clock::now()) {
        if (!paced) continue;
        const Clock::time_point now = Clock::now();
        const double for_display =
            pacer.sleep_seconds(Seconds{now - std::exchange(last_ended, now)}.count(), loop.shortest_frame_seconds());
        const double for_replay = loop.idle_seconds() - Seconds{now - began}.count();
        std::this_thread::sleep_for(Seconds{std::max(for_display, for_replay)});
    }
    at_end();
}

void tell_player_of_end(const std::string& title, const std::string& problem) {
    // The box waits for a click, so a game that is still in development, and may be run by a script, shows none.
    const bool unread = !has_standard_error() || (is_exported() && isatty(fileno(stderr)) == 0);
    const char* const driver = SDL_getenv("SDL_VIDEODRIVER");
    if (problem.empty() || !unread || (driver != nullptr && std::string_view{driver} == "offscreen")) return;
    SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, title.c_str(), wrap_lines(problem).c_str(), nullptr);
}

void borrow_console() {
#ifdef _WIN32
    if (has_standard_error() || AttachConsole(ATTACH_PARENT_PROCESS) == 0) return;
    if (fileno(stdout) < 0) std::freopen("CONOUT$", "w", stdout);
    std::freopen("CONOUT$", "w", stderr);
#endif
}

}  // namespace kitloft::detail

#endif
