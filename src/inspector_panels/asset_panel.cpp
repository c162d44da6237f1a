#include "inspector_panels/asset_panel.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include <glm/common.hpp>

#include <kitloft/media/model.hpp>
#include <kitloft/media/sprite_sheet.hpp>
#include <kitloft/media/tile_map.hpp>

#include "inspector_panels/texture_id.hpp"
#include "inspector_panels/widgets.hpp"
#include "inspector_panels/words.hpp"

namespace kitloft::detail {
namespace {

constexpr std::chrono::milliseconds memory_sample_period{250};
constexpr std::size_t memory_samples = 120;

enum class AssetColumn { picture, path, type, state, bytes, holders, count };

/// The image that stands for an asset, and the part of it to show.
struct Thumbnail {
    Handle<Image> image{};
    Rect source{};
};

Thumbnail thumbnail_of(const Assets& assets, const AssetInfo& asset) {
    if (asset.state != AssetState::ready) return {};
    if (asset.type == type_id<Image>()) return {assets.find<Image>(asset.id)};
    if (asset.type == type_id<SpriteSheet>()) {
        const Handle<SpriteSheet> sheet = assets.find<SpriteSheet>(asset.id);
        if (sheet.ready() && !sheet->frames.empty()) return {sheet->image, sheet->frames.front().source};
    } else if (asset.type == type_id<TileMap>()) {
        const Handle<TileMap> map = assets.find<TileMap>(asset.id);
        if (map.ready() && !map->tilesets.empty()) return {map->tilesets.front().image};
    } else if (asset.type == type_id<Model>()) {
        const Handle<Model> model = assets.find<Model>(asset.id);
        if (model.ready() && !model->materials.empty()) return {model->materials.front().texture.image};
    }
    return {};
}

void draw_mosaic(const Image& image, const Rect& source, glm::vec2 corner, glm::vec2 size) {
    constexpr float most_cells = 16;
    const glm::ivec2 cells = glm::ceil(glm::min(glm::vec2{source.width, source.height}, most_cells));
    for (int y = 0; y < cells.y; ++y) {
        for (int x = 0; x < cells.x; ++x) {
            const glm::vec2 share = (glm::vec2{x, y} + 0.5F) / glm::vec2{cells};
            const Color color = image.at(static_cast<int>(source.x + share.x * source.width),
                                         static_cast<int>(source.y + share.y * source.height));
            const glm::vec2 from = corner + size * glm::vec2{x, y} / glm::vec2{cells};
            const glm::vec2 to = corner + size * glm::vec2{x + 1, y + 1} / glm::vec2{cells};
            ImGui::GetWindowDrawList()->AddRectFilled({from.x, from.y}, {to.x, to.y},
                                                      IM_COL32(color.r, color.g, color.b, color.a));
        }
    }
}

/// Fits it in a square at the cursor, which stays where it is. False if there is nothing to show.
bool draw_thumbnail(const Inspected& target, const AssetInfo& asset, float side) {
    const Thumbnail thumbnail = thumbnail_of(*target.assets, asset);
    const Image* image = thumbnail.image.get();
    if (image == nullptr) return false;
    const Rect whole{0, 0, static_cast<float>(image->width), static_cast<float>(image->height)};
    const Rect source = thumbnail.source.empty() ? whole : intersection(thumbnail.source, whole);
    if (source.empty()) return false;

    const ImVec2 cursor = ImGui::GetCursorScreenPos();
    const float fit = side / std::max(source.width, source.height);
    const glm::vec2 size = glm::max(glm::vec2{source.width, source.height} * (fit > 1 ? std::floor(fit) : fit), 1.0F);
    const glm::vec2 corner = glm::floor(glm::vec2{cursor.x, cursor.y} + (side - size) / 2.0F);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(cursor, {cursor.x + side, cursor.y + side}, IM_COL32(128, 128, 128, 64));
    if (const std::uint64_t texture = target.texture_of ? target.texture_of(thumbnail.image) : 0; texture != 0) {
        canvas.AddImage(to_texture_id(texture), {corner.x, corner.y}, {corner.x + size.x, corner.y + size.y},
                        {source.x / whole.width, source.y / whole.height},
                        {source.right() / whole.width, source.bottom() / whole.height});
    } else {
        draw_mosaic(*image, source, corner, size);
    }
    return true;
}

std::pair<std::string_view, TextColor> state_text(const AssetInfo& asset) {
    if (asset.state == AssetState::loading) return {"loading", TextColor::notice};
    if (asset.state != AssetState::ready) return {"failed", TextColor::bad};
    if (asset.error) return {"stale", TextColor::bad};
    return asset.warnings.empty() ? std::pair{"ready", TextColor::good} : std::pair{"warning", TextColor::notice};
}

std::size_t snapshot_count(const AssetHolders& holders) {
    std::size_t count = 0;
    for (const SnapshotHolder& group : holders.snapshots) count += group.snapshots;
    return count;
}

std::string holders_text(const AssetHolders& holders) {
    std::string text;
    for (const auto& [count, noun] : {std::pair{holders.field_handles, "field"},
                                      {holders.assets.size(), "asset"},
                                      {holders.other_handles, "handle"},
                                      {snapshot_count(holders), "snapshot"}}) {
        if (count != 0) text.append(text.empty() ? "" : ", ").append(count_text(count, noun));
    }
    return text.empty() ? "nobody" : text;
}

std::string line_text(const std::source_location& where) {
    const std::string_view file = where.file_name();
    return std::string{file.substr(file.find_last_of("/\\") + 1)} + ":" + std::to_string(where.line());
}

bool comes_before(const AssetHolders& a, const AssetHolders& b, AssetColumn column) {
    const auto held = [](const AssetHolders& of) { return of.field_handles + of.assets.size() + of.other_handles; };
    switch (column) {
        case AssetColumn::type:
            return a.asset.type.name() < b.asset.type.name();
        case AssetColumn::state:
            return state_text(a.asset).first < state_text(b.asset).first;
        case AssetColumn::bytes:
            return a.asset.size_bytes < b.asset.size_bytes;
        case AssetColumn::holders:
            return held(a) < held(b);
        default:
            return a.asset.path < b.asset.path;
    }
}

std::size_t budgeted_bytes(const Assets& assets) {
    const AssetStats stats = assets.stats();
    return stats.resident_bytes + stats.device_bytes;
}

}  // namespace

void AssetPanel::sample(const Assets& assets) {
    const auto now = std::chrono::steady_clock::now();
    if (now < sample_due_) return;
    sample_due_ = now + memory_sample_period;
    if (resident_bytes_.size() == memory_samples) resident_bytes_.pop_front();
    resident_bytes_.push_back(static_cast<float>(budgeted_bytes(assets)));
}

void AssetPanel::draw(Inspection& inspection) {
    const Assets& assets = *inspection.target.assets;
    sample(assets);
    if (ImGui::GetTime() >= refresh_due_ || changes_seen_ != inspection.changes) refresh(inspection);

    const float side_width = std::min(ems(23), ImGui::GetContentRegionAvail().x * 0.3F);
    if (ImGui::BeginChild("table", {-side_width, 0})) {
        ImGui::SetNextItemWidth(ems(16));
        if (edit_text("##search", search_text_, "Search assets")) sorted_ = false;
        show_tooltip("Words that must all be found in an asset's path, type or state.");
        const AssetStats stats = assets.stats();
        ImGui::SameLine();
        show_text(std::to_string(stats.loaded) + " ready, " + std::to_string(stats.loading) + " loading,",
                  TextColor::dim);
        ImGui::SameLine();
        show_text(std::to_string(stats.failed) + " failed", stats.failed != 0 ? TextColor::bad : TextColor::dim);
        draw_table(inspection);
    }
    ImGui::EndChild();
    ImGui::SameLine();
    ImGui::BeginGroup();
    draw_memory(assets);
    if (ImGui::BeginChild("details")) draw_details(inspection);
    ImGui::EndChild();
    ImGui::EndGroup();
}

void AssetPanel::select(AssetId asset) noexcept {
    selected_ = asset;
    refresh_due_ = 0;
}

void AssetPanel::refresh(const Inspection& inspection) {
    const Inspected& target = inspection.target;
    std::vector<const World*> worlds = target.other_worlds;
    std::erase(worlds, target.world);
    if (target.world != nullptr) worlds.insert(worlds.begin(), target.world);

    listed_ = list_holders(*target.assets, inspection.schema, worlds, {.most_fields = 0});
    sorted_ = false;
    details_.reset();
    if (selected_) {
        Result<AssetHolders> found = who_holds(selected_, *target.assets, inspection.schema, worlds);
        if (found) details_ = std::move(*found);
    }

    // The search looks at every entity, so in a large game it is made less often.
    std::size_t work = 10 * listed_.size();
    for (const World* world : worlds) work += world->size();
    refresh_due_ = ImGui::GetTime() + 0.25 + static_cast<double>(work) / 50'000;
    changes_seen_ = inspection.changes;
}

void AssetPanel::filter_and_sort(const ImGuiTableSortSpecs* order) {
    const SearchWords words{search_text_};
    rows_.clear();
    for (std::size_t index = 0; index < listed_.size(); ++index) {
        const AssetInfo& asset = listed_[index].asset;
        if (words.empty() ||
            words.all_in(asset.path + " " + type_text(asset.type).append(" ").append(state_text(asset).first))) {
            rows_.push_back(index);
        }
    }
    sorted_ = true;
    if (order == nullptr || order->SpecsCount == 0) return;
    const auto column = static_cast<AssetColumn>(order->Specs->ColumnIndex);
    const bool rising = order->Specs->SortDirection == ImGuiSortDirection_Ascending;
    std::ranges::stable_sort(rows_, [&](std::size_t a, std::size_t b) {
        return comes_before(listed_[rising ? a : b], listed_[rising ? b : a], column);
    });
}

void AssetPanel::draw_table(const Inspection& inspection) {
    constexpr ImGuiTableFlags flags =
        ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_Sortable | ImGuiTableFlags_Resizable;
    if (!ImGui::BeginTable("assets", static_cast<int>(AssetColumn::count), flags)) return;
    constexpr ImGuiTableColumnFlags shared = ImGuiTableColumnFlags_WidthStretch;
    constexpr ImGuiTableColumnFlags most_first = shared | ImGuiTableColumnFlags_PreferSortDescending;
    ImGui::TableSetupColumn(
        "##picture", ImGuiTableColumnFlags_WidthFixed | ImGuiTableColumnFlags_NoSort | ImGuiTableColumnFlags_NoResize,
        ems(2));
    ImGui::TableSetupColumn("Path", shared | ImGuiTableColumnFlags_DefaultSort, 26);
    ImGui::TableSetupColumn("Type", shared, 11.5F);
    ImGui::TableSetupColumn("State", shared, 8.5F);
    ImGui::TableSetupColumn("Bytes", most_first, 10.5F);
    ImGui::TableSetupColumn("Held by", most_first, 22);
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableHeadersRow();
    ImGuiTableSortSpecs* order = ImGui::TableGetSortSpecs();
    const bool reordered = order != nullptr && std::exchange(order->SpecsDirty, false);
    if (reordered || !sorted_) filter_and_sort(order);
    each_visible_row(rows_.size(), [&](std::size_t index) { draw_row(inspection, listed_[rows_[index]]); });
    ImGui::EndTable();
}

void AssetPanel::draw_row(const Inspection& inspection, const AssetHolders& row) {
    const AssetInfo& asset = row.asset;
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    const ImVec2 start = ImGui::GetCursorPos();
    if (show_selectable("", asset.id == selected_, ImGuiSelectableFlags_SpanAllColumns, ems(2))) select(asset.id);
    if (asset.error) show_tooltip(asset.error->message);
    ImGui::SetCursorPos(start);
    draw_thumbnail(inspection.target, asset, ems(2));
    ImGui::Dummy({ems(2), ems(2)});

    const auto cell = [](std::string_view text, TextColor color) {
        ImGui::TableNextColumn();
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() + std::floor(ems(0.5F)));
        show_text(text, color);
    };
    cell(asset.path, TextColor::plain);
    cell(type_text(asset.type), TextColor::dim);
    std::apply(cell, state_text(asset));
    cell(bytes_text(asset.size_bytes), TextColor::plain);
    cell(holders_text(row), TextColor::dim);
}

void AssetPanel::draw_memory(const Assets& assets) const {
    const std::size_t resident = budgeted_bytes(assets);
    const std::size_t budget = assets.budget_bytes();
    show_text("Memory " + bytes_text(resident) + (budget == SIZE_MAX ? ", no budget" : " of " + bytes_text(budget)),
              resident > budget ? TextColor::notice : TextColor::plain);

    // A budget far above all use would flatten the plot, and is left off it.
    const float peak = std::max(*std::ranges::max_element(resident_bytes_), 1.0F);
    const auto line = static_cast<float>(budget);
    const bool shows_line = line <= 16 * peak;
    const float top = shows_line ? 1.15F * std::max(peak, line) : 2 * peak;
    show_graph(resident_bytes_, memory_samples, top, ems(3));
    show_tooltip("The last 30 seconds. Assets that are held stay in memory even over the budget.");

    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float y = shows_line ? std::floor(high.y - (high.y - low.y) * line / top) : low.y;
    if (shows_line) canvas.AddRectFilled({low.x, y - 1}, {high.x, y}, to_imgui_color(TextColor::notice));
    const std::string label = shows_line ? "budget" : bytes_text(static_cast<std::size_t>(top));
    canvas.AddText({low.x + 3, std::min(y, high.y - ems(1.1F))},
                   to_imgui_color(shows_line ? TextColor::notice : TextColor::dim), label.c_str());
}

void AssetPanel::draw_details(Inspection& inspection) {
    if (!details_)
        return show_wrapped(selected_ ? "It has been freed." : "Select an asset to see who holds it.", TextColor::dim);
    const AssetInfo& asset = details_->asset;
    const float side = std::floor(ems(4));
    if (draw_thumbnail(inspection.target, asset, side)) {
        ImGui::Dummy({side, side});
        ImGui::SameLine();
    }
    ImGui::BeginGroup();
    show_wrapped(asset.path, TextColor::notice);
    if (asset.first_asked.line() != 0) {
        show_wrapped("First asked for at\n" + line_text(asset.first_asked), TextColor::dim);
        show_tooltip(asset.first_asked.file_name());
    }
    ImGui::EndGroup();
    if (asset.error) show_wrapped(asset.error->message, TextColor::bad);
    for (const Error& warning : asset.warnings) show_wrapped(warning.message, TextColor::notice);
    draw_holders(inspection);
}

void AssetPanel::draw_holders(Inspection& inspection) {
    const AssetHolders& holders = *details_;
    show_wrapped("Held by " + holders_text(holders));
    for (const FieldHolder& field : holders.fields) {
        const bool in_watched = inspection.target.world != nullptr && field.world == 0;
        const std::string text = (field.entity ? to_string(field.entity) : "Resource") + " " + field.component + "." +
                                 field.field + (field.target ? " to " + to_string(field.target) : "") +
                                 (in_watched ? "" : " (other world)");
        ImGui::PushID(static_cast<int>(&field - holders.fields.data()));
        if (show_selectable(text) && in_watched) inspection.select(field.entity);
        ImGui::PopID();
    }
    if (holders.field_handles > holders.fields.size()) {
        show_text("and " + count_text(holders.field_handles - holders.fields.size(), "more field"), TextColor::dim);
    }
    for (const AssetHolder& holder : holders.assets) {
        ImGui::PushID(-1 - static_cast<int>(holder.id.index));
        if (show_selectable("Asset " + holder.path)) select(holder.id);
        ImGui::PopID();
    }
    for (const SnapshotHolder& group : holders.snapshots) {
        show_wrapped(count_text(group.snapshots, "snapshot") + " from " + line_text(group.taken_at), TextColor::dim);
    }
}

}  // namespace kitloft::detail
