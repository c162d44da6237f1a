#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <kitloft/core/job_callbacks.hpp>
#include <kitloft/core/profiler_callbacks.hpp>
#include <kitloft/core/result.hpp>
#include <kitloft/ecs/detail/system.hpp>

namespace kitloft {

/// A function that returns whether a system is to run. It takes parameters as a system does, and is called just before.
class RunCondition {
public:
    /// Always run.
    RunCondition() = default;
    template <class Fn>
        requires(!std::is_same_v<Fn, RunCondition>)
    RunCondition(Fn fn) : body_(detail::erase_system<true>(std::move(fn))) {}

private:
    friend class Schedule;
    detail::SystemBody body_;
};

struct SystemOptions {
    std::string phase = "update";
    /// Names of systems. Where these say nothing, a phase's systems run in the order added.
    std::vector<std::string> after{};
    std::vector<std::string> before{};
    /// When this returns false the system is skipped. It loses its unread events; its change filters lose nothing.
    RunCondition run_if{};
    /// Makes it an exclusive system: no other runs in parallel with it, and it runs on the thread that calls `run`.
    /// Set this if it uses shared data that its parameters do not declare.
    bool alone = false;
};

/// Where to insert a new phase: just after or just before the named one. With neither, it goes last.
struct PhaseOptions {
    std::string after{};
    std::string before{};
};

struct ScheduleOptions {
    /// The number of threads, including the one that calls `run`, so 1 starts none. 0 means one per core, up to 8.
    unsigned threads = 1;
    /// A thread pool to use instead of starting threads. It must outlive the schedule.
    WorkerPool* pool = nullptr;
    /// An engine's job system to use instead of starting threads, unless there is a `pool`.
    JobCallbacks jobs{};
    /// Is called around each system that runs.
    ProfilerCallbacks profiler{};
};

struct SystemTiming {
    std::string name;
    std::string phase;
    double last_seconds = 0;  ///< 0 if its run condition last returned false.
    double total_seconds = 0;
    std::uint64_t runs = 0;
};

/// Runs systems in order. A system is a function of `Query<...>`, `Relations<R>`, `Resource<T>`, `EventReader<T>`,
/// `EventWriter<T>`, `Commands&`, `World&` or `const World&`.
///
/// Consecutive systems run in parallel, unless one writes what the other uses or `after` or `before` orders them. A
/// system runs alone if it, or its run condition, takes `World&` or no parameters. Queued commands are applied in the
/// systems' order at three sync points: before a system that runs alone, before one that is explicitly ordered after a
/// system whose commands are waiting, and at the end of the phase. Results are deterministic: the same for any number
/// of threads, within the rules of `Query::each_parallel`.
///
/// A system's event readers are known by its name, so those of a rebuilt schedule go on where the old one's stopped.
///
/// One schedule can run several worlds in turn. Changing it from inside `run` stops the program.
class Schedule {
public:
    /// Starts with one phase, "update".
    Schedule();
    explicit Schedule(ScheduleOptions options);
    /// `other` is left as a new, empty schedule.
    Schedule(Schedule&& other) noexcept;
    Schedule& operator=(Schedule&& other) noexcept;
    ~Schedule();

    /// Sets `ScheduleOptions::threads`, and stops using any `ScheduleOptions::pool` or `ScheduleOptions::jobs`.
    void set_threads(unsigned threads);

    /// Adds a phase. Stops the program if the name is taken, or if `options` names a phase that does not exist.
    void add_phase(std::string name, const PhaseOptions& options = {});

    /// Adds a system. Systems may share a name; `after`, `before` and `remove` then mean all of them.
    template <class Fn>
    void add(std::string name, Fn system, SystemOptions options = {}) {
        add_body(std::move(name), detail::erase_system<false>(std::move(system)), std::move(options));
    }

    /// Removes the systems of that name. Returns false if there are none.
    bool remove(std::string_view name);

    /// Returns an error for an unknown phase or system, or a cycle in the order. `run` stops the program on these.
    [[nodiscard]] Result<void> check() const;

    /// Runs every phase. If a system throws, those in its parallel batch finish, commands not yet applied are
    /// discarded, and the exception of the earliest system that threw is rethrown.
    void run(World& world);
    /// Runs one phase, which must exist.
    void run(World& world, std::string_view phase);

    /// Returns each system's run times, in running order; empty if `check` fails. A system that runs alone may call it.
    [[nodiscard]] std::vector<SystemTiming> timings() const;

private:
    void add_body(std::string name, detail::SystemBody body, SystemOptions options);

    struct State;
    State* state_;
};

}  // namespace kitloft
