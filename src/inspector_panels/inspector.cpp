#include <algorithm>
#include <cmath>
#include <utility>

#include <kitloft/inspector_panels/inspector.hpp>

#include "inspector_panels/asset_panel.hpp"
#include "inspector_panels/component_panel.hpp"
#include "inspector_panels/entity_panel.hpp"
#include "inspector_panels/histories.hpp"
#include "inspector_panels/picking.hpp"
#include "inspector_panels/region_panel.hpp"
#include "inspector_panels/timing_panel.hpp"
#include "inspector_panels/widgets.hpp"

namespace kitloft {

using detail::ems;
using detail::TextColor;

struct Inspector::State {
    void draw(InspectorPanel panel);
    void draw_windows();
    void draw_choices();
    void draw_playback();
    void draw_rewind();
    void draw_picture();
    void pick(const detail::PaintedWorld& painted, glm::vec2 pixel);
    [[nodiscard]] detail::Histories::History& history() { return histories.of(inspection.target.world); }

    detail::Inspection inspection;
    detail::Histories histories;
    detail::EntityPanel entities;
    detail::ComponentPanel components;
    detail::AssetPanel assets;
    detail::TimingPanel timing;
    detail::RegionPanel regions;
    glm::vec2 laid_out_for{0, 0};
    glm::vec2 last_click{-1, -1};
    std::uint64_t pending_steps = 0;
    bool open = true;
    bool paused = false;
    bool clicks_select = true;
};

void Inspector::State::draw(InspectorPanel panel) {
    const Inspected& target = inspection.target;
    const auto lacks = [](const void* part, std::string_view what) {
        if (part == nullptr) detail::show_text(what, TextColor::dim);
        return part == nullptr;
    };
    ImGui::PushID(static_cast<int>(panel));
    switch (panel) {
        case InspectorPanel::entities:
            draw_choices();
            if (!lacks(target.world, "There is no world.")) entities.draw(inspection);
            break;
        case InspectorPanel::components:
            if (!lacks(target.world, "There is no world.")) components.draw(inspection);
            break;
        case InspectorPanel::assets:
            if (!lacks(target.assets, "There are no assets.")) assets.draw(inspection);
            break;
        case InspectorPanel::timing:
            timing.draw(target);
            break;
        case InspectorPanel::playback:
            draw_playback();
            break;
        case InspectorPanel::picture:
            if (target.world != nullptr && target.canvas) draw_picture();
            break;
        case InspectorPanel::regions:
            if (!lacks(target.world, "There is no world.")) regions.draw(inspection);
            break;
    }
    ImGui::PopID();
}

void Inspector::State::draw_windows() {
    const ImGuiViewport& viewport = *ImGui::GetMainViewport();
    if (inspection.target.canvas) {
        ImGui::SetNextWindowPos(viewport.Pos);
        ImGui::SetNextWindowSize(viewport.Size);
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{0, 0});
        const bool seen =
            ImGui::Begin("##kitloft picture", nullptr,
                         ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                             ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoBringToFrontOnFocus |
                             ImGuiWindowFlags_NoFocusOnAppearing | (clicks_select ? 0 : ImGuiWindowFlags_NoInputs));
        ImGui::PopStyleVar();
        if (seen) draw(InspectorPanel::picture);
        ImGui::End();
    }

    // The windows may be moved and resized, and go back to the edges when the screen changes its size.
    const glm::vec2 size{viewport.WorkSize.x, viewport.WorkSize.y};
    const glm::vec2 before = std::exchange(laid_out_for, size);
    const ImGuiCond when = before != size && before.x != 0 ? ImGuiCond_Always : ImGuiCond_FirstUseEver;
    const auto window = [&](const char* title, const Rect& area, ImGuiWindowFlags flags, const auto& fill) {
        // One with no height is a bar, which grows upwards to fit what it says.
        const bool is_bar = area.height == 0;
        const ImGuiCond placed = is_bar ? ImGuiCond_Always : when;
        ImGui::SetNextWindowPos({viewport.WorkPos.x + area.x, viewport.WorkPos.y + area.y}, placed,
                                {0, is_bar ? 1.0F : 0});
        ImGui::SetNextWindowSize({area.width, area.height}, placed);
        if (ImGui::Begin(title, nullptr, flags | ImGuiWindowFlags_NoFocusOnAppearing)) fill();
        ImGui::End();
    };
    const float left = std::floor(size.x - std::min(ems(28), size.x * 0.4F));
    const float tree = std::floor(size.y * 0.34F);
    const float top_height = std::floor(std::min(ems(20), size.y * 0.4F));
    window("Playback##kitloft", {0, size.y, left, 0}, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize,
           [&] { draw(InspectorPanel::playback); });
    window("Entities##kitloft", {left, 0, size.x - left, tree}, 0, [&] { draw(InspectorPanel::entities); });
    window("Components##kitloft", {left, tree, size.x - left, size.y - tree}, 0,
           [&] { draw(InspectorPanel::components); });
    // At the top, where a game has its sky, not its ground.
    window("Memory and time##kitloft", {0, 0, left, top_height}, 0, [&] {
        if (!ImGui::BeginTabBar("tabs")) return;
        const auto tab = [&](const char* title, InspectorPanel panel) {
            if (!ImGui::BeginTabItem(title)) return;
            draw(panel);
            ImGui::EndTabItem();
        };
        tab("Assets", InspectorPanel::assets);
        tab("Timing", InspectorPanel::timing);
        if (inspection.target.world != nullptr && regions.has_regions(inspection))
            tab("Regions", InspectorPanel::regions);
        ImGui::EndTabBar();
    });
}

void Inspector::State::draw_choices() {
    const Inspected& target = inspection.target;
    if (target.choices.size() < 2 || !target.chosen) return;
    std::optional<std::size_t> clicked;
    for (std::size_t index = 0; index < target.choices.size(); ++index) {
        const WorldChoice& choice = target.choices[index];
        if (index > 0) {
            ImGui::SameLine();
            if (ImGui::GetContentRegionAvail().x < ems(7)) ImGui::NewLine();
        }
        ImGui::PushID(static_cast<int>(index));
        ImGui::BeginGroup();
        const bool on_button = ImGui::RadioButton("##choice", choice.world == target.world);
        ImGui::SameLine();
        detail::show_text(choice.name);
        ImGui::EndGroup();
        if (on_button || ImGui::IsItemClicked()) clicked = index;
        ImGui::PopID();
    }
    // A copy, since the callback may call `watch`.
    if (clicked) std::function{target.chosen}(*clicked);
}

void Inspector::State::draw_playback() {
    if (ImGui::Button(paused ? "Resume###pause" : "Pause###pause", {ems(5), 0})) {
        paused = !paused;
        pending_steps = 0;
    }
    ImGui::SameLine();
    if (ImGui::Button("Step")) {
        paused = true;
        ++pending_steps;
    }
    if (inspection.target.canvas) {
        ImGui::SameLine();
        ImGui::Checkbox("Pick", &clicks_select);
        detail::show_tooltip(
            "A click in the picture selects, and another there takes what is behind. Off: the game gets the mouse.");
    }
    if (inspection.target.world == nullptr) return;
    const detail::Rewind& rewind = history().rewind;
    ImGui::SameLine();
    if (inspection.read_only()) {
        detail::show_wrapped(inspection.target.read_only_reason, TextColor::notice);
    } else if (!rewind.on()) {
        detail::show_text("Rewinding is off.", TextColor::dim);
    } else if (!rewind.refusal().empty()) {
        detail::show_wrapped("Cannot rewind. " + rewind.refusal(), TextColor::notice);
    } else {
        draw_rewind();
    }
}

void Inspector::State::draw_rewind() {
    detail::Rewind& rewind = history().rewind;
    const double farthest = -std::max(rewind.options().seconds, rewind.reach());
    const double present = 0;
    double moment = 0 - rewind.seconds_back();
    ImGui::SetNextItemWidth(std::max(ImGui::GetContentRegionAvail().x - ems(12), ems(6)));
    const bool moved = ImGui::SliderScalar("##rewind", ImGuiDataType_Double, &moment, &farthest, &present,
                                           moment < 0 ? "%.2f s" : "Drag left to rewind",
                                           ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    if (moved) {
        paused = true;
        if (rewind.go_back(*inspection.target.world, 0 - moment)) inspection.changed("the world was rewound");
    }
    ImGui::SameLine();
    detail::show_text(detail::bytes_text(histories.bytes()) + " of " + detail::bytes_text(rewind.options().cap_bytes),
                      TextColor::dim);
    detail::show_tooltip(detail::count_text(rewind.moments().size(), "snapshot") +
                         ", against the cap on their memory. Going on from an earlier one forgets those after it.");
}

void Inspector::State::draw_picture() {
    const Inspected& target = inspection.target;
    const glm::vec2 corner{ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y};
    const glm::vec2 size{ImGui::GetContentRegionAvail().x, ImGui::GetContentRegionAvail().y};
    if (size.x <= 0 || size.y <= 0 || target.canvas->pixels.x <= 0 || target.canvas->pixels.y <= 0) return;
    const glm::vec2 scale = size / glm::vec2{target.canvas->pixels};
    const detail::PaintedWorld painted{*target.world, *target.canvas, target.fraction};

    // On the press, while a thing that moves is still under the mouse.
    ImGui::InvisibleButton("picture", {size.x, size.y});
    if (clicks_select && ImGui::IsItemClicked()) {
        pick(painted, (glm::vec2{ImGui::GetMousePos().x, ImGui::GetMousePos().y} + 0.5F - corner) / scale);
    }

    const auto on_screen = [&](glm::vec2 pixel) {
        return ImVec2{corner.x + pixel.x * scale.x, corner.y + pixel.y * scale.y};
    };
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const std::vector<detail::OutlineEdge> edges = detail::outline_of(painted, inspection.selected);
    for (const auto& [color, width] :
         {std::pair{IM_COL32(0, 0, 0, 160), 4.0F}, {detail::to_imgui_color(TextColor::notice), 2.0F}}) {
        for (const detail::OutlineEdge& edge : edges) {
            const Rect& area = edge.viewport;
            // A pixel inside, so as not to share the camera's last draw call.
            canvas.PushClipRect(on_screen({area.x + 1, area.y}), on_screen({area.right(), area.bottom()}), true);
            canvas.AddLine(on_screen(edge.from), on_screen(edge.to), color, width);
            canvas.PopClipRect();
        }
    }
}

void Inspector::State::pick(const detail::PaintedWorld& painted, glm::vec2 pixel) {
    std::vector<Entity> found = detail::entities_at(painted, pixel);
    // An entity with both a sprite and text is there twice.
    found.erase(std::unique(found.begin(), found.end()), found.end());
    const glm::vec2 moved = pixel - std::exchange(last_click, pixel);
    const bool again = std::abs(moved.x) + std::abs(moved.y) < 4;
    const auto present = again ? std::ranges::find(found, inspection.selected) : found.end();
    if (present != found.end()) std::rotate(found.begin(), present + 1, found.end());
    inspection.select(found.empty() ? Entity{} : found.front());
}

Inspector::Inspector() : state_(std::make_unique<State>()) {}
Inspector::Inspector(Inspector&& other) noexcept = default;
Inspector& Inspector::operator=(Inspector&& other) noexcept = default;
Inspector::~Inspector() = default;

void Inspector::describe(const Schema& schema) {
    state_->inspection.schema = schema;
    ++state_->inspection.changes;
}

void Inspector::watch(Inspected inspected) {
    detail::Inspection& inspection = state_->inspection;
    if (inspected.world != inspection.target.world) {
        // An entity that was selected while no world was shown is meant for this one.
        if (inspection.target.world != nullptr) state_->history().selected = std::exchange(inspection.selected, {});
        state_->entities = {};
        state_->regions = {};
        if (!inspection.selected) inspection.select(state_->histories.of(inspected.world).selected);
        ++inspection.changes;
    }
    if (inspected.assets != inspection.target.assets) state_->assets = {};
    inspection.target = std::move(inspected);
    state_->histories.keep_only(inspection.target);
}

void Inspector::set_rewind(const RewindOptions& options) {
    state_->histories.set_options(options);
}

void Inspector::draw() {
    if (state_->open) state_->draw_windows();
}

void Inspector::draw(InspectorPanel panel) {
    state_->draw(panel);
}

bool Inspector::take_step() noexcept {
    if (!state_->paused) return true;
    if (state_->pending_steps == 0) return false;
    --state_->pending_steps;
    return true;
}

void Inspector::stepped(double step_seconds) {
    const Inspected& target = state_->inspection.target;
    if (target.world != nullptr) state_->histories.stepped(*target.world, step_seconds);
    if (target.assets != nullptr) state_->assets.sample(*target.assets);
}

void Inspector::stepped(const World& world, double step_seconds) {
    const Inspected& target = state_->inspection.target;
    if (detail::can_show(target, &world)) state_->histories.stepped(world, step_seconds);
    if (target.assets != nullptr) state_->assets.sample(*target.assets);
}

std::uint64_t Inspector::steps() const noexcept {
    return state_->history().rewind.steps();
}

bool Inspector::is_open() const noexcept {
    return state_->open;
}

void Inspector::set_open(bool open) noexcept {
    state_->open = open;
}

bool Inspector::paused() const noexcept {
    return state_->paused;
}

void Inspector::set_paused(bool paused) noexcept {
    state_->paused = paused;
    state_->pending_steps = 0;
}

Entity Inspector::selected() const noexcept {
    return state_->inspection.selected;
}

void Inspector::select(Entity entity) noexcept {
    state_->inspection.select(entity);
}

}  // namespace kitloft
