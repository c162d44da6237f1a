#pragma once

// The files that a web export leaves on its server. For the pack NAME, `NAME.index` lists them, originals are in
// `NAME.files` and cooked files in `NAME.cooked`.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/core/result.hpp>

namespace kitloft::detail {

inline constexpr std::string_view fetch_index_ending = ".index";

struct FetchEntry {
    std::string path{};
    std::string cooked_kind{};  ///< Empty for the original.
    std::uint64_t size_bytes = 0;
    std::uint64_t hash = 0;  ///< `fnv1a_64` of the contents.
};

[[nodiscard]] std::string write_fetch_index(const std::vector<FetchEntry>& entries);
[[nodiscard]] Result<std::vector<FetchEntry>> read_fetch_index(std::string_view text);

/// Where the file is, from the folder of the page.
[[nodiscard]] std::string served_path(std::string_view pack, const FetchEntry& entry);
/// The same as a relative URL, which differs for each version of the file so that no cache mixes two exports.
[[nodiscard]] std::string served_url(std::string_view pack, const FetchEntry& entry);
/// What is served for these contents. A browser gives a blocking request its answer only as text, and would take a
/// byte-order mark for that text's encoding. So contents that start with one get a byte in front.
[[nodiscard]] std::string served_bytes(std::string_view contents);

}  // namespace kitloft::detail
