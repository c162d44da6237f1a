#include "app/host/host.hpp"

#ifdef __EMSCRIPTEN__

#include <emscripten.h>
#include <emscripten/html5.h>

#include "app/loop/main_loop.hpp"

// The page that `kitloft export` writes supplies these two callbacks. Another page need not.
// clang-format off
EM_JS_DEPS(kitloft_page, "$UTF8ToString")
EM_JS(void, kitloft_report_running, (), { Module['onGameRunning']?.(); })
EM_JS(void, kitloft_report_end, (const char* problem), { Module['onGameEnd']?.(UTF8ToString(problem)); })
// clang-format on

namespace kitloft::detail {

void run_frames(MainLoop& loop, const std::function<void()>& at_end) {
    struct Run {
        MainLoop& loop;
        const std::function<void()>& at_end;
        double due_milliseconds = 0;
    };
    const auto frame = [](double now_milliseconds, void* user) {
        Run& run = *static_cast<Run*>(user);
        if (now_milliseconds < run.due_milliseconds) return true;
        if (run.loop.frame()) {
            run.due_milliseconds = now_milliseconds + 1000 * run.loop.idle_seconds();
            return true;
        }
        run.at_end();
        return false;
    };
    loop.prepare_to_run();
    Run run{loop, at_end};
    emscripten_request_animation_frame_loop(frame, &run);
    kitloft_report_running();
    // The browser needs its thread back, but the game's hooks may refer to the variables of `main`. Returning or
    // throwing would destroy those. A trap runs no destructor and leaves the stack pointer where it is.
    __builtin_trap();
}

void tell_player_of_end(const std::string& /*title*/, const std::string& problem) {
    kitloft_report_end(problem.c_str());
}

void borrow_console() {}

}  // namespace kitloft::detail

#endif
