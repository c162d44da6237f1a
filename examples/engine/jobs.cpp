// Systems and loads on an engine's job system, seen by its profiler. Prints:
//   decode title.txt
//   finish title.txt
//   system show title
//   The Long Road

#include <cstdio>
#include <memory>
#include <string>

#include <kitloft/assets.hpp>
#include <kitloft/ecs.hpp>

// Stands in for your engine's job system.
using EngineJobs = kitloft::WorkerPool;

void* enqueue(void (*job)(void*), void* data, void* context) {
    static_cast<EngineJobs*>(context)->submit([job, data] { job(data); });
    return nullptr;  // No handle, so no `finish` is needed.
}

void begin_zone(const kitloft::ProfilerZone& zone, void* /*context*/) {
    using Kind = kitloft::ProfilerZone::Kind;
    const char* step = zone.kind == Kind::first_step ? "decode" : "finish";
    std::printf("%s %s\n", zone.kind == Kind::system ? "system" : step, zone.name);
}

int main() {
    EngineJobs engine;
    const kitloft::JobCallbacks jobs{.enqueue = enqueue, .context = &engine, .workers = engine.workers()};
    const kitloft::ProfilerCallbacks profiler{.begin = begin_zone};
    kitloft::Assets assets({.jobs = jobs, .profiler = profiler});
    kitloft::Schedule schedule({.jobs = jobs, .profiler = profiler});

    const auto files = std::make_shared<kitloft::MemorySource>();
    files->write("title.txt", "The Long Road");
    assets.mount(files);
    assets.add_loader<std::string>(
        [](kitloft::LoadContext& in) -> kitloft::Result<std::string> { return std::string{in.text()}; });
    const kitloft::Handle<std::string> title = assets.load<std::string>("title.txt");
    assets.wait();

    kitloft::World world;
    schedule.add("show title", [&] { std::puts(title->c_str()); });
    schedule.run(world);
}
