#pragma once

#include <string>

namespace kitloft {

/// The kind of an `Error`, for programs and tests to match. Later releases may add kinds.
enum class ErrorCode {
    bad_data,     ///< The contents are broken, or are not what was asked for.
    not_found,    ///< No such file, label or entity.
    io,           ///< The system refused a read or a write.
    bad_path,     ///< A path leads outside the mounts, or matches two files.
    over_limit,   ///< The input is past a stated limit.
    unsupported,  ///< No loader, library or device feature can do it.
    cycle,        ///< Something would depend on, or be the parent of, itself.
    dependency,   ///< A dependency has failed or is missing.
    cancelled,    ///< The work was cancelled.
    device,       ///< A window, graphics or sound device failed.
    bad_usage,    ///< A command line is wrong.
    miscased,     ///< A path differs in letter case from its file's. Only ever a warning.
    drift,        ///< A desync: a replay differs from its recording, or a delta starts from another state.
};

/// Says what went wrong, where, and what to try.
struct Error {
    /// The whole text, ready to show. A loader leaves the place out: `Assets` puts the file and line in front.
    /// Names from files are in it as they are; `Log::write` escapes what a terminal would act on.
    std::string message{};
    ErrorCode code = ErrorCode::bad_data;
    int line = 0;        ///< Counted from 1; 0 where there is none.
    std::string file{};  ///< The file at fault, if any.
};

}  // namespace kitloft
