#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "assets/rig.hpp"
#include "support/mock_job_system.hpp"

namespace kitloft::test {
namespace {

using support::JobsRun;
using support::MockJobSystem;

/// Loads, fails and reloads assets that depend on each other, and describes how they end.
Strings load_a_level(Rig& rig) {
    rig.files->write("level", "need wall;need floor;want ghost");
    rig.files->write("wall", "need brick");
    rig.files->write("floor", "need brick");
    rig.files->write("brick", "red");
    rig.files->write("broken", "need brick;fail");
    const std::vector<Handle<Note>> notes{rig.assets.load<Note>("broken"), rig.assets.load_now<Note>("level"),
                                          rig.assets.load<Note>("brick")};
    rig.assets.wait();
    rig.files->write("brick", "yellow");
    rig.reload_and_wait();
    Strings outcome = rig.listed();
    for (const Handle<Note>& note : notes) outcome.push_back(note.ready() ? note->text : message_of(note));
    return outcome;
}

Strings load_a_level_without_workers() {
    Rig rig{{.workers = 0}};
    return load_a_level(rig);
}

class AssetsOnJobs : public testing::TestWithParam<JobsRun> {};
INSTANTIATE_TEST_SUITE_P(JobSystem, AssetsOnJobs, testing::ValuesIn(support::every_way_to_run_jobs),
                         support::name_of_way);

TEST_P(AssetsOnJobs, ResultsAreThoseOfNoWorkers) {
    MockJobSystem engine(GetParam());
    Rig rig{{.jobs = engine.callbacks()}};
    const Strings outcome = load_a_level(rig);
    EXPECT_EQ(outcome, load_a_level_without_workers());
    EXPECT_EQ(outcome.back(), "yellow");
    EXPECT_GT(engine.enqueued(), 0U);
}

TEST_P(AssetsOnJobs, TheOwnerMayBeOneOfTheEnginesJobs) {
    MockJobSystem engine(GetParam());
    Rig rig{{.jobs = engine.callbacks()}};
    Strings outcome;
    engine.call([&] { outcome = load_a_level(rig); });
    EXPECT_EQ(outcome, load_a_level_without_workers());
}

TEST_P(AssetsOnJobs, WithoutFinishItMayBeDestroyedInsideAJobWhileLoading) {
    MockJobSystem engine(GetParam());
    Handle<Note> left;
    engine.call([&] {
        Rig rig{{.jobs = engine.callbacks_without_finish()}};
        rig.files->write("a", "text");
        left = rig.assets.load<Note>("a");
    });
    engine.run_waiting();
    EXPECT_EQ(code_of(left), ErrorCode::cancelled);
}

TEST_P(AssetsOnJobs, UpdatesAloneLoadAndHotReload) {
    MockJobSystem engine(GetParam());
    Rig rig{{.hot_reload = true, .poll_interval = {}, .jobs = engine.callbacks()}};
    const auto run_frames_until = [&](const std::function<bool()>& done) {
        rig.update_until([&] {
            engine.run_waiting();
            return done();
        });
    };
    rig.files->write("wall", "need brick");
    rig.files->write("brick", "red");
    const Handle<Note> wall = rig.assets.load<Note>("wall");
    run_frames_until([&] { return wall.ready(); });
    rig.files->write("brick", "yellow");
    run_frames_until([&] { return wall.version() > 1; });
    EXPECT_EQ(wall->links.at(0)->text, "yellow");
}

TEST(AssetJobs, EachJobRunsOneFirstStepByPriorityAndUpdateRunsNone) {
    MockJobSystem engine(JobsRun::when_asked);
    Rig rig{{.jobs = engine.callbacks()}};
    std::vector<Handle<Note>> notes;
    for (int i = 0; i < 10; ++i) {
        rig.files->write(std::to_string(i), "text");
        notes.push_back(rig.assets.load<Note>(std::to_string(i), {.priority = i}));
    }
    rig.assets.update();
    EXPECT_THAT(rig.decoded(), IsEmpty());
    EXPECT_EQ(engine.enqueued(), 4U);
    engine.run_one();
    engine.run_one();
    EXPECT_THAT(rig.decoded(), ElementsAre("9", "8"));
    engine.run_waiting();
    EXPECT_EQ(rig.decoded().size(), 10U);
}

TEST(AssetJobs, AMountOrALoaderThatRetriesALoadEnqueuesItAtOnce) {
    MockJobSystem engine(JobsRun::inside_enqueue);
    Rig rig{{.jobs = engine.callbacks()}};
    const Handle<Note> note = rig.assets.load_now<Note>("late");
    const Handle<int> number = rig.assets.load_now<int>("late");
    const auto more = std::make_shared<MemorySource>();
    more->write("late", "text");
    ASSERT_TRUE(rig.assets.mount(more));
    EXPECT_THAT(rig.decoded(), ElementsAre("late"));
    int decoded = 0;
    rig.assets.add_loader<int>([&](LoadContext&) -> Result<int> { return ++decoded; });
    EXPECT_EQ(decoded, 1);
}

TEST(AssetJobs, JobsThatRunInlineDoNotNestHoweverManyLoadsWait) {
    struct Depth {
        int now = 0;
        int most = 0;
    } depth;
    const auto run_now = [](void (*job)(void*), void* data, void* context) -> void* {
        Depth& nesting = *static_cast<Depth*>(context);
        nesting.most = std::max(nesting.most, ++nesting.now);
        job(data);
        --nesting.now;
        return nullptr;
    };
    Rig rig{{.jobs = {.enqueue = run_now, .context = &depth, .workers = 4}}};
    std::string needs;
    for (int i = 0; i < 200; ++i) {
        rig.files->write(std::to_string(i), "text");
        needs += "need " + std::to_string(i) + ';';
    }
    rig.files->write("all", needs + "text");
    const Handle<Note> all = rig.assets.load<Note>("all");
    EXPECT_EQ(rig.decoded().size(), 201U);
    EXPECT_EQ(depth.most, 1);
}

#ifdef __linux__
TEST(AssetJobs, NoThreadIsStarted) {
    MockJobSystem engine(JobsRun::when_asked);
    const std::ptrdiff_t before = support::threads_in_process();
    Rig rig{{.workers = 8, .hot_reload = true, .jobs = engine.callbacks()}};
    load_a_level(rig);
    EXPECT_LE(support::threads_in_process(), before);
}
#endif

}  // namespace
}  // namespace kitloft::test
