#include <stdexcept>

#include "assets/rig.hpp"
#include "support/mock_job_system.hpp"
#include "support/zone_log.hpp"

namespace kitloft::test {
namespace {

TEST(AssetProfiler, EachStepOfALoadAndAReloadHasAZone) {
    support::ZoneLog log;
    Rig rig{{.workers = 0, .profiler = log.callbacks()}};
    rig.files->write("art/wall", "need brick");
    rig.files->write("art/brick", "red");
    const Handle<Note> wall = rig.assets.load_now<Note>("art/wall");
    EXPECT_THAT(log.lines, ElementsAre("begin first art/wall", "end first art/wall", "begin first art/brick",
                                       "end first art/brick", "begin second art/brick", "end second art/brick",
                                       "begin second art/wall", "end second art/wall"));
    log.lines.clear();
    rig.files->write("art/wall", "bare");
    rig.reload_and_wait();
    EXPECT_THAT(log.lines, ElementsAre("begin first art/wall", "end first art/wall", "begin second art/wall",
                                       "end second art/wall"));
}

TEST(AssetProfiler, IsCalledOnTheThreadThatRunsTheStep) {
    support::ZoneLog log;
    support::MockJobSystem engine(support::JobsRun::joined_thread);
    Rig rig{{.jobs = engine.callbacks(), .profiler = log.callbacks()}};
    const auto step = [&](LoadContext&, auto&...) -> Result<int> {
        log.write("step");
        return 1;
    };
    rig.assets.add_loader<int>(step, step);
    rig.files->write("a", "");
    EXPECT_TRUE(rig.assets.load_now<int>("a").ready());
    EXPECT_THAT(log.lines,
                ElementsAre("begin first a", "step", "end first a", "begin second a", "step", "end second a"));
    EXPECT_THAT(log.on_test_thread, ElementsAre(false, false, false, true, true, true));
}

TEST(AssetProfiler, ALoadThatFailsEarlyHasNoSecondZone) {
    support::ZoneLog log;
    Rig rig{{.workers = 0, .profiler = log.callbacks()}};
    EXPECT_TRUE(rig.assets.load_now<Note>("missing").failed());
    EXPECT_THAT(log.lines, ElementsAre("begin first missing", "end first missing"));
}

#if KITLOFT_EXCEPTIONS
TEST(AssetProfiler, AZoneEndsWhenItsStepThrows) {
    support::ZoneLog log;
    Rig rig{{.workers = 0, .profiler = log.callbacks()}};
    const auto throws = [](LoadContext&, auto&...) -> Result<int> { throw std::runtime_error("bad"); };
    rig.assets.add_loader<int>(throws, {{"early"}});
    rig.assets.add_loader<int>([](LoadContext&) -> Result<int> { return 1; }, throws, {{"late"}});
    for (const char* path : {"a.early", "a.late"}) {
        rig.files->write(path, "");
        EXPECT_THAT(message_of(rig.assets.load_now<int>(path)), HasSubstr("threw"));
    }
    EXPECT_THAT(log.lines, ElementsAre("begin first a.early", "end first a.early", "begin first a.late",
                                       "end first a.late", "begin second a.late", "end second a.late"));
}
#endif

}  // namespace
}  // namespace kitloft::test
