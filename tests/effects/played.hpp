#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <kitloft/assets.hpp>
#include <kitloft/draw.hpp>
#include <kitloft/ecs/world.hpp>
#include <kitloft/effects.hpp>
#include <kitloft/save.hpp>
#include <kitloft/scene.hpp>

#include "draw/recording.hpp"

namespace effects_test {

using namespace kitloft;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

inline constexpr float tick = 1.F / 64;
inline constexpr Color red{255, 0, 0};
inline constexpr Color green{0, 255, 0};

/// What was drawn, in pixels.
struct Quad {
    glm::vec2 center;
    glm::vec2 across;  ///< Its top edge.
    Color color;
    Rect source;

    friend bool operator==(const Quad&, const Quad&) = default;
};

/// A world with effects, in a loop of one's own.
struct Game {
    Game() {
        assets.mount(std::shared_ptr<Source>{files});
        describe_effects(schema);
        add_particle_loader(assets);
        add_scene_loader(assets, schema);
        assets.add_loader<Image>([](LoadContext&) -> Result<Image> { return Image::filled(32, 8); });
    }

    void write_effect(const std::string& keys, std::string_view path = "a.particles.json") const {
        files->write(path, R"({"kitloft_particles": 1, )" + keys + "}");
    }

    Handle<ParticleEffect> effect(const std::string& keys) {
        const std::string path = std::to_string(++effects_made) + ".particles.json";
        write_effect(keys, path);
        return assets.load_now<ParticleEffect>(path);
    }

    template <class Systems>
    void step(int count, Systems systems) {
        for (int done = 0; done < count; ++done) {
            begin_step(world);
            systems();
            step_effects(world, schema, tick, log);
            end_step(world, tick);
        }
    }
    void step(int count = 1) {
        step(count, [] {});
    }

    const DrawList& paint(float fraction = 1) {
        list.reset();
        painter.paint(world, list, canvas, fraction);
        return list;
    }

    /// In the order in which they are drawn.
    std::vector<Quad> quads(float fraction = 1) {
        const detail::Recording& recording = detail::DrawAccess::recording(paint(fraction));
        std::vector<Quad> found;
        for (const detail::DrawCommand& command : recording.commands) {
            const auto* run = std::get_if<detail::QuadsCommand>(&command);
            if (const auto* like = std::get_if<detail::LikeQuadsCommand>(&command)) run = &like->quads;
            if (run == nullptr) continue;
            for (const detail::Primitive& quad : recording.primitives.all().subspan(run->first, run->count)) {
                found.push_back({(quad.corners[0] + quad.corners[2]) / 2.F, quad.corners[1] - quad.corners[0],
                                 quad.tint(), quad.source});
            }
        }
        return found;
    }

    [[nodiscard]] std::string saved() const { return *encode_world(world, schema); }

    void load(const std::string& save) {
        const Result<void> loaded = decode_world(world, schema, assets, save);
        ASSERT_TRUE(loaded) << loaded.error().message;
        assets.wait();
    }

    std::vector<std::string> logged;
    Log log{.sink = [this](LogLevel, std::string_view message) { logged.emplace_back(message); }};
    std::shared_ptr<MemorySource> files = std::make_shared<MemorySource>();
    Assets assets{{.workers = 0, .log = log}};
    Schema schema;
    World world;
    Canvas canvas{.pixels = {400, 400}};
    DrawList list;
    Painter painter;
    int effects_made = 0;
};

struct Played : testing::Test, Game {};

}  // namespace effects_test
