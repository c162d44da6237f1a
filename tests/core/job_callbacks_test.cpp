#include <atomic>
#include <cstddef>
#include <vector>

#include <gmock/gmock.h>

#include <kitloft/core/worker_pool.hpp>

#include "support/mock_job_system.hpp"

namespace {

using kitloft::WorkerPool;
using support::JobsRun;
using support::MockJobSystem;

class PoolOnJobs : public testing::TestWithParam<JobsRun> {};
INSTANTIATE_TEST_SUITE_P(JobSystem, PoolOnJobs, testing::ValuesIn(support::every_way_to_run_jobs),
                         support::name_of_way);

TEST_P(PoolOnJobs, EachIndexOfNestedLoopsRunsOnce) {
    MockJobSystem engine(GetParam());
    WorkerPool pool(engine.callbacks());
    std::vector<int> visits(400);
    pool.for_each_index(20, [&](std::size_t outer) {
        pool.for_each_index(20, [&](std::size_t inner) { ++visits[outer * 20 + inner]; });
    });
    EXPECT_THAT(visits, testing::Each(1));
    EXPECT_GT(engine.enqueued(), 0U);
}

TEST_P(PoolOnJobs, SubmittedWorkAndWhatItSubmitsEndBeforeThePoolDoes) {
    MockJobSystem engine(GetParam());
    std::atomic<int> ran = 0;
    {
        WorkerPool pool(engine.callbacks());
        for (int i = 0; i < 25; ++i) pool.submit([&] { pool.submit([&] { ++ran; }); });
    }
    EXPECT_EQ(ran, 25);
    EXPECT_EQ(engine.unfinished(), 0U);
}

TEST(JobCallbacks, WorkStartsInOrderThoughJobsRunBackwards) {
    MockJobSystem engine(JobsRun::when_asked);
    std::vector<int> order;
    WorkerPool pool(engine.callbacks());
    for (int i = 0; i < 3; ++i) pool.submit([&order, i] { order.push_back(i); });
    engine.run_waiting();
    EXPECT_THAT(order, testing::ElementsAre(0, 1, 2));
}

TEST(JobCallbacks, JobsAndHandlesDoNotPileUp) {
    MockJobSystem engine(JobsRun::when_asked);
    WorkerPool pool(engine.callbacks());
    for (int frame = 0; frame < 100; ++frame) pool.for_each_index(50, [](std::size_t) {});
    EXPECT_EQ(engine.enqueued(), 4U);
    for (int frame = 0; frame < 100; ++frame) {
        engine.run_waiting();
        pool.for_each_index(50, [](std::size_t) {});
    }
    EXPECT_EQ(engine.enqueued(), 404U);
    EXPECT_EQ(engine.unfinished(), 4U);
}

TEST(JobCallbacks, AJobThatOutlivesItsPoolDoesNothing) {
    MockJobSystem engine(JobsRun::when_asked);
    int ran = 0;
    WorkerPool{engine.callbacks_without_finish()}.submit([&] { ++ran; });
    EXPECT_EQ(ran, 1);
    EXPECT_TRUE(engine.run_one());
    EXPECT_EQ(ran, 1);
}

TEST(JobCallbacks, ANullHandleIsNotFinished) {
    int finishes = 0;
    int ran = 0;
    const auto run_now = [](void (*job)(void*), void* data, void*) -> void* {
        job(data);
        return nullptr;
    };
    WorkerPool{{run_now, [](void*, void* count) { ++*static_cast<int*>(count); }, &finishes}}.submit([&] { ++ran; });
    EXPECT_EQ(ran, 1);
    EXPECT_EQ(finishes, 0);
}

TEST(JobCallbacks, WithNoWorkersOrNoEnqueueTheCallerDoesTheWork) {
    MockJobSystem engine(JobsRun::when_asked);
    kitloft::JobCallbacks no_workers = engine.callbacks();
    no_workers.workers = 0;
    for (const kitloft::JobCallbacks& jobs : {no_workers, kitloft::JobCallbacks{}}) {
        WorkerPool pool(jobs);
        int ran = 0;
        pool.submit([&] { ++ran; });
        EXPECT_EQ(ran, 1);
        EXPECT_EQ(pool.workers(), 0U);
    }
    EXPECT_EQ(engine.enqueued(), 0U);
}

}  // namespace
