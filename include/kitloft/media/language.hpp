#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace kitloft {

/// Returns the index in `available` of the best language for a player who reads `preferred`, most wanted first; or
/// nothing if they read none of them. Both hold BCP 47 tags ("pt-BR") or POSIX locales' names ("pt_BR.UTF-8").
///
/// The first preferred language that is available in the same script wins, so "zh-TW" takes "zh-Hant" and never
/// "zh-CN". Among those, the same region is best, then a related one ("es-419" for "es-MX"), then no region, then
/// the first.
[[nodiscard]] std::optional<std::size_t> match_language(const std::vector<std::string>& preferred,
                                                        const std::vector<std::string>& available);

}  // namespace kitloft
