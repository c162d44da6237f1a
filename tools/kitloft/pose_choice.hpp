#pragma once

#include <optional>
#include <string>

#include <kitloft/media/model_rig.hpp>

#include "command.hpp"
#include "open_file.hpp"

namespace kitloft::tool {

/// --clip and --at.
struct PoseChoice {
    std::string clip{};  ///< A number from 0, or else a name.
    std::optional<double> seconds{};

    /// The command's parameters then point into this.
    void add_parameters(Command& command);

    /// Fails if a pose is chosen for a file that is no model.
    [[nodiscard]] Result<void> check_kind(const OpenedFile& file) const;
    /// Null if neither is given, and the first clip with --at alone.
    [[nodiscard]] Result<const ModelClip*> find_clip(const Model& model, std::string_view path) const;
};

}  // namespace kitloft::tool
