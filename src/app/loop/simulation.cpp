#include "app/loop/simulation.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <kitloft/ecs/world.hpp>
#include <kitloft/scene/transform.hpp>
#include <kitloft/scene/transform3d.hpp>

#include "app/audio/audio_access.hpp"
#include "app/input/input_state.hpp"
#include "app/input/press_filter.hpp"
#include "app/loop/camera_listener.hpp"
#include "app/screens/screen_stack.hpp"
#include "app/window/window_state.hpp"
#include "ecs/disabled.hpp"
#include "ecs/world_access.hpp"
#include "scene/cameras.hpp"

namespace kitloft::detail {
namespace {

/// A sum, so that the order of entities does not count.
template <class TransformType>
std::uint64_t digest_transforms(const World& world) {
    std::uint64_t sum = 0;
    world.query<const TransformType>().include_disabled().each([&sum](Entity entity, const TransformType& transform) {
        Digest digest;
        digest.add(entity, transform.position, transform.rotation, transform.scale);
        sum += digest.value();
    });
    return sum;
}

/// Adds nothing if there are none, so that recordings from before relations still match.
void digest_relations(const World& world, Digest& into) {
    const std::vector<const ComponentType*> types = relation_types_in_use(world);
    if (types.empty()) return;
    // A sum with no names, since the order of types depends on the world's past, and their names on the compiler.
    std::uint64_t sum = 0;
    for (const ComponentType* type : types) {
        Digest digest;
        for_each_relation(world, TypeId{*type->info},
                          [&digest](Entity from, Entity to, const void*) { digest.add(from, to); });
        sum += digest.value();
    }
    into.add(std::string_view{"relations"}, sum);
}

/// Likewise adds nothing if all are enabled.
void digest_disabled(const World& world, Digest& into) {
    bool any = false;
    std::uint64_t sum = 0;
    for_each_with(world, type_id<Disabled>(), [&](std::span<const std::uint32_t> slots, std::span<const ValueArray>) {
        for (const std::uint32_t slot : slots) {
            Digest digest;
            digest.add(id_in_slot(world, slot));
            sum += digest.value();
            any = true;
        }
    });
    if (any) into.add(std::string_view{"disabled"}, sum);
}

std::uint32_t fold_to_32_bits(const Digest& digest) {
    return static_cast<std::uint32_t>(digest.value() ^ digest.value() >> 32U);
}

}  // namespace

void Simulation::update_assets() {
    assets_.update();
    if (options_.repeatable) assets_.wait();
}

bool Simulation::change_screens() {
    screens_.advance(static_cast<float>(1.0 / options_.steps_per_second));
    return !status_.failed();
}

void Simulation::take_live_input() {
    InputState& input = InputState::of(input_);
    WindowBackend& window = WindowState::of(window_).backend();
    if (const std::optional<std::string> copied = std::exchange(input.copied, {})) window.set_clipboard(*copied);
    if (std::exchange(input.wants_paste, false)) input.paste(window.clipboard());
    input.next_step();
    const Affine to_pixels = canvas_of(window_, options_).view().transform;
    input.mouse.window = input.simulated_mouse ? to_pixels * *input.simulated_mouse : input.mouse_pixels;
    input.mouse.logical = input.simulated_mouse.value_or(to_pixels.inverse() * input.mouse.window);
}

Screen* Simulation::step() {
    find_pointers_in_world();
    move_listener();
    press_filter_.begin_step();
    screens_.step_menus();
    press_filter_.hide();
    step_hooks_.each([](const auto& hook) { hook(); });
    Screen* const stepped = screens_.step();
    move_listener();
    if (options_.repeatable) assets_.wait();
    status_.count_step();
    return stepped;
}

void Simulation::move_listener() {
    AudioAccess::set_default_listener(audio_, camera_listener(screens_.screens(), canvas_of(window_, options_)));
}

void Simulation::find_pointers_in_world() {
    InputState& input = InputState::of(input_);
    input.mouse.world = input.mouse.logical;
    for (Touch& touch : input.touches) touch.world = touch.logical;
    if (const Screen* screen = screens_.top()) {
        // The camera as the last step left it, not as the last frame drew it, so that frame times cannot change a step.
        const Canvas canvas = canvas_of(window_, options_);
        const Affine from_pixels = aiming_view(screen->world(), canvas).transform.inverse();
        input.mouse.world = from_pixels * input.mouse.window;
        for (Touch& touch : input.touches) touch.world = from_pixels * (canvas.view().transform * touch.logical);
    }
}

StepDigest Simulation::digest() const {
    Digest world;
    Digest game;
    world.add(status_.ended(), screens_.size(), screens_.changing());
    if (const Screen* screen = screens_.top()) {
        world.add(screen->time().steps, screen->world().size(), digest_transforms<Transform>(screen->world()),
                  digest_transforms<Transform3d>(screen->world()));
        digest_relations(screen->world(), world);
        digest_disabled(screen->world(), world);
    }
    screens_.add_to_digest(game);
    digest_hooks_.each([&game](const auto& hook) { hook(game); });
    return {fold_to_32_bits(world), fold_to_32_bits(game)};
}

}  // namespace kitloft::detail
