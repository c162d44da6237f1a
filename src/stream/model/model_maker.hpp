#pragma once

#include <memory>

#include "stream/context.hpp"
#include "stream/model/region_model.hpp"
#include "stream/regions/region_files.hpp"

namespace kitloft::detail {

/// The id of a region's `Level`, or of its scene's root.
inline constexpr std::string_view region_root_id = ".";

/// Fills a model from a region's files, a part at each call. Those must be ready, and must not reload meanwhile.
class ModelMaker {
public:
    ModelMaker() = default;
    virtual ~ModelMaker() = default;
    ModelMaker(const ModelMaker&) = delete;
    ModelMaker& operator=(const ModelMaker&) = delete;

    /// Returns whether it has finished.
    [[nodiscard]] virtual Result<bool> go_on(RegionModel& model, Allowance& allowance) = 0;
};

[[nodiscard]] Result<std::unique_ptr<ModelMaker>> map_model_maker(const RegionPlace& place, const RegionFiles& files,
                                                                  StreamContext& context);
[[nodiscard]] std::unique_ptr<ModelMaker> scene_model_maker(const RegionPlace& place, const RegionFiles& files,
                                                            StreamContext& context);

}  // namespace kitloft::detail
