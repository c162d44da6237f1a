#pragma once

#include <memory>
#include <optional>

#include "stream/model/model_maker.hpp"
#include "stream/model/record_reader.hpp"
#include "stream/phases/spawner.hpp"

namespace kitloft::detail {

/// The work of waking one region. Until it `is_spawning`, it has changed nothing in the world, and can be given up.
class Waking {
public:
    /// The files must be ready.
    [[nodiscard]] static Result<std::unique_ptr<Waking>> start(const RegionPlace& place, const RegionFiles& files,
                                                               StreamContext& context);

    /// Each of these returns whether it has finished. Call them in this order. The last one ends with the region awake.
    [[nodiscard]] Result<bool> read_files(Allowance& allowance);
    [[nodiscard]] Result<bool> read_records(const RegionMemory& memory, Allowance& allowance);
    [[nodiscard]] bool has_assets() const noexcept { return reader_ && reader_->assets().progress().done(); }
    [[nodiscard]] bool spawn(World& world, Entity holder, double level_seconds, Allowance& allowance);

    /// Valid once it has read the files.
    [[nodiscard]] std::uint64_t contents() const noexcept { return model_.contents; }
    [[nodiscard]] bool is_spawning() const noexcept { return spawner_ != nullptr; }

private:
    Waking(RegionPlace place, StreamContext& context) : place_(std::move(place)), context_(context) {}

    RegionPlace place_;
    StreamContext& context_;
    RegionModel model_;
    std::unique_ptr<ModelMaker> maker_;
    std::unique_ptr<RecordReader> reader_;
    std::unique_ptr<RegionSpawner> spawner_;
};

}  // namespace kitloft::detail
