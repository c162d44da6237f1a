#include <algorithm>

#include <kitloft/ecs/detail/query_iterator.hpp>

namespace kitloft::detail {
namespace {

SharedWalk* unshared(SharedWalk* shared, std::size_t visited) noexcept {
    if (shared->holders == 1) return shared;
    // NOLINTNEXTLINE(bugprone-unhandled-exception-at-new): running out of memory stops the program.
    auto* const own = new SharedWalk(Walk::Fork{}, shared->walk);
    release_walk(shared, visited);
    return own;
}

}  // namespace

SharedWalk* open_walk(const Selection& selection) noexcept {
    // NOLINTNEXTLINE(bugprone-unhandled-exception-at-new): running out of memory stops the program.
    return new SharedWalk(selection);
}

void release_walk(SharedWalk* shared, std::size_t visited) noexcept {
    shared->reached = std::max(shared->reached, visited);
    if (--shared->holders != 0) return;
    shared->walk.stamp_run(shared->reached);
    delete shared;
}

SharedWalk* with_next_run(SharedWalk* shared, std::size_t visited) noexcept {
    shared = unshared(shared, visited);
    // A copy that has let go may have come further, and written there.
    if (shared->reached > visited) shared->walk.stamp_run(shared->reached);
    shared->reached = 0;
    if (shared->walk.next_run(visited)) return shared;
    delete shared;
    return nullptr;
}

SharedWalk* with_next_candidates(SharedWalk* shared) noexcept {
    shared = unshared(shared, 1);
    shared->candidates = shared->walk.next_candidates();
    if (!shared->candidates.empty()) return shared;
    delete shared;
    return nullptr;
}

}  // namespace kitloft::detail
