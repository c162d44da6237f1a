#include "stream/phases/waking.hpp"

#include <utility>

#include "assets/paths.hpp"
#include "stream/phases/holder.hpp"

namespace kitloft::detail {
namespace {

/// How many entities can be given an id, or enabled, for the cost of spawning one.
constexpr std::size_t light_work_per_unit = 8;

}  // namespace

Result<std::unique_ptr<Waking>> Waking::start(const RegionPlace& place, const RegionFiles& files,
                                              StreamContext& context) {
    Result<std::unique_ptr<ModelMaker>> maker =
        place.is_scene ? scene_model_maker(place, files, context) : map_model_maker(place, files, context);
    if (!maker) return maker.error();
    std::unique_ptr<Waking> waking{new Waking{place, context}};
    waking->maker_ = std::move(*maker);
    return waking;
}

Result<bool> Waking::read_files(Allowance& allowance) {
    if (!maker_) return true;
    Result<bool> finished = maker_->go_on(model_, allowance);
    if (finished && *finished) maker_.reset();
    return finished;
}

Result<bool> Waking::read_records(const RegionMemory& memory, Allowance& allowance) {
    if (!reader_) reader_ = std::make_unique<RecordReader>(memory.records, place_.position, model_, context_);
    Result<bool> finished = reader_->go_on(allowance);
    if (finished) return finished;
    Error error = finished.error();
    error.message.insert(0, "cannot read what this region remembers: ");
    error.file.clear();
    error.line = 0;
    return with_place(place_.name, std::move(error));
}

bool Waking::spawn(World& world, Entity holder, Allowance& allowance) {
    if (!spawner_ && allowance.any()) {
        set_place(world.get<RegionMemory>(holder), place_);
        spawner_ = std::make_unique<RegionSpawner>(world, holder, model_, context_);
        allowance.spend(model_.entities.size() / light_work_per_unit);
    }
    return spawner_ && spawner_->go_on(world, allowance);
}

void Waking::wake(World& world, double level_seconds, Allowance& allowance) {
    spawner_->wake(world, level_seconds);
    allowance.spend(model_.entities.size() / light_work_per_unit);
}

}  // namespace kitloft::detail
