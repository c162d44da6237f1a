// The program that the printers are tried on.

#include <cstdio>
#include <memory>

#include <kitloft/assets.hpp>
#include <kitloft/ecs.hpp>

using namespace kitloft;

struct Sign {
    std::size_t letters = 0;
};

struct NeverDefined;

struct Signpost {
    Entity owner;
    Handle<Sign> sign;
};

KITLOFT_NOINLINE void stop_here(const void* /*garbled*/) {
    std::puts("stopped");
}

int main() {
    World world;
    world.despawn(world.spawn());
    [[maybe_unused]] const Entity second = world.spawn();
    [[maybe_unused]] const Entity nobody;

    Assets assets{{.workers = 0, .log = {.level = LogLevel::off}}};
    const auto files = std::make_shared<MemorySource>();
    files->write("signs/caf\xc3\xa9.txt", "Open");
    if (!assets.mount(files)) return 1;
    assets.add_loader<Sign>([](LoadContext& in) -> Result<Sign> { return Sign{in.text().size()}; });

    const Handle<Sign> ready = assets.load_now<Sign>("signs/caf\xc3\xa9.txt");
    const Handle<Sign> failed = assets.load_now<Sign>("missing.txt");
    const Handle<Sign> loading = assets.load<Sign>("later.txt");
    const Handle<NeverDefined> empty;
    const AnyHandle any = assets.find(ready.id());
    [[maybe_unused]] const Handle<Sign>& reference = failed;
    const Signpost post{second, ready};
    const std::size_t garbled = 16;
    stop_here(&garbled);
}
