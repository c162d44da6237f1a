// When an app asks OpenGL for its state, and when it spares the driver the questions.

#include <utility>

#include <epoxy/gl.h>
#include <gtest/gtest.h>

#include "make_app.hpp"

namespace kitloft {
namespace {

/// Counts calls of `glGetIntegerv`, which is a variable in epoxy, for as long as it lives.
class QueryCounter {
public:
    QueryCounter() noexcept {
        count = 0;
        real = std::exchange(glGetIntegerv, [](GLenum name, GLint* values) {
            ++count;
            real(name, values);
        });
    }
    ~QueryCounter() { glGetIntegerv = real; }
    QueryCounter(const QueryCounter&) = delete;
    QueryCounter& operator=(const QueryCounter&) = delete;

    static inline int count = 0;
    static inline PFNGLGETINTEGERVPROC real = nullptr;
};

std::unique_ptr<App> app_that_owns_the_state() {
    AppOptions options = small_options(Display::hidden);
    options.window.keep_gl_state = false;
    return make_app(std::move(options));
}

TEST(GlState, ThatAGameFirstSetsAtAnyTimeIsKeptByDefault) {
    const auto app = make_app(small_options(Display::hidden));
    for (int frame = 0; frame < 3; ++frame) app->frame(one_step);
    glEnable(GL_CULL_FACE);
    app->frame(one_step);
    EXPECT_TRUE(glIsEnabled(GL_CULL_FACE));
}

TEST(GlState, IsNotAskedForInAFrameWhileTheGameLeavesItAlone) {
    const auto app = app_that_owns_the_state();
    app->world().spawn(Sprite{.size = {4, 4}});
    app->frame(one_step);
    const QueryCounter queries;
    for (int frame = 0; frame < 3; ++frame) app->frame(one_step);
    EXPECT_EQ(QueryCounter::count, 0);
    EXPECT_EQ(app->screenshot()->at(50, 30), blue);
    EXPECT_GT(QueryCounter::count, 0);
}

TEST(GlState, ThatAGameSetsAsAScreenStartsIsKeptFromThenOn) {
    struct Deep : Screen {
        using Screen::Screen;
        Result<void> start() override {
            glEnable(GL_DEPTH_TEST);
            return {};
        }
    };
    const auto app = app_that_owns_the_state();
    app->frame(one_step);
    app->screens().push(std::make_unique<Deep>(*app));
    for (int frame = 0; frame < 3; ++frame) app->frame(one_step);
    glEnable(GL_CULL_FACE);
    app->frame(one_step);
    EXPECT_TRUE(glIsEnabled(GL_DEPTH_TEST) && glIsEnabled(GL_CULL_FACE));
}

}  // namespace
}  // namespace kitloft
