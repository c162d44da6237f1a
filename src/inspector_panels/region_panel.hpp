#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "inspector_panels/inspection.hpp"
#include "inspector_panels/region_map.hpp"

namespace kitloft::detail {

/// Both calls need `inspection` to have a world.
class RegionPanel {
public:
    /// Whether the world streams, so that there is something to show.
    [[nodiscard]] bool has_regions(const Inspection& inspection);
    void draw(const Inspection& inspection);

private:
    struct Totals {
        std::array<std::size_t, static_cast<std::size_t>(RegionState::failed) + 1> in_state{};
        std::size_t remembering = 0;  ///< Of those that are asleep.
        std::size_t entities = 0;
        std::uint64_t remembered_bytes = 0;
        std::uint64_t spilled_bytes = 0;
    };

    void refresh(const Inspection& inspection, double least_seconds);
    void draw_legend() const;
    void draw_controls();
    void draw_totals() const;
    void draw_region(const Inspection& inspection, const RegionInfo& region);
    [[nodiscard]] std::string file_text(const Assets& assets, const RegionInfo& region);

    RegionList list_;
    Totals totals_;
    std::vector<int> depths_;                                                 ///< Sorted, each once.
    std::optional<std::unordered_map<std::string, std::size_t>> file_bytes_;  ///< By path. Listed when first needed.
    std::optional<double> listed_at_;
    std::uint64_t changes_seen_ = 0;

    RegionMap map_;
    std::optional<int> chosen_depth_;  ///< Until the user chooses, it is the first anchor's.
    int depth_ = 0;
    std::string selected_;
};

}  // namespace kitloft::detail
