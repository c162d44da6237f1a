#include <algorithm>
#include <cstdio>
#include <memory>
#include <utility>

#include "app/app_access.hpp"
#include "app/command_line.hpp"
#include "app/host/host.hpp"
#include "core/arguments.hpp"
#include "core/escape.hpp"

namespace kitloft {
namespace {

/// Reports how a run ended, and gives its exit status.
class Ending {
public:
    Ending(std::string_view program, const AppOptions& options)
        : title_(options.title), help_(detail::help_text(program, options)) {}

    [[nodiscard]] const std::string& help() const noexcept { return help_; }

    /// Nobody may be there to answer a run that ends by itself.
    void note_options(const AppOptions& options) noexcept {
        has_player_ = options.display == Display::window && options.frames == 0 && options.replay.empty();
    }

    [[nodiscard]] int report(const Result<void>& result) const {
        const std::string problem = result ? "" : detail::printable_line(result.error().message);
        const bool bad_usage = !result && result.error().code == ErrorCode::bad_usage;
        if (!result) std::fputs((problem + "\n" + (bad_usage ? help_ : "")).c_str(), stderr);
        if (has_player_ || detail::in_browser) detail::tell_player_of_end(title_, problem);
        if (result) return 0;
        return bad_usage ? 2 : 1;
    }

private:
    std::string title_;
    std::string help_;
    bool has_player_ = true;
};

Result<void> conclude(App& app, const std::function<void(App&)>& finish) {
    if (!app.result()) return app.result();
    if (app.replaying()) {
        std::fputs(("Replayed " + std::to_string(app.steps()) + " steps with no drift.\n").c_str(), stdout);
    }
    if (finish) finish(app);
    return app.result();
}

}  // namespace

int run_app(int argc, const char* const* argv, AppOptions options, const std::function<void(App&)>& set_up,
            const std::function<void(App&)>& finish) {
    detail::borrow_console();
    const std::vector<std::string> given = detail::utf8_arguments(argc, argv);
    std::vector<const char*> words;
    for (std::size_t at = 1; at < given.size(); ++at) words.push_back(given[at].c_str());
    Ending ending{given.empty() ? "game" : given.front(), options};
    if (std::ranges::find(words, std::string_view{"--help"}) != words.end()) {
        std::fputs(ending.help().c_str(), stdout);
        return 0;
    }
    const Result<void> read = read_arguments(options, words);
    ending.note_options(options);
    if (!read) return ending.report(read);

    Result<std::unique_ptr<App>> made = App::create(std::move(options));
    if (!made) return ending.report(made.error());
    std::unique_ptr<App>& app = *made;
    if (set_up) set_up(*app);
    int status = 0;
    detail::run_frames(detail::AppAccess::loop(*app), [&] {
        const Result<void> result = conclude(*app, finish);
        // A window that fills the screen would hide the message.
        app.reset();
        status = ending.report(result);
    });
    return status;
}

}  // namespace kitloft
