#pragma once

#include <memory>
#include <string>
#include <string_view>

#include <kitloft/assets/source.hpp>

#include "assets/web/http_client.hpp"

namespace kitloft::detail {

/// Returns a source of the files of a web export: those that `index` lists, which are fetched as they are needed, and
/// those of `downloaded`, which may be null and must not change.
[[nodiscard]] Result<std::shared_ptr<Source>> fetch_source(std::string pack, std::string_view index,
                                                           std::shared_ptr<Source> downloaded,
                                                           std::unique_ptr<HttpClient> client);

}  // namespace kitloft::detail
