#include "inspector_panels/timing_panel.hpp"

#include <algorithm>
#include <cfloat>
#include <chrono>
#include <numeric>

#include <kitloft/ecs/schedule.hpp>

#include "inspector_panels/widgets.hpp"
#include "inspector_panels/words.hpp"

namespace kitloft::detail {
namespace {

constexpr std::size_t frames_plotted = 120;

double mean_seconds(const SystemTiming& system) {
    return system.runs != 0 ? system.total_seconds / static_cast<double>(system.runs) : 0;
}

void draw_system(const SystemTiming& system, double share) {
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    show_text(system.name);
    ImGui::TableNextColumn();
    show_text(system.phase, TextColor::dim);
    for (const double seconds : {system.last_seconds, mean_seconds(system)}) {
        ImGui::TableNextColumn();
        ImGui::Text("%7.3f", seconds * 1000);
    }
    ImGui::TableNextColumn();
    ImGui::ProgressBar(static_cast<float>(share), {-FLT_MIN, ems(1)});
}

void draw_systems(const Schedule& schedule) {
    const std::vector<SystemTiming> systems = schedule.timings();
    SystemTiming all{.name = "All " + count_text(systems.size(), "system"), .phase = "", .runs = 1};
    for (const SystemTiming& system : systems) {
        all.last_seconds += system.last_seconds;
        all.total_seconds += mean_seconds(system);
    }
    if (!ImGui::BeginTable("systems", 5, ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg)) return;
    ImGui::TableSetupColumn("System", ImGuiTableColumnFlags_WidthStretch, 2);
    for (const char* heading : {"Phase", "Last ms", "Mean ms"}) {
        ImGui::TableSetupColumn(heading, ImGuiTableColumnFlags_WidthFixed, ems(5));
    }
    ImGui::TableSetupColumn("Share", ImGuiTableColumnFlags_WidthStretch, 1);
    ImGui::TableSetupScrollFreeze(0, 2);
    ImGui::TableHeadersRow();
    const auto share = [&](const SystemTiming& of) {
        return all.total_seconds > 0 ? mean_seconds(of) / all.total_seconds : 0;
    };
    draw_system(all, share(all));
    for (const SystemTiming& system : systems) draw_system(system, share(system));
    ImGui::EndTable();
}

double in_milliseconds(std::chrono::duration<double, std::milli> time) {
    return time.count();
}

void draw_paint_stats(const PaintStats& stats) {
    ImGui::Text("Paint %.2f ms", in_milliseconds(stats.paint_time));
    ImGui::SameLine();
    show_text(std::to_string(stats.scenery) + " asleep", TextColor::dim);
}

void draw_render_stats(const RenderStats& stats) {
    ImGui::Text("Render %.2f ms", in_milliseconds(stats.render_time));
    ImGui::SameLine();
    show_text(count_text(stats.draw_calls, "draw call"), TextColor::notice);
    show_wrapped(count_text(stats.quads, "quad") + ", " + count_text(stats.models, "model") + ", " +
                 count_text(stats.triangles, "triangle"));
    show_wrapped(count_text(stats.textures, "texture") + " of " + bytes_text(stats.texture_bytes) + " on the device");
    if (stats.waiting != 0) show_wrapped(count_text(stats.waiting, "upload") + " put off", TextColor::dim);
}

}  // namespace

void TimingPanel::draw(const Inspected& target) {
    if (ImGui::BeginChild("systems", {-std::min(ems(23), ImGui::GetContentRegionAvail().x * 0.4F), 0})) {
        target.schedule != nullptr ? draw_systems(*target.schedule)
                                   : show_text("There is no schedule.", TextColor::dim);
    }
    ImGui::EndChild();
    ImGui::SameLine();
    ImGui::BeginGroup();
    draw_frames();
    if (target.paint_stats) draw_paint_stats(*target.paint_stats);
    if (target.render_stats) draw_render_stats(target.render_stats());
    ImGui::EndGroup();
}

void TimingPanel::draw_frames() {
    if (frame_seconds_.size() == frames_plotted) frame_seconds_.pop_front();
    frame_seconds_.push_back(ImGui::GetIO().DeltaTime);
    const float longest = *std::ranges::max_element(frame_seconds_);
    const double sum = std::accumulate(frame_seconds_.begin(), frame_seconds_.end(), 0.0);
    ImGui::Text("Frame %.1f ms, longest %.1f ms", 1000 * sum / static_cast<double>(frame_seconds_.size()),
                1000.0 * longest);
    show_graph(frame_seconds_, frames_plotted, std::max(longest, 1.0F / 30), ems(3));
}

}  // namespace kitloft::detail
