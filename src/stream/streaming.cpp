#include <memory>
#include <utility>

#include <kitloft/core/detail/stop.hpp>
#include <kitloft/stream/streaming.hpp>

#include "ecs/world_access.hpp"
#include "stream/streamer.hpp"

namespace kitloft {

void stream_world(World& world, Assets& assets, const Schema& schema, std::string_view path, StreamOptions options,
                  std::source_location where) {
    detail::expect_no_loop(world, "stream_world");
    const bool is_described = schema.find_component(type_id<Streamed>()) != nullptr &&
                              !detail::SchemaAccess::state(schema)->skipped.contains(type_id<Streamed>());
    if (!is_described || schema.find_component(type_id<Level>()) == nullptr) {
        detail::stop(
            {"stream_world: the schema lacks the components of streaming.\n"
             "Start it as Schema{}, and call describe_streaming(schema) before you use it."});
    }
    auto streamer = std::make_unique<detail::Streamer>(assets, schema, path, std::move(options), where);
    detail::Streamer* before = detail::Streamer::of(world);
    if (before == nullptr) {
        world.on_restore([](World& restored) {
            if (detail::Streamer* current = detail::Streamer::of(restored)) current->follow_restore(restored);
        });
    }
    streamer->take_over(world, before);
    world.set_resource(detail::StreamerResource{std::move(streamer)});
}

void update_streaming(World& world) {
    detail::expect_no_loop(world, "update_streaming");
    if (detail::Streamer* streamer = detail::Streamer::of(world))
        streamer->update(world, detail::Streamer::Pace::spread);
}

void wait_for_regions(World& world) {
    detail::expect_no_loop(world, "wait_for_regions");
    detail::Streamer* streamer = detail::Streamer::of(world);
    while (streamer != nullptr && !streamer->update(world, detail::Streamer::Pace::at_once)) streamer->assets().wait();
}

}  // namespace kitloft
