// Compiled alone, as a file of a game that has its own loop, and so includes nothing of `app`.

#include <gtest/gtest.h>

#include <kitloft/save.hpp>

using namespace kitloft;

// It must be global, since in a namespace it would hide one of Kitloft's.
struct App {
    World world;
    Schema schema;
};

TEST(OwnNames, AGameWithItsOwnLoopMayHaveItsOwnApp) {
    App app;
    app.world.spawn(EntityName{"hero"});
    EXPECT_TRUE(encode_world(app.world, app.schema));
}
