#include <algorithm>
#include <chrono>
#include <optional>
#include <string>

#include <kitloft/core/detail/fnv.hpp>
#include <kitloft/core/detail/stop.hpp>
#include <kitloft/core/worker_pool.hpp>
#include <kitloft/ecs/schedule.hpp>

#include "core/profiled_scope.hpp"
#include "state.hpp"
#include "system_plan.hpp"

namespace kitloft {
namespace detail {

struct ScheduledSystem {
    std::uint64_t id;
    SystemBody body;
    SystemBody condition;
    SystemTiming timing;
    Commands commands{};
    Tick clock = 0;  ///< Its own, so that systems which run together need not share the world's.
};

/// What the systems remember of one world.
struct PerWorldState {
    std::weak_ptr<const void> world;
    FilterLog* filters;  ///< Valid while `world` is.
    /// By system id: its parameters' states, then its condition's.
    std::unordered_map<std::uint64_t, std::vector<ParameterState>> systems{};
};

}  // namespace detail

namespace {

using detail::PerWorldState;
using detail::ScheduledSystem;
using detail::Use;

void append_uses(std::vector<Use>& to, const detail::SystemBody& body, std::size_t first_parameter) {
    if (!body.declare) return;
    detail::Array<Use> uses;
    body.declare(uses);
    for (const Use& use : uses) to.push_back({use.kind, use.type, use.writes, first_parameter + use.parameter});
}

/// Identifies the nth of some kind of parameter of a system, in any schedule that has it. Never 0.
std::uint64_t parameter_name(const std::string& system, std::size_t number) {
    return detail::fnv1a_64(system + ' ' + std::to_string(number)) | 1U;
}

/// Does on one thread all that the system's first run would have to change in the world. `namesakes` is how many
/// earlier systems have its name.
std::vector<detail::ParameterState> prepare_world_for(detail::State& world, const ScheduledSystem& system,
                                                      const std::vector<Use>& uses, std::size_t namesakes) {
    const std::string name = system.timing.name + ' ' + std::to_string(namesakes);
    std::vector<detail::ParameterState> states(system.body.parameter_count + system.condition.parameter_count);
    for (std::size_t i = 0; i < states.size(); ++i) states[i].filter.name = parameter_name(name, i);
    std::unordered_map<const detail::ComponentType*, std::size_t> readers;
    for (const Use& use : uses) {
        if (use.kind == Use::Kind::changes) watch_changes(world, *use.type);
        if (use.kind != Use::Kind::events) continue;
        queue_of(world, register_component(world, *use.type));
        if (use.writes) continue;
        states[use.parameter].events =
            detail::Subscription{world, *use.type, parameter_name(name, readers[use.type]++)};
    }
    return states;
}

void forget_system(PerWorldState& remembered, std::uint64_t system) noexcept {
    const auto found = remembered.systems.find(system);
    if (found == remembered.systems.end()) return;
    if (!remembered.world.expired()) {
        for (const detail::ParameterState& state : found->second) remembered.filters->forget(state.filter);
    }
    remembered.systems.erase(found);
}

}  // namespace

struct Schedule::State {
    std::vector<std::string> phases{"update"};
    std::vector<ScheduledSystem> systems;
    std::vector<detail::SystemInfo> infos;  ///< In step with `systems`.
    std::uint64_t last_id = 0;
    std::optional<std::vector<detail::Batch>> plan;
    std::vector<PerWorldState> per_world;

    /// One that it was given is not owned, but worlds can still see when the schedule stops using it.
    std::shared_ptr<WorkerPool> pool = std::make_shared<WorkerPool>(0);
    ProfilerCallbacks profiler;

    // During a run.
    detail::State* world = nullptr;
    std::vector<detail::ParameterState*> states;  ///< In step with `systems`.
    std::vector<std::size_t> unapplied;

    void expect_idle(std::string_view call) const noexcept {
        if (world) detail::stop({"Schedule::", call, ": the schedule is running.\nCall it after run has returned."});
    }

    void load_parameter_states(detail::State& target) {
        std::erase_if(per_world, [](const PerWorldState& remembered) { return remembered.world.expired(); });
        auto remembered = std::ranges::find(per_world, target.lifetime_token,
                                            [](const PerWorldState& known) { return known.world.lock(); });
        if (remembered == per_world.end())
            remembered = per_world.insert(remembered, PerWorldState{target.lifetime_token, &target.changes.filters});
        states.clear();
        for (std::size_t i = 0; i < systems.size(); ++i) {
            const auto [known, is_new] = remembered->systems.try_emplace(systems[i].id);
            if (is_new) {
                const auto namesakes =
                    std::ranges::count(std::span{infos}.first(i), infos[i].name, &detail::SystemInfo::name);
                known->second =
                    prepare_world_for(target, systems[i], infos[i].uses, static_cast<std::size_t>(namesakes));
            }
            states.push_back(known->second.data());
        }
    }

    void run_system(std::size_t index) {
        ScheduledSystem& system = systems[index];
        const detail::TaskFrame running(world->tasks, pool.get(), system.commands, infos[index].alone);
        const detail::QueryHost host{nullptr, infos[index].alone ? nullptr : &system.clock, pool.get(),
                                     &system.commands};
        detail::SystemCall call{infos[index].name, world->world, world, host,
                                states[index] + system.body.parameter_count};
        if (system.condition.call && !system.condition.call(system.condition.callable.get(), call)) {
            for (std::size_t i = 0; i < system.body.parameter_count; ++i) states[index][i].events.skip();
            system.timing.last_seconds = 0;
            return;
        }
        call.states = states[index];
        const detail::ProfiledScope zone(profiler, {ProfilerZone::Kind::system, infos[index].name.c_str()});
        const auto start = std::chrono::steady_clock::now();
        system.body.call(system.body.callable.get(), call);
        system.timing.last_seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        system.timing.total_seconds += system.timing.last_seconds;
        ++system.timing.runs;
    }

    void run_batch(const detail::Batch& batch) {
        if (batch.applies_commands_first) apply_commands();
        unapplied.insert(unapplied.end(), batch.systems.begin(), batch.systems.end());
        if (batch.alone) {
            run_system(batch.systems.front());
            return;
        }
        const detail::SharedReadScope sharing(*world, 1);
        for (const std::size_t index : batch.systems) systems[index].clock = world->tick;
        const detail::OnExit catch_up{[&] {
            for (const std::size_t index : batch.systems) world->tick = std::max(world->tick, systems[index].clock);
        }};
        pool->for_each_index(batch.systems.size(), [&](std::size_t at) { run_system(batch.systems[at]); });
    }

    void apply_commands() {
        for (const std::size_t index : unapplied) systems[index].commands.apply(*world->world);
        unapplied.clear();
    }

    void run_phase(std::size_t phase) {
        for (const detail::Batch& batch : *plan) {
            if (batch.phase == phase) run_batch(batch);
        }
        apply_commands();
    }

    void run(World& target, std::size_t first_phase, std::size_t end_phase) {
        expect_idle("run");
        expect_unshared(detail::store_of(target), "Schedule::run");
        if (!plan) {
            Result<std::vector<detail::Batch>> planned = plan_systems(phases, infos);
            if (!planned) detail::stop({planned.error().message});
            plan = std::move(*planned);
        }
        load_parameter_states(detail::full(detail::store_of(target)));
        world = &detail::full(detail::store_of(target));
        ++world->schedules_running;
        if (pool->workers() != 0) world->workers = pool;
        const detail::OnExit done{[this] {
            // Something is left only after an exception.
            for (const std::size_t index : unapplied) systems[index].commands = {};
            unapplied.clear();
            if (--world->schedules_running == 0) drop_spent_events(*world);
            world = nullptr;
        }};
        for (std::size_t phase = first_phase; phase < end_phase; ++phase) run_phase(phase);
    }

    [[nodiscard]] std::size_t phase_named(std::string_view name, std::string_view call) const noexcept {
        const auto found = std::ranges::find(phases, name);
        if (found == phases.end()) {
            detail::stop(
                {"Schedule::", call, ": there is no phase \"", name, "\".\nAdd it first, or check the spelling."});
        }
        return static_cast<std::size_t>(found - phases.begin());
    }
};

Schedule::Schedule() : state_(new State) {}

Schedule::Schedule(ScheduleOptions options) : Schedule() {
    state_->profiler = options.profiler;
    if (options.pool) {
        state_->pool = {options.pool, [](WorkerPool* /*borrowed*/) {}};
    } else if (options.jobs.enqueue) {
        state_->pool = std::make_shared<WorkerPool>(options.jobs);
    } else {
        set_threads(options.threads);
    }
}

Schedule::Schedule(Schedule&& other) noexcept : Schedule() {
    std::swap(state_, other.state_);
}

Schedule& Schedule::operator=(Schedule&& other) noexcept {
    Schedule taken{std::move(other)};
    std::swap(state_, taken.state_);
    return *this;
}

Schedule::~Schedule() {
    state_->expect_idle("~Schedule");
    for (PerWorldState& remembered : state_->per_world) {
        for (const ScheduledSystem& system : state_->systems) forget_system(remembered, system.id);
    }
    delete state_;
}

void Schedule::set_threads(unsigned threads) {
    state_->expect_idle("set_threads");
    if (threads == 0) threads = std::max(WorkerPool::default_workers(), 1U);
    state_->pool = std::make_shared<WorkerPool>(threads - 1);
}

void Schedule::add_phase(std::string name, const PhaseOptions& options) {
    state_->expect_idle("add_phase");
    std::vector<std::string>& phases = state_->phases;
    if (std::ranges::count(phases, name) != 0) {
        detail::stop({"Schedule::add_phase: there is a phase \"", name, "\" already.\nGive the new one another name."});
    }
    const std::size_t latest =
        options.before.empty() ? phases.size() : state_->phase_named(options.before, "add_phase");
    const std::size_t place = options.after.empty() ? latest : state_->phase_named(options.after, "add_phase") + 1;
    if (place > latest) {
        detail::stop({"Schedule::add_phase: \"", name, "\" cannot go after \"", options.after, "\" and before \"",
                      options.before, "\", which come in the other order."});
    }
    phases.insert(phases.begin() + static_cast<std::ptrdiff_t>(place), std::move(name));
    state_->plan.reset();
}

void Schedule::add_body(std::string name, detail::SystemBody body, SystemOptions options) {
    state_->expect_idle("add");
    std::vector<Use> uses;
    append_uses(uses, body, 0);
    append_uses(uses, options.run_if.body_, body.parameter_count);
    // What has no parameters can work only through what it captures, which may be anything.
    const bool opaque =
        body.parameter_count == 0 || (options.run_if.body_.call && options.run_if.body_.parameter_count == 0);
    const bool alone = options.alone || opaque || std::ranges::any_of(uses, [](const Use& use) {
                           return use.kind == Use::Kind::world && use.writes;
                       });
    state_->systems.push_back(
        {++state_->last_id, std::move(body), std::move(options.run_if.body_), {name, options.phase}});
    state_->infos.push_back({std::move(name), std::move(options.phase), std::move(options.after),
                             std::move(options.before), std::move(uses), alone});
    state_->plan.reset();
}

bool Schedule::remove(std::string_view name) {
    state_->expect_idle("remove");
    for (const ScheduledSystem& system : state_->systems) {
        if (system.timing.name != name) continue;
        for (PerWorldState& remembered : state_->per_world) forget_system(remembered, system.id);
    }
    std::erase_if(state_->infos, [name](const detail::SystemInfo& info) { return info.name == name; });
    state_->plan.reset();
    return std::erase_if(state_->systems,
                         [name](const ScheduledSystem& system) { return system.timing.name == name; }) != 0;
}

Result<void> Schedule::check() const {
    const Result<std::vector<detail::Batch>> planned = plan_systems(state_->phases, state_->infos);
    if (!planned) return planned.error();
    return {};
}

void Schedule::run(World& world) {
    state_->run(world, 0, state_->phases.size());
}

void Schedule::run(World& world, std::string_view phase) {
    const std::size_t index = state_->phase_named(phase, "run");
    state_->run(world, index, index + 1);
}

std::vector<SystemTiming> Schedule::timings() const {
    std::vector<SystemTiming> found;
    const Result<std::vector<detail::Batch>> planned =
        state_->plan ? *state_->plan : plan_systems(state_->phases, state_->infos);
    if (!planned) return found;
    for (const detail::Batch& batch : *planned) {
        for (const std::size_t index : batch.systems) found.push_back(state_->systems[index].timing);
    }
    return found;
}

void detail::stop_system_lacks_resource(std::string_view system, const TypeInfo& type) noexcept {
    stop({"system \"", system, "\" takes Resource<", type.name,
          ">, but the world has none.\nCall set_resource first, or give the system a condition that looks for it."});
}

}  // namespace kitloft
