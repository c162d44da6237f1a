#include "inspector_panels/component_panel.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <kitloft/reflect/copies.hpp>
#include <kitloft/stream/regions.hpp>

#include "inspector_panels/field_editor.hpp"
#include "inspector_panels/relation_rows.hpp"
#include "inspector_panels/sleepers.hpp"
#include "inspector_panels/widgets.hpp"
#include "inspector_panels/words.hpp"

namespace kitloft::detail {

void ComponentPanel::draw(Inspection& inspection) {
    if (std::exchange(shown_, inspection.selected) != inspection.selected) edit_error_.clear();
    const World& world = *inspection.target.world;
    if (inspection.read_only()) show_wrapped(inspection.target.read_only_reason, TextColor::notice);
    if (world.alive(shown_)) draw_heading(inspection);
    if (ImGui::BeginChild("values", {0, edit_error_.empty() ? 0 : -ems(3)})) {
        world.alive(shown_) ? draw_components(inspection) : draw_resources(inspection);
    }
    ImGui::EndChild();
    if (!edit_error_.empty()) show_wrapped(edit_error_, TextColor::bad);
}

void ComponentPanel::draw_heading(Inspection& inspection) {
    World& world = *inspection.target.world;
    show_text(to_string(shown_), TextColor::dim);
    ImGui::SameLine();
    show_text(entity_text(world, inspection.schema, shown_), TextColor::notice);
    if (is_region_bookkeeping(world, shown_))
        return show_wrapped("It holds what that region remembers, and is not to be edited.", TextColor::dim);
    const bool asleep = is_asleep(world, shown_);
    if (asleep) {
        show_wrapped("It has its components, and is enabled, when its region is awake.", TextColor::dim);
    } else if (const std::string region = region_of(world, shown_); !region.empty()) {
        show_wrapped("In region " + region, TextColor::dim);
    }
    if (!asleep && world.enabled_self(shown_) && !world.enabled(shown_))
        show_wrapped("An ancestor is disabled.", TextColor::dim);

    // All that can be done to one that sleeps is to despawn it.
    ImGui::BeginDisabled(inspection.read_only() || asleep);
    if (ImGui::Button("Add component")) {
        search_text_.clear();
        ImGui::OpenPopup("additions");
    }
    ImGui::SameLine();
    if (ImGui::Button("Clone")) clone(inspection);
    show_tooltip("Copies it and its children, and selects the copy.");
    ImGui::EndDisabled();
    ImGui::SameLine();
    ImGui::BeginDisabled(inspection.read_only());
    if (ImGui::Button("Despawn") && world.despawn(shown_)) inspection.changed("an entity was despawned");
    show_tooltip("Its children go with it.");
    ImGui::EndDisabled();
    ImGui::SameLine();
    ImGui::BeginDisabled(inspection.read_only() || asleep);
    bool enabled = world.enabled_self(shown_);
    if (ImGui::Checkbox("Enabled", &enabled) && world.set_enabled(shown_, enabled))
        inspection.changed(enabled ? "an entity was enabled" : "an entity was disabled");
    show_tooltip("Loops and drawing skip a disabled entity and its descendants.");
    ImGui::EndDisabled();
    if (ImGui::BeginPopup("additions")) {
        draw_add_menu(inspection);
        ImGui::EndPopup();
    }
}

void ComponentPanel::clone(Inspection& inspection) {
    const Result<Entity> twin = kitloft::clone(*inspection.target.world, inspection.schema, shown_);
    if (!twin) {
        edit_error_ = twin.error().message;
        return;
    }
    inspection.select(*twin);
    inspection.changed("an entity was cloned");
}

void ComponentPanel::draw_add_menu(Inspection& inspection) {
    World& world = *inspection.target.world;
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(ems(16));
    edit_text("##search", search_text_, "Search components");
    const SearchWords words{search_text_};
    std::vector<const Description*> offered;
    for (const Description* described : inspection.schema.components()) {
        if (described->internal() || described->find(world, shown_) || !words.all_in(described->name())) continue;
        offered.push_back(described);
    }
    std::ranges::sort(offered, {}, &Description::name);
    for (const Description* described : offered) {
        ImGui::PushID(described);
        if (show_selectable(described->name()) && described->add(world, shown_))
            inspection.changed("a component was added");
        ImGui::PopID();
    }
    if (offered.empty()) show_text("None is described.", TextColor::dim);
}

void ComponentPanel::draw_components(Inspection& inspection) {
    World& world = *inspection.target.world;
    std::string bookkeeping;
    for (const TypeId type : components_to_show(world, inspection.schema, shown_)) {
        const std::string name = component_text(inspection.schema, type);
        const Description* described = inspection.schema.find_component(type);
        ImGui::PushID(static_cast<int>(type.hash() >> 33U));
        bool kept = true;
        const bool open = show_header(name, inspection.read_only() ? nullptr : &kept);
        if (open && described != nullptr) draw_fields(inspection, *described, shown_);
        if (open && described == nullptr) show_wrapped("Not described: name its fields in a Schema.", TextColor::dim);
        ImGui::PopID();
        if (!kept && world.remove(shown_, type)) inspection.changed("a component was removed");
    }
    draw_relations(inspection, shown_, edit_error_);
    for (const TypeId type : world.component_types(shown_)) {
        if (!is_internal_component(inspection.schema, type)) continue;
        bookkeeping.append(bookkeeping.empty() ? "Bookkeeping: " : ", ")
            .append(component_text(inspection.schema, type));
    }
    if (!bookkeeping.empty()) show_wrapped(bookkeeping, TextColor::dim);
}

void ComponentPanel::draw_resources(Inspection& inspection) {
    show_wrapped(shown_ ? "Entity " + to_string(shown_) + " is gone." : "Select an entity in the tree or the picture.",
                 TextColor::dim);
    for (const Description* described : inspection.schema.resources()) {
        if (described->internal() || !described->find(*inspection.target.world, {})) continue;
        ImGui::PushID(described);
        const std::string name = std::string{described->name()} + " (resource)";
        if (show_header(name)) draw_fields(inspection, *described, {});
        ImGui::PopID();
    }
}

void ComponentPanel::draw_fields(Inspection& inspection, const Description& described, Entity entity) {
    World& world = *inspection.target.world;
    if (!edit_fields(inspection, described.find(world, entity), entity, edit_error_)) return;
    static_cast<void>(described.edit(world, entity));
    inspection.changed("a field was edited");
}

}  // namespace kitloft::detail
