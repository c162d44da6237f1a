#include <chrono>
#include <utility>
#include <vector>

#include <kitloft/ecs/world.hpp>
#include <kitloft/scene/painter.hpp>

#include "scene/cameras.hpp"
#include "scene/models/model_drawer.hpp"
#include "scene/painting/name_checker.hpp"
#include "scene/painting/shot_painter.hpp"

namespace kitloft {

void detail::DrawOrder::on_added(World& world, Entity /*entity*/, DrawOrder& order) {
    auto* counter = world.find_resource<DrawCounter>();
    order.number = ++(counter != nullptr ? *counter : world.set_resource(DrawCounter{})).last;
}

struct Painter::State {
    explicit State(Log log) : names(std::move(log)) {}

    detail::NameChecker names;
    PaintStats stats;
    std::vector<detail::CameraShot> shots;
    detail::DrawGroups groups;
    detail::ModelDrawer model_drawer;
    detail::ShotPainter shot_painter;
};

Painter::Painter(Log log) : state_(std::make_unique<State>(std::move(log))) {}
Painter::Painter(Painter&& other) noexcept = default;
Painter& Painter::operator=(Painter&& other) noexcept = default;
Painter::~Painter() = default;

void Painter::paint(World& world, DrawList& list, const Canvas& canvas, float fraction) {
    const auto start = std::chrono::steady_clock::now();
    state_->names.check(world);
    detail::place_for_painting(world);
    detail::Scenery& scenery = detail::Scenery::of(world);
    scenery.settle();
    state_->stats = {.scenery = scenery.sleepers()};
    detail::collect_shots(world, canvas, fraction, state_->shots);

    const World::Loop frozen{world};
    const detail::StorageView storage{world};
    state_->groups.begin(world, storage);
    const detail::PaintJob job{world, storage, scenery, state_->groups, list, fraction, state_->stats};
    const View callers = list.view();
    state_->model_drawer.draw(job, canvas);
    state_->shot_painter.paint(job, state_->shots);
    list.set_view(callers);
    state_->stats.paint_time = std::chrono::steady_clock::now() - start;
}

PaintStats Painter::stats() const noexcept {
    return state_->stats;
}

}  // namespace kitloft
