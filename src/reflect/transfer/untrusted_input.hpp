#pragma once

// What the readers of copies and of deltas both do about input that may come from anyone.

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>

#include <kitloft/core/result.hpp>

#include "assets/paths.hpp"
#include "core/escape.hpp"
#include "core/quote.hpp"
#include "reflect/json_values.hpp"

namespace kitloft::detail {

/// `option` is the name of the limit in the call's options.
[[nodiscard]] inline Error over_input_limit(std::string_view what, std::uint64_t limit, std::string_view option) {
    return {std::string{what} + " would pass the limit of " + std::to_string(limit) +
                ". If the source is trusted, raise " + std::string{option} + " in the options.",
            ErrorCode::over_limit};
}

/// Counts the memory that decoding is about to take.
class DecodingBudget {
public:
    /// What is counted for an entity, a component, a link or a relation, beside its value.
    static constexpr std::uint64_t record_bytes = 128;

    explicit DecodingBudget(std::uint64_t limit_bytes) noexcept : limit_bytes_(limit_bytes) {}

    Result<void> spend(std::uint64_t bytes) {
        if (bytes > limit_bytes_ - spent_bytes_) return exceeded();
        spent_bytes_ += bytes;
        return {};
    }

    /// Counts what `Assets` keeps about an asset, the first time that the input names it. Assets of one path are
    /// found by comparing their settings in turn, so that search counts too, or it could take quadratic time.
    Result<void> spend_on_asset(const AnyHandle& handle) {
        constexpr std::uint64_t asset_record_bytes = 1024;
        constexpr std::uint64_t free_comparisons = 64;
        constexpr std::uint64_t comparison_bytes = 16;
        std::uint64_t*& with_its_path = count_for_asset_[handle.id().index];
        if (with_its_path == nullptr) {
            with_its_path = &count_for_path_[fold_path(handle.path())];
            ++*with_its_path;
            if (Result<void> spent = spend(asset_record_bytes); !spent) return spent;
        }
        if (*with_its_path <= free_comparisons || spend((*with_its_path - free_comparisons) * comparison_bytes)) {
            return {};
        }
        return over_input_limit(
            "loading " + in_quotes(handle.path()) + " with " + std::to_string(*with_its_path) + " different settings",
            limit_bytes_, "limit_memory_bytes");
    }

    [[nodiscard]] Error exceeded() const {
        return over_input_limit("its bytes of memory", limit_bytes_, "limit_memory_bytes");
    }

private:
    std::uint64_t limit_bytes_;
    std::uint64_t spent_bytes_ = 0;
    std::map<std::string, std::uint64_t> count_for_path_;  ///< The assets that the input has named with each.
    std::unordered_map<std::uint32_t, std::uint64_t*> count_for_asset_;  ///< By the index of its id.
};

/// Reads values within a budget, and starts loading their assets. It refers to both arguments.
[[nodiscard]] inline JsonReading reading_within(DecodingBudget& budget, const HandleLoader& loader) {
    return {.asset = [&budget, &loader](const AssetRequest& asked) -> Result<AnyHandle> {
                AnyHandle handle = asked.handle_type->load(loader, asked.path, asked.options);
                if (const Result<void> spent = budget.spend_on_asset(handle); !spent) return spent.error();
                return handle;
            },
            .reserve = [&budget](std::uint64_t bytes) { return budget.spend(bytes); }};
}

/// Puts the place in front. The parser and a game's own hooks may quote the input as it is, so the whole is escaped.
[[nodiscard]] inline Error printable_error(Error error, const std::string& place) {
    error.message = place + ": " + printable_line(error.message);
    return error;
}

/// Finds cycles of parent links. Over all its calls it climbs each link once. `Id{}` is no parent.
template <class Id>
class ParentCycles {
public:
    template <class ParentOf>
    [[nodiscard]] bool found_above(Id child, const ParentOf& parent_of) {
        ++climb_;
        for (Id at = child; at != Id{}; at = parent_of(at)) {
            const auto [visit, first] = climb_of_.emplace(at, climb_);
            if (!first) return visit->second == climb_;
        }
        return false;
    }

private:
    std::map<Id, std::size_t> climb_of_;
    std::size_t climb_ = 0;
};

}  // namespace kitloft::detail
