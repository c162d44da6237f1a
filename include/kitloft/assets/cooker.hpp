#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include <kitloft/assets/load_context.hpp>
#include <kitloft/core/result.hpp>

namespace kitloft {

/// Makes fast-loading copies of files, for a pack to hold beside the originals. A loader whose `LoaderOptions::cooked`
/// is this `kind` is given the copy in place of the file. It is given unchecked, for speed, so put a version and a
/// checksum in it, and have the loader call `LoadContext::read_original` when either is wrong.
struct Cooker {
    /// A short word in ASCII letters and digits, such as "image". Each cooker of a pack needs its own.
    std::string kind{};
    /// As in `LoaderOptions`. Empty takes every file.
    std::vector<std::string> extensions{};
    /// Raise it whenever `cook` gives other bytes than it did, so that repacking keeps none of the old copies.
    unsigned revision = 1;
    /// Runs on several threads at once. It sees no file but the one being cooked, so a copy cannot go stale through
    /// another. No bytes means that this file needs no copy; an error becomes a warning, and the file goes without.
    std::function<Result<std::vector<std::byte>>(LoadContext&)> cook{};
};

}  // namespace kitloft
