#pragma once

#include <memory>
#include <string_view>

#include <kitloft/assets/source.hpp>
#include <kitloft/core/result.hpp>

namespace kitloft {

/// A ZIP archive to mount like a folder: `assets.mount(zip_source("assets.zip"))`. `path` is UTF-8; a relative one is
/// looked for beside the executable, then in the working directory.
///
/// Only the list of entries is read now. An entry that is damaged, encrypted or leads outside the archive fails by
/// itself when it is loaded. The file stays open; when another archive takes its place, later loads come from that one,
/// and live reload sees the entries that differ. Bytes already read are copies, and outlast the source.
[[nodiscard]] Result<std::shared_ptr<Source>> zip_source(std::string_view path);

}  // namespace kitloft
