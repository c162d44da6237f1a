#pragma once

namespace kitloft {

/// One piece of work on one thread.
struct ProfilerZone {
    /// Later releases may add kinds.
    enum class Kind {
        system,       ///< A system's function, without its run condition or the applying of its commands.
        first_step,   ///< Finding, reading and decoding an asset's file.
        second_step,  ///< Finishing the asset on the owning thread. A load that has failed by then has none.
    };

    Kind kind = Kind::system;
    /// The system's name or the asset's path. It is valid until `ProfilerCallbacks::end` returns.
    const char* name = "";
};

/// Tells a profiler what a `Schedule` or an `Assets` is doing. Either callback may be null.
///
/// Both are called on the thread that does the work, so on several at once, and must not throw. Each `begin` has its
/// `end`, also if the work throws, and one thread's zones nest.
struct ProfilerCallbacks {
    void (*begin)(const ProfilerZone& zone, void* context) = nullptr;
    void (*end)(const ProfilerZone& zone, void* context) = nullptr;
    /// Is passed to both, and must outlive the `Schedule` or `Assets`.
    void* context = nullptr;
};

}  // namespace kitloft
