#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <kitloft/assets/detail/loader.hpp>

namespace kitloft::detail {

struct Loader : ErasedLoader {
    std::vector<std::string> endings;  ///< Extensions in lower case, each with its dot.
    std::string cooked;
    bool last_resort;
    bool yields;
};

/// The loaders of one `Assets`, chosen by type and extension. Safe on any thread.
class LoaderSet {
public:
    using Loaders = std::vector<std::shared_ptr<const Loader>>;

    void add(ErasedLoader loader, const LoaderOptions& options);
    /// Returns them, so that the caller decides where what they captured is destroyed.
    [[nodiscard]] Loaders remove(TypeId type);
    [[nodiscard]] Loaders remove_all();

    [[nodiscard]] bool has_any(TypeId type) const;
    /// The best for a file, or for a labelled part of it. Null if none takes it.
    [[nodiscard]] std::shared_ptr<const Loader> choose(TypeId type, std::string_view path, bool part) const;
    /// Says why `choose` found none, and what to export the file as if one of the loaders would take that.
    [[nodiscard]] Error none_takes(TypeId type, std::string_view path, bool part) const;

private:
    [[nodiscard]] const Loaders& of(TypeId type) const;
    [[nodiscard]] std::shared_ptr<const Loader> best(TypeId type, std::string_view key, bool part) const;

    mutable std::mutex mutex_;
    std::unordered_map<TypeId, Loaders> by_type_;
};

}  // namespace kitloft::detail
