// Compiled alone, as a file of a game that has its own loop, and so includes nothing of `app`.

#include <gtest/gtest.h>

#include <kitloft/ecs.hpp>
#include <kitloft/effects.hpp>
#include <kitloft/save.hpp>

using namespace kitloft;

// It must be global, since in a namespace it would hide one of Kitloft's.
struct App {
    World world;
    Schema schema;
};

TEST(EffectsInOwnLoop, TheGameMayHaveItsOwnApp) {
    App app;
    const Entity spark = app.world.spawn();
    tween(app.world, spark, {.despawn = true});
    step_effects(app.world, app.schema, 1);
    EXPECT_FALSE(app.world.alive(spark));
}
