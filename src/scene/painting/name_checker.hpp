#pragma once

#include <set>
#include <string>
#include <utility>

#include <kitloft/core/log.hpp>

namespace kitloft {
class World;
struct ModelAnimator;
struct ModelInstance;
}  // namespace kitloft

namespace kitloft::detail {

/// Warns once of each tag, clip or joint that a component names and its asset lacks, and of a borrowed clip that fits
/// no node.
class NameChecker {
public:
    explicit NameChecker(Log log) noexcept : log_(std::move(log)) {}

    void check(const World& world);

private:
    void check_clip(const ModelAnimator& animator, const ModelInstance& instance);
    /// `present` are things with a `name`.
    template <class Things>
    void warn(std::string_view path, const char* kind, const std::string& name, const Things& present);

    Log log_;
    std::set<std::string> warned_;
};

}  // namespace kitloft::detail
