#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "reflect/json_values.hpp"
#include "stream/context.hpp"
#include "stream/model/region_model.hpp"

namespace kitloft::detail {

/// Applies what a region remembers to the model of its files, a few lines at each call.
class RecordReader {
public:
    /// `position` is the region's place now. What was remembered at another moves with it.
    RecordReader(std::vector<RegionRecord> records, glm::vec3 position, RegionModel& model, StreamContext& context);
    RecordReader(const RecordReader&) = delete;
    RecordReader& operator=(const RecordReader&) = delete;

    /// Returns whether it has finished.
    [[nodiscard]] Result<bool> go_on(Allowance& allowance);
    /// The assets that the records name, which it has started to load.
    [[nodiscard]] const AssetGroup& assets() const noexcept { return assets_; }

private:
    Result<void> read_header();
    Result<void> read_gone(const Node& keys);
    Result<void> read_entity();
    Result<void> read_member(const Node& member, ModelEntity& entity);
    Result<void> read_component(const Node& item, bool in_part, ModelEntity& entity);
    Result<void> read_relation(const Node& item, ModelEntity& entity);
    void copy_changed_fields(const Node& item, const TrackedType& type, ValueView from, ValueRef into) const;

    std::vector<RegionRecord> records_;
    glm::vec3 position_;
    RegionModel& model_;
    StreamContext& context_;
    JsonReading reading_;
    AssetGroup assets_;
    std::size_t next_record_ = 0;
    std::string text_;
    std::size_t line_start_ = 0;
    Node line_;
    glm::vec3 shift_{0};
};

}  // namespace kitloft::detail
