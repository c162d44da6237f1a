#include "stream/phases/waking.hpp"

#include <utility>

#include "assets/paths.hpp"
#include "stream/phases/holder.hpp"

namespace kitloft::detail {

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

bool Waking::spawn(World& world, Entity holder, double level_seconds, Allowance& allowance) {
    if (!spawner_ && allowance.spend_on_pass(model_.entities.size())) {
        set_place(world.get<RegionMemory>(holder), place_);
        spawner_ = std::make_unique<RegionSpawner>(world, holder, model_, context_);
    }
    if (!spawner_ || !spawner_->go_on(world, allowance) ||
        !allowance.spend_on_pass(model_.entities.size(), work_to_enable))
        return false;
    spawner_->wake(world, level_seconds);
    return true;
}

}  // namespace kitloft::detail
