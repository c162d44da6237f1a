#include <gtest/gtest.h>

#include "components.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace {

using namespace ecs_test;

struct Secret {
    int value;
};

using Play = void(kitloft::World&);

/// The plugin stays loaded, as it must while a world holds its types.
Play* open_plugin() {
#ifdef _WIN32
    return reinterpret_cast<Play*>(
        reinterpret_cast<void (*)()>(GetProcAddress(LoadLibraryA(PLUGIN_PATH), "play_in_plugin")));
#else
    void* library = dlopen(PLUGIN_PATH, RTLD_NOW | RTLD_LOCAL);
    return library ? reinterpret_cast<Play*>(dlsym(library, "play_in_plugin")) : nullptr;
#endif
}

TEST(Plugin, SharesNamedTypesWithTheProgramButNotAnonymousOnes) {
    Play* const play = open_plugin();
    ASSERT_NE(play, nullptr);
    kitloft::World world;
    world.set_resource(Health{40});
    const kitloft::Entity entity = world.spawn(Health{1}, Stunned{}, Secret{1});
    play(world);
    EXPECT_EQ(world.get<Health>(entity).points, 2);
    EXPECT_EQ(world.get<Name>(entity).text, "from the plugin");
    EXPECT_FALSE(world.has<Stunned>(entity));
    EXPECT_EQ(world.query<Health>().count(), 2U);
    EXPECT_EQ(world.get<Secret>(entity).value, 1);
    EXPECT_EQ(world.component_types(entity).size(), 4U);
}

}  // namespace
