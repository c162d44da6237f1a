#pragma once

#include <cstdint>
#include <map>
#include <source_location>
#include <string>
#include <vector>

#include <kitloft/assets/assets.hpp>

#include "stream/context.hpp"
#include "stream/regions/layout.hpp"

namespace kitloft::detail {

/// Finds the prefabs that a map's classes name, among the files of one folder.
class PrefabFolder {
public:
    explicit PrefabFolder(StreamContext& context) noexcept : context_(&context) {}

    /// More than one is an error, which `match_classes` words.
    [[nodiscard]] const std::vector<std::string>& paths_for(const std::string& class_name);
    /// Has the folder listed again when it is next needed.
    void forget() noexcept;

private:
    void list();
    void warn_if_misspelt(const std::string& class_name) const;

    StreamContext* context_;
    bool listed_ = false;
    std::vector<std::string> scenes_;
    std::map<std::string, std::vector<std::string>> by_class_;
};

/// Holds what one region is made from: its scene, or its map and that map's prefabs.
class RegionFiles {
public:
    /// Starts the loads that are due, and follows reloads of the map. Call it every step.
    void update(const RegionPlace& place, int priority, Assets& assets, PrefabFolder& prefabs,
                std::source_location where);

    [[nodiscard]] const AnyHandle& main() const noexcept { return main_; }
    [[nodiscard]] const AssetGroup& prefabs() const noexcept { return prefabs_; }
    /// Whether each is ready or has failed.
    [[nodiscard]] bool done() const noexcept;
    /// The first that has failed, or an empty handle.
    [[nodiscard]] AnyHandle failed() const;
    /// Of its map.
    [[nodiscard]] std::size_t object_count() const noexcept { return object_count_; }
    /// Changes whenever one of them does.
    [[nodiscard]] std::uint64_t signature() const noexcept;

private:
    AnyHandle main_;
    std::string path_;
    std::uint32_t map_version_ = 0;
    std::size_t object_count_ = 0;
    AssetGroup prefabs_;
    int priority_ = 0;
};

}  // namespace kitloft::detail
