#include "stream/phases/recorder.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_set>
#include <utility>

#include <kitloft/stream/components.hpp>

#include "stream/memory/entity_writer.hpp"
#include "stream/memory/record_format.hpp"
#include "stream/phases/references.hpp"

namespace kitloft::detail {

RegionRecorder::RegionRecorder(World& world, Entity holder) : holder_(holder) {
    std::vector<Entity> remembered;
    append_descendants(world, holder, remembered, [&](Entity entity) { return !world.has<Transient>(entity); });
    members_.reserve(remembered.size());
    for (const Entity entity : remembered) {
        // The game has made it last, and its file will use the key again.
        if (const StreamOrigin* origin = origin_of(world, entity); origin != nullptr && origin->comes_back)
            world.remove<StreamOrigin>(entity);
        members_.push_back({key_of(world, entity), entity});
    }
}

bool RegionRecorder::go_on(World& world, StreamContext& context, Allowance& allowance) {
    std::vector<Entity> outsiders;
    {
        EntityWriter writer{world, holder_, context};
        for (; next_ < members_.size() && allowance.any(); ++next_, allowance.spend(work_to_record)) {
            auto& [key, entity] = members_[next_];
            if (root_of(world, entity) != holder_) {
                // The game has despawned it or taken it out, so the record has nothing of it.
                key = 0;
            } else if (writer.write(entity, lines_)) {
                present_keys_.push_back(key);
            }
        }
        outsiders = writer.outsiders();
    }
    for (const Entity outsider : outsiders) keep_id(world, outsider);
    return next_ == members_.size();
}

void RegionRecorder::append_gone_keys(const RegionMemory& memory) {
    std::ranges::sort(present_keys_);
    std::vector<EntityKey> gone;
    std::ranges::set_difference(memory.file_keys, present_keys_, std::back_inserter(gone));
    if (gone.empty()) return;
    lines_ += R"({"gone":[)";
    for (const EntityKey key : gone) {
        append_key(key, lines_);
        lines_ += ',';
    }
    lines_.back() = ']';
    lines_ += "}\n";
}

/// One that was taken out of an earlier record may have come back since.
void RegionRecorder::drop_earlier_placeholders(RegionMemory& memory) const {
    if (memory.placeholders.empty()) return;
    std::unordered_set<EntityKey> keys;
    for (const Placeholder& member : members_) keys.insert(member.key);
    std::erase_if(memory.placeholders, [&](const Placeholder& earlier) { return keys.contains(earlier.key); });
}

void RegionRecorder::finish(World& world, StreamContext& context, RecordStore& store, Keep keep) && {
    keep_referenced_ids(world, holder_, context.types);
    auto* memory = world.find<RegionMemory>(holder_);
    if (memory == nullptr) return;
    drop_earlier_placeholders(*memory);
    for (const auto [key, entity] : members_) {
        if (key == 0) continue;
        if (root_of(world, entity) != holder_) {
            // It left after it was written, and must not come back from the record as well.
            memory->placeholders.push_back({key, Entity{}});
        } else if (keep == Keep::all_ids || world.has<KeepsId>(entity)) {
            memory->placeholders.push_back({key, entity});
        }
    }
    append_gone_keys(*memory);
    if (!lines_.empty()) {
        std::string text = R"({"format":)" + std::to_string(record_format) + R"(,"position":)";
        append_position(memory->position, text);
        store.add(memory->records.emplace_back(std::move(text.append("}\n").append(lines_))));
    }
    memory->phase = RegionPhase::clearing;
    memory->file_keys = std::vector<EntityKey>{};
    memory->levels = std::vector<Entity>{};
    memory->contents = 0;
}

}  // namespace kitloft::detail
