// Built with hidden visibility and its own copy of the library, and opened by plugin_test.cpp.

#include "components.hpp"

#ifdef _WIN32
#define PLUGIN_EXPORT __declspec(dllexport)
#else
#define PLUGIN_EXPORT __attribute__((visibility("default")))
#endif

namespace {

struct Secret {
    int value;
};

}  // namespace

extern "C" PLUGIN_EXPORT void play_in_plugin(kitloft::World& world) {
    using namespace ecs_test;
    world.each([&world](kitloft::Entity entity, Health& health) {
        ++health.points;
        world.add(entity, Name{"from the plugin"});
        world.add(entity, Secret{2});
        world.remove<Stunned>(entity);
    });
    world.spawn(Health{world.get_resource<Health>().points});
}
