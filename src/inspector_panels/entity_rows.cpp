#include "inspector_panels/entity_rows.hpp"

#include <algorithm>
#include <cstdint>

#include <kitloft/save/name.hpp>
#include <kitloft/scene/animation.hpp>
#include <kitloft/scene/model_instance.hpp>
#include <kitloft/scene/text.hpp>

#include "inspector_panels/sleepers.hpp"

namespace kitloft::detail {
namespace {

constexpr std::size_t entities_listed_each_frame = 8192;
constexpr std::size_t entities_searched_each_frame = 2048;

}  // namespace

void EntityRows::restart() noexcept {
    in_pass_ = false;
    complete_ = false;
}

void EntityRows::search(std::string_view typed) {
    words_ = SearchWords{typed};
    restart();
}

void EntityRows::set_expanded(Entity entity, bool expanded) {
    if (expanded ? expanded_.insert(entity).second : expanded_.erase(entity) != 0) restart();
}

void EntityRows::advance(const World& world, const Schema& schema) {
    if (!in_pass_) begin_pass(world);
    std::size_t allowed = complete_ ? entities_listed_each_frame : SIZE_MAX;
    if (searching()) allowed = entities_searched_each_frame;

    while (!children_left_.empty() || next_ < by_index_.size()) {
        if (children_left_.empty() && !by_index_[next_]) {
            ++next_;
            continue;
        }
        if (allowed-- == 0) return;
        if (!children_left_.empty()) {
            const Row child = children_left_.back();
            children_left_.pop_back();
            visit(world, child);
        } else if (const Entity entity = by_index_[next_++]; is_region_bookkeeping(world, entity)) {
            ++next_left_out_;
        } else if (searching()) {
            if (matches(world, schema, entity)) next_rows_.push_back({entity});
        } else if (!shown_parent(world, entity)) {
            visit(world, {entity});
        }
    }
    rows_.swap(next_rows_);
    left_out_ = next_left_out_;
    in_pass_ = false;
    complete_ = true;
}

void EntityRows::begin_pass(const World& world) {
    // In order of slot, since the order of a loop changes whenever an entity gains or loses a component.
    by_index_.assign(world.size() + 1, Entity{});
    world.query<>().include_disabled().each([&](Entity entity) {
        if (entity.index() >= by_index_.size()) by_index_.resize(std::size_t{entity.index()} + 1);
        by_index_[entity.index()] = entity;
    });
    next_ = 0;
    next_left_out_ = 0;
    next_rows_.clear();
    children_left_.clear();
    type_words_.clear();
    in_pass_ = true;
}

void EntityRows::visit(const World& world, Row row) {
    if (!world.alive(row.entity)) return;
    next_rows_.push_back(row);
    if (expanded_.empty() || !world.first_child(row.entity) || !expanded(row.entity)) return;
    const auto first = static_cast<std::ptrdiff_t>(children_left_.size());
    for (Entity child = world.first_child(row.entity); child; child = world.next_sibling(child)) {
        children_left_.push_back({child, row.depth + 1});
    }
    std::reverse(children_left_.begin() + first, children_left_.end());
}

bool EntityRows::matches(const World& world, const Schema& schema, Entity entity) {
    if (!world.alive(entity)) return false;
    entity_words_ = to_string(entity);
    const auto add = [&](std::string_view words) { entity_words_.append(1, ' ').append(words); };
    for (const TypeId type : world.component_types(entity)) {
        const auto [known, is_new] = type_words_.try_emplace(type);
        if (is_new && !is_internal_component(schema, type)) known->second = component_text(schema, type);
        add(known->second);
    }
    if (const auto* name = world.find<EntityName>(entity)) add(name->text);
    if (const auto* text = world.find<Text>(entity)) add(text->text);
    if (const auto* sprite = world.find<Sprite>(entity)) add(sprite->image.path());
    if (const auto* animation = world.find<Animation>(entity)) add(animation->sheet.path());
    if (const auto* instance = world.find<ModelInstance>(entity)) add(instance->model.path());
    if (is_asleep(world, entity)) add("asleep");
    return words_.all_in(entity_words_);
}

}  // namespace kitloft::detail
