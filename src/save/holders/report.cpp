#include <kitloft/save/holders.hpp>

#include "core/quote.hpp"

namespace kitloft {
namespace {

std::string counted(std::size_t count, const std::string& thing) {
    return std::to_string(count) + " " + thing + (count == 1 ? "" : "s");
}

std::string line_text(std::source_location where) {
    return std::string{where.file_name()} + ":" + std::to_string(where.line());
}

std::string of_world(std::size_t world) {
    return world == 0 ? std::string{} : " of world " + std::to_string(world);
}

std::string holder_text(const FieldHolder& holder) {
    std::string words = holder.entity ? "entity " + to_string(holder.entity) : "a resource";
    if (!holder.entity_name.empty()) words.append(" ").append(detail::in_quotes(holder.entity_name));
    words.append(of_world(holder.world)).append(", in ").append(holder.component);
    words.append(holder.field.empty() || holder.field.starts_with('[') ? "" : ".").append(holder.field);
    return holder.target ? words.append(" to entity ").append(to_string(holder.target)) : words;
}

}  // namespace

std::string to_string(const AssetHolders& holders) {
    const AssetInfo& asset = holders.asset;
    std::string text = asset.path + " (" + std::string{asset.type.name()} + ", " + counted(asset.size_bytes, "byte") +
                       "), first asked for at " + line_text(asset.first_asked) + ", is held by";
    const std::size_t heading_size = text.size();
    const auto add = [&text](const std::string& line) { text.append("\n  ").append(line); };
    for (const FieldHolder& holder : holders.fields) add(holder_text(holder));
    if (holders.field_handles > holders.fields.size()) {
        add(counted(holders.field_handles - holders.fields.size(), holders.fields.empty() ? "field" : "more field"));
    }
    for (const AssetHolder& holder : holders.assets) add("the asset " + holder.path);
    for (const SnapshotHolder& holder : holders.snapshots) {
        add(counted(holder.snapshots, "snapshot") + of_world(holder.world) + " taken at " + line_text(holder.taken_at));
    }
    if (holders.other_handles != 0) {
        add(counted(holders.other_handles, "other handle") +
            (holders.assets.empty() ? "" : ", perhaps inside those assets"));
    }
    return text.append(text.size() == heading_size ? " nothing\n" : "\n");
}

std::string to_string(const std::vector<AssetHolders>& list) {
    std::string text;
    for (const AssetHolders& holders : list) text += to_string(holders);
    return text;
}

}  // namespace kitloft
