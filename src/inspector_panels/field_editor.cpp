#include "inspector_panels/field_editor.hpp"

#include <algorithm>
#include <array>
#include <cfloat>
#include <charconv>
#include <climits>
#include <cmath>
#include <optional>
#include <utility>

#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/quaternion_geometric.hpp>

#include "inspector_panels/widgets.hpp"
#include "inspector_panels/words.hpp"

namespace kitloft::detail {
namespace {

/// Parses "41v2", or "41" for the entity in that slot.
std::optional<Entity> find_typed_entity(const World& world, const std::string& typed) {
    if (typed.empty()) return Entity{};
    std::uint32_t index = 0;
    const char* const end = typed.data() + typed.size();
    const bool only_index = std::from_chars(typed.data(), end, index).ptr == end;
    const Entity found = world.at_index(index);
    if (!found || (!only_index && to_string(found) != typed)) return std::nullopt;
    return found;
}

/// Fills a table of two columns with a row for each field. Each call says whether it has changed the value.
class FieldRows {
public:
    FieldRows(Inspection& inspection, std::string& problem) : inspection_(inspection), edit_error_(problem) {}

    bool whole(ValueRef value) {
        return value.kind() == ValueKind::record ? parts(value) : row("value", value, nullptr);
    }

private:
    static constexpr int first_shown = 50;

    bool parts(ValueRef value) {
        const bool keyed = value.kind() == ValueKind::set || value.kind() == ValueKind::map;
        const bool is_list = keyed || value.kind() == ValueKind::list;
        const ImGuiID key = ImGui::GetID("shown");
        const auto most =
            static_cast<std::size_t>(is_list ? ImGui::GetStateStorage()->GetInt(key, first_shown) : INT_MAX);
        bool changed = false;
        for (std::size_t index = 0; index < std::min(value.size(), most); ++index) {
            ImGui::PushID(static_cast<int>(index));
            bool erased = false;
            std::string name = is_list ? '[' + std::to_string(index) + ']' : std::string{value.name_at(index)};
            if (name.empty()) name = "value";
            changed |= keyed ? entry(name, value, index, erased)
                             : row(name, value.at(index), value.resizable() ? &erased : nullptr);
            ImGui::PopID();
            if (!erased) continue;
            value.erase(index);
            return true;
        }
        if (value.size() > most) {
            ImGui::TableNextRow();
            ImGui::TableSetColumnIndex(1);
            if (ImGui::Button("Show more")) ImGui::GetStateStorage()->SetInt(key, static_cast<int>(2 * most));
        }
        return changed;
    }

    /// A row for the key and, in a map, one for its value.
    bool entry(const std::string& name, ValueRef container, std::size_t index, bool& erased) {
        bool changed = false;
        const bool unique = container.edit_key(index, [&](ValueRef key) {
            const bool was_in_key = std::exchange(in_key_, true);
            changed = row(name, key, &erased);
            in_key_ = was_in_key;
        });
        if (!unique) return refuse("There is already an item with that key.");
        if (changed || container.kind() == ValueKind::set) return changed;
        ImGui::PushID("value");
        changed = row("  value", container.at(index), nullptr);
        ImGui::PopID();
        return changed;
    }

    static bool unfolds(ValueView value) {
        if (value.kind() == ValueKind::optional) return value.size() != 0 && unfolds(value.at(0));
        return std::ranges::count(std::array{ValueKind::record, ValueKind::list, ValueKind::tuple, ValueKind::set,
                                             ValueKind::map, ValueKind::variant},
                                  value.kind()) != 0;
    }

    bool row(const std::string& name, ValueRef value, bool* erased) {
        ImGui::TableNextRow();
        ImGui::TableNextColumn();
        ImGui::AlignTextToFramePadding();
        const bool has_node = unfolds(value);
        const bool open = has_node && ImGui::TreeNodeEx("node", ImGuiTreeNodeFlags_SpanFullWidth, "%s", name.c_str());
        if (!has_node) show_text(name);

        ImGui::TableNextColumn();
        ImGui::BeginDisabled(inspection_.read_only());
        if (erased != nullptr) {
            *erased = ImGui::Button("Erase");
            ImGui::SameLine();
        }
        const bool changed = cell(value);
        ImGui::EndDisabled();
        if (!open) return changed;

        while (value.kind() == ValueKind::optional && value.size() != 0) value = value.at(0);
        const bool part_changed = parts(value);
        ImGui::TreePop();
        return changed || part_changed;
    }

    bool cell(ValueRef value) {
        ImGui::SetNextItemWidth(-FLT_MIN);
        switch (value.kind()) {
            case ValueKind::boolean:
                return boolean(value);
            case ValueKind::integer:
            case ValueKind::unsigned_integer:
            case ValueKind::number:
                return number(value, "%.7g");
            case ValueKind::text:
                return text(value);
            case ValueKind::enumeration:
                return value.choices().empty() ? number(value, "") : choice(value);
            case ValueKind::color:
                return color(value);
            case ValueKind::entity:
                return entity(value);
            case ValueKind::asset:
                return asset(value);
            case ValueKind::vector:
                return vector(value);
            case ValueKind::list:
                return list(value);
            case ValueKind::optional:
                return optional(value);
            case ValueKind::set:
            case ValueKind::map:
                return keys(value);
            case ValueKind::variant:
                return choice(value);
            case ValueKind::tuple:
            case ValueKind::record:
                break;
        }
        show_text(type_text(value.type()), TextColor::dim);
        return false;
    }

    bool refuse(std::string why) {
        edit_error_ = std::move(why);
        return false;
    }

    static bool boolean(ValueRef value) {
        bool on = value.boolean();
        if (!ImGui::Checkbox("##value", &on)) return false;
        value.set_boolean(on);
        return true;
    }

    bool number(ValueRef value, const char* format) {
        constexpr float whole_speed = 0.2F;
        const auto entered = [&](ImGuiDataType type, void* amount, float speed, const char* digits = nullptr) {
            if (in_key_) return ImGui::InputScalar("##value", type, amount, nullptr, nullptr, digits, typed_whole);
            return ImGui::DragScalar("##value", type, amount, speed, nullptr, nullptr, digits,
                                     ImGuiSliderFlags_NoRoundToFormat);
        };
        bool fits = false;
        if (value.kind() == ValueKind::number) {
            double amount = value.number();
            const double speed = std::isfinite(amount) ? std::clamp(std::abs(amount) / 200, 0.01, 1.0) : 0;
            if (!entered(ImGuiDataType_Double, &amount, static_cast<float>(speed), format)) return false;
            fits = value.set_number(amount);
        } else if (value.type() == type_id<std::uint64_t>()) {
            std::uint64_t amount = value.unsigned_integer();
            if (!entered(ImGuiDataType_U64, &amount, whole_speed)) return false;
            fits = value.set_unsigned_integer(amount);
        } else {
            std::int64_t amount = value.integer();
            if (!entered(ImGuiDataType_S64, &amount, whole_speed)) return false;
            fits = value.set_integer(amount);
        }
        return fits || refuse("That number does not fit the field's type, " + type_text(value.type()) + ".");
    }

    bool vector(ValueRef value) {
        const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
        const auto count = static_cast<float>(value.size());
        const float width = std::floor((ImGui::GetContentRegionAvail().x - gap * (count - 1)) / count);
        bool changed = false;
        for (std::size_t index = 0; index < value.size(); ++index) {
            if (index != 0) ImGui::SameLine(0, gap);
            ImGui::PushID(static_cast<int>(index));
            ImGui::SetNextItemWidth(std::max(width, 1.0F));
            changed |= number(value.at(index), value.size() > 2 ? "%.5g" : "%.7g");
            show_tooltip(value.name_at(index));
            ImGui::PopID();
        }
        // A quaternion that is not normalised would scale as well as rotate.
        if (auto* turn = value.as<glm::quat>(); changed && turn != nullptr) *turn = glm::normalize(*turn);
        return changed;
    }

    bool text(ValueRef value) {
        // Any other type may refuse what is half typed.
        const bool plain = value.as<std::string>() != nullptr && !in_key_;
        std::string typed = value.text();
        if (!edit_text("##value", typed, "", plain ? 0 : ImGuiInputTextFlags_EnterReturnsTrue)) return false;
        const Result<void> taken = value.set_text(typed);
        return taken || refuse(taken.error().message);
    }

    static bool choice(ValueRef value) {
        const bool is_variant = value.kind() == ValueKind::variant;
        const std::int64_t chosen = is_variant ? static_cast<std::int64_t>(value.alternative()) : value.integer();
        const auto present = std::ranges::find(value.choices(), chosen, &EnumChoice::value);
        const std::string name = present != value.choices().end() ? present->name : std::to_string(chosen);
        if (!begin_combo("##value", name)) return false;
        bool changed = false;
        for (const EnumChoice& option : value.choices()) {
            // A later name for the same value is a former one.
            if (&*std::ranges::find(value.choices(), option.value, &EnumChoice::value) != &option) continue;
            ImGui::PushID(&option);
            if (show_selectable(option.name, option.value == chosen)) {
                if (is_variant) value.set_alternative(static_cast<std::size_t>(option.value));
                changed = is_variant || value.set_integer(option.value);
            }
            ImGui::PopID();
        }
        ImGui::EndCombo();
        return changed;
    }

    static bool color(ValueRef value) {
        const Color old = value.color();
        const auto share = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
        std::array parts{share(old.r), share(old.g), share(old.b), share(old.a)};
        if (!ImGui::ColorEdit4("##value", parts.data(),
                               ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_AlphaBar)) {
            return false;
        }
        const auto byte = [&](std::size_t at) {
            return static_cast<std::uint8_t>(std::lround(std::clamp(parts[at], 0.0F, 1.0F) * 255));
        };
        value.set_color({byte(0), byte(1), byte(2), byte(3)});
        return true;
    }

    bool entity(ValueRef value) {
        const World& world = *inspection_.target.world;
        const Entity named = value.entity();
        std::string typed = named ? to_string(named) : "";
        ImGui::SetNextItemWidth(ems(5));
        const bool entered = edit_text("##value", typed, "none", typed_whole);
        if (named) ImGui::SameLine();
        if (world.alive(named)) {
            ImGui::BeginGroup();
            ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ImGui::GetStyle().FramePadding.y);
            if (show_selectable(entity_text(world, inspection_.schema, named))) inspection_.select(named);
            ImGui::EndGroup();
        } else if (named) {
            show_text("despawned", TextColor::notice);
        }
        if (!entered) return false;
        const std::optional<Entity> found = find_typed_entity(world, typed);
        if (!found) return refuse("There is no entity \"" + typed + "\". Type an id from the tree, or nothing.");
        value.set_entity(*found);
        return true;
    }

    bool asset(ValueRef value) {
        std::string path{value.asset().path()};
        const Error* error = value.asset().error();
        ImGui::PushStyleColor(ImGuiCol_Text, to_imgui_color(error != nullptr ? TextColor::bad : TextColor::plain));
        const bool entered = edit_text("##value", path, ("no " + type_text(value.asset_type())).c_str(), typed_whole);
        ImGui::PopStyleColor();
        show_tooltip(error != nullptr ? error->message : "Type a path and press Enter to load it.");
        if (!entered) return false;
        if (path.empty()) return value.set_asset({});
        if (inspection_.target.assets == nullptr) return refuse("The inspector was given no Assets to load it from.");
        value.load_asset(*inspection_.target.assets, path);
        return true;
    }

    static bool list(ValueRef value) {
        const bool grows = value.resizable() && ImGui::Button("Append");
        if (value.resizable()) ImGui::SameLine();
        show_text(count_text(value.size(), "item"), TextColor::dim);
        if (grows) value.resize(value.size() + 1);
        return grows;
    }

    bool keys(ValueRef value) {
        const bool grows = ImGui::Button("Insert");
        ImGui::SameLine();
        show_text(count_text(value.size(), "item"), TextColor::dim);
        return grows &&
               (value.insert() || refuse("A new item has the default key, which is taken. Change that first."));
    }

    bool optional(ValueRef value) {
        bool present = value.size() != 0;
        const bool switched = ImGui::Checkbox("##present", &present);
        if (switched) value.resize(present ? 1 : 0);
        ImGui::SameLine();
        if (!present) {
            show_text("none", TextColor::dim);
            return switched;
        }
        ImGui::PushID("inside");
        const bool changed = cell(value.at(0));
        ImGui::PopID();
        return switched || changed;
    }

    static constexpr ImGuiInputTextFlags typed_whole =
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll;

    Inspection& inspection_;
    std::string& edit_error_;
    bool in_key_ = false;  // Changing a key moves its row, so it is entered whole, never dragged or half typed.
};

}  // namespace

bool edit_fields(Inspection& inspection, ValueView seen, Entity owner, std::string& problem) {
    if (!seen || !ImGui::BeginTable("fields", 2)) return false;
    ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch, 1);
    ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch, 2);
    const ValueRef value = ValueAccess::refer(ValueAccess::type(seen), ValueAccess::address(seen));
    ImGui::PushID(static_cast<int>(owner.index()));  // What is being typed must not land in another entity.
    const bool changed = FieldRows{inspection, problem}.whole(value);
    ImGui::PopID();
    ImGui::EndTable();
    if (changed) problem.clear();
    return changed;
}

}  // namespace kitloft::detail
