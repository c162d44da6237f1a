#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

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
    /// A system that is passed over misses the events sent so far, but not the changes.
    RunCondition run_if{};
    /// Run beside no other system, on the thread that calls `run`: for one that touches more than its parameters.
    bool alone = false;
};

/// The phase next to which a new one goes. With neither, it goes last.
struct PhaseOptions {
    std::string after{};
    std::string before{};
};

struct ScheduleOptions {
    /// Counting the one that calls `run`, so 1 starts none; 0 is one per core, 8 at most.
    unsigned threads = 1;
    /// Workers to use instead of its own. They must outlive the schedule.
    WorkerPool* pool = nullptr;
};

struct SystemTiming {
    std::string name;
    std::string phase;
    double last_seconds = 0;  ///< 0 if its condition last said no.
    double total_seconds = 0;
    std::uint64_t runs = 0;
};

/// Runs systems in order. A system is a function of `Query<...>`, `Resource<T>`, `EventReader<T>`, `EventWriter<T>`,
/// `Commands&`, `World&` or `const World&`.
///
/// Neighbours run at the same time unless one writes what the other uses or they are ordered by name. One that takes
/// `World&` or nothing, or whose condition does, runs alone. Commands are applied in the systems' order: before a
/// system that runs alone, before one ordered after their own, and at the end of the phase. Results are the same for
/// any number of threads.
///
/// One schedule can serve several worlds in turn. Changing it from inside `run` stops the program.
class Schedule {
public:
    /// Starts with one phase, "update".
    Schedule();
    explicit Schedule(ScheduleOptions options);
    /// `other` is left as a new, empty schedule.
    Schedule(Schedule&& other) noexcept;
    Schedule& operator=(Schedule&& other) noexcept;
    ~Schedule();

    /// As `ScheduleOptions::threads`. It replaces a borrowed pool.
    void set_threads(unsigned threads);

    /// That the name is new, and that its neighbour exists, are preconditions.
    void add_phase(std::string name, const PhaseOptions& options = {});

    /// Systems may share a name; `after`, `before` and `remove` then mean all of them.
    template <class Fn>
    void add(std::string name, Fn system, SystemOptions options = {}) {
        add_body(std::move(name), detail::erase_system<false>(std::move(system)), std::move(options));
    }

    /// False if no system has the name.
    bool remove(std::string_view name);

    /// Reports an unknown phase or system, or an order that cannot be met. `run` would stop the program on these.
    [[nodiscard]] Result<void> check() const;

    /// Runs every phase. If a system throws, those beside it finish, commands not yet applied are dropped, and the
    /// first such system's exception is thrown here.
    void run(World& world);
    /// Runs one phase, which must exist.
    void run(World& world, std::string_view phase);

    /// Each system's time, in running order. Safe to call from a system that runs alone.
    [[nodiscard]] std::vector<SystemTiming> timings() const;

private:
    void add_body(std::string name, detail::SystemBody body, SystemOptions options);

    struct State;
    State* state_;
};

}  // namespace kitloft
