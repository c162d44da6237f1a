#include <cmath>
#include <memory>

#include <kitloft/scene/transform.hpp>
#include <kitloft/scene/transform3d.hpp>
#include <kitloft/stream/components.hpp>

#include "save/scenes/plan.hpp"
#include "stream/model/model_maker.hpp"

namespace kitloft::detail {
namespace {

void move_out_of(const Transform& parent, Transform& child) noexcept {
    const glm::vec2 scaled = parent.scale * child.position;
    const glm::vec2 axis{std::cos(parent.rotation), std::sin(parent.rotation)};
    child.position = parent.position + axis * scaled.x + glm::vec2{-axis.y, axis.x} * scaled.y;
    child.rotation += parent.rotation;
    child.scale *= parent.scale;
}

void move_out_of(const Transform3d& parent, Transform3d& child) noexcept {
    child.position = parent.position + parent.rotation * (parent.scale * child.position);
    child.rotation = parent.rotation * child.rotation;
    child.scale *= parent.scale;
}

/// The root's children get no parent, so that each can belong to a region of its own.
class SceneModelMaker final : public ModelMaker {
public:
    SceneModelMaker(RegionPlace place, const Handle<Scene>& scene, StreamContext& context)
        : place_(std::move(place)), plan_(ScenePlan::of(scene)), context_(context) {}

    Result<bool> go_on(RegionModel& model, Allowance& allowance) override {
        if (next_ == 0) model.reserve(plan_->parts.size());
        for (; next_ < plan_->parts.size() && allowance.any(); ++next_) {
            if (!plan_->parts[next_].removed) add_part(model);
            allowance.spend(work_to_read);
        }
        return next_ == plan_->parts.size();
    }

private:
    [[nodiscard]] EntityKey key_of_index(std::size_t index) const {
        if (index >= plan_->parts.size() || plan_->parts[index].removed) return 0;
        return key_in_region(place_.id, index == 0 ? region_root_id : plan_->parts[index].key);
    }

    void copy(const PartComponent& from, ValueRef into, RegionModel& model) const {
        into.assign(from.planned->value.view());
        if (!from.planned->has_references) return;
        remap_entities(into, [&](Entity part) {
            return model.refer({key_of_index(std::size_t{from.first_part} + part.index() - 1)});
        });
    }

    void add_part(RegionModel& model) {
        const Part& part = plan_->parts[next_];
        ModelEntity& entity = model.add(key_of_index(next_));
        entity.parent = part.parent != 0 ? key_of_index(part.parent) : 0;
        entity.enabled = part.enabled && (part.parent != 0 || plan_->parts.front().enabled);
        entity.components.reserve(part.components.size() + 1);
        for (const PartComponent& component : part.components) {
            if (component.description->type() == type_id<KeepsId>()) entity.keeps_id = true;
            if (const TrackedType* type = context_.types.find(component.description->type()))
                copy(component, entity.add(*type).value(), model);
        }
        for (const auto& [data, target] : part.relations) {
            const Description* description = context_.types.find_relation(data.description->type());
            if (description == nullptr || key_of_index(target) == 0) continue;
            entity.relations.push_back({description, key_of_index(target), description->make()});
            copy(data, entity.relations.back().value.edit(), model);
        }
        entity.add_required();
        context_.is_3d ? put_in_place(entity, model, root_3d_) : put_in_place(entity, model, root_2d_);
        model.finish(entity, context_.types, place_.bounds, context_.is_3d);
    }

    /// Moves a transform that is in the scene's coordinates into the world's.
    template <class Local>
    void put_in_place(const ModelEntity& entity, RegionModel& model, Local& root) const {
        auto* local = entity.find<Local>();
        const ModelEntity* parent = model.find(entity.parent);
        if (local == nullptr || (parent != nullptr && parent->find<Local>() != nullptr)) return;
        if (next_ == 0) {
            root = *local;
        } else if (parent == nullptr && root != Local{}) {
            move_out_of(root, *local);
        }
        local->position += decltype(local->position){place_.position};
    }

    RegionPlace place_;
    std::shared_ptr<const ScenePlan> plan_;
    StreamContext& context_;
    std::size_t next_ = 0;
    Transform root_2d_;
    Transform3d root_3d_;
};

}  // namespace

std::unique_ptr<ModelMaker> scene_model_maker(const RegionPlace& place, const RegionFiles& files,
                                              StreamContext& context) {
    return std::make_unique<SceneModelMaker>(place, files.main().as<Scene>(), context);
}

}  // namespace kitloft::detail
