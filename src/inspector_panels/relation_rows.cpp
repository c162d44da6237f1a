#include "inspector_panels/relation_rows.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "inspector_panels/field_editor.hpp"
#include "inspector_panels/widgets.hpp"
#include "inspector_panels/words.hpp"

namespace kitloft::detail {
namespace {

/// One type of relation, seen from one of its ends.
struct RelationList {
    Inspection& inspection;
    Entity entity;
    TypeId type;
    const Description* described;
    bool outgoing;

    void draw(std::string& problem) const {
        constexpr int first_shown = 20;
        const World& world = *inspection.target.world;
        const ImGuiID key = ImGui::GetID("shown");
        const auto most = static_cast<std::size_t>(ImGui::GetStateStorage()->GetInt(key, first_shown));
        // Only as many as are shown, and one to tell that there are more, since an entity may have a million.
        std::vector<Entity> others;
        for (const Entity other : outgoing ? world.targets(entity, type) : world.sources(entity, type)) {
            others.push_back(other);
            if (others.size() > most) break;
        }
        if (others.empty()) return;

        const std::string name = described != nullptr ? std::string{described->name()} : type_text(type);
        const std::string title = name + (outgoing ? ": targets" : ": sources");
        if (!show_header(title)) return;
        for (std::size_t index = 0; index < std::min(others.size(), most); ++index) {
            ImGui::PushID(static_cast<int>(others[index].index()));
            draw_row(others[index], problem);
            ImGui::PopID();
        }
        if (others.size() > most && ImGui::Button("Show more"))
            ImGui::GetStateStorage()->SetInt(key, static_cast<int>(2 * most));
    }

    void draw_row(Entity other, std::string& problem) const {
        World& world = *inspection.target.world;
        const Entity from = outgoing ? entity : other;
        const Entity to = outgoing ? other : entity;
        ImGui::BeginDisabled(inspection.read_only());
        const bool unrelate = ImGui::SmallButton("Unrelate");
        ImGui::EndDisabled();
        ImGui::SameLine();
        const std::string text = to_string(other) + " " + entity_text(world, inspection.schema, other);
        if (show_selectable(text)) inspection.select(other);
        show_tooltip("Click to select it.");

        const ValueView data = described != nullptr ? described->find(world, from, to) : ValueView{};
        const bool has_fields = data && (data.kind() != ValueKind::record || data.size() != 0);
        if (has_fields && edit_fields(inspection, data, entity, problem)) inspection.changed("a field was edited");
        if (unrelate && world.unrelate(from, to, type)) inspection.changed("a relation was removed");
    }
};

}  // namespace

void draw_relations(Inspection& inspection, Entity entity, std::string& problem) {
    ImGui::PushID("relations");
    for (const TypeId type : inspection.target.world->relation_types(entity)) {
        const Description* described = inspection.schema.find_relation(type);
        if (described != nullptr ? described->internal() : type.name().starts_with("kitloft::detail::")) continue;
        ImGui::PushID(static_cast<int>(type.hash() >> 33U));
        for (const bool outgoing : {true, false}) {
            ImGui::PushID(outgoing ? "targets" : "sources");
            RelationList{inspection, entity, type, described, outgoing}.draw(problem);
            ImGui::PopID();
        }
        ImGui::PopID();
    }
    ImGui::PopID();
}

}  // namespace kitloft::detail
