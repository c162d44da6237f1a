#pragma once

// What the writer and the reader of saved games agree on. docs/saving.md has the format.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <kitloft/core/detail/fnv.hpp>
#include <kitloft/core/error.hpp>
#include <kitloft/ecs/traits.hpp>

namespace kitloft::detail {

/// The first is still written for a world with no relations and no disabled entities, so that older games open it.
inline constexpr int first_save_format = 1;
inline constexpr int save_format = 2;
inline constexpr std::string_view save_kind = "saved world";

/// 64-bit FNV-1a of lines, each followed by one newline whatever ends it in the file.
class LineChecksum {
public:
    void add(std::string_view line) noexcept { sum_ = fnv1a_64("\n", fnv1a_64(line, sum_)); }
    /// Adds the start of a line, whose rest is then given to `add`.
    void add_part(std::string_view part) noexcept { sum_ = fnv1a_64(part, sum_); }

    /// The last line of a file that has the lines so far.
    [[nodiscard]] std::string last_line() const {
        std::string digits;
        for (int shift = 60; shift >= 0; shift -= 4) digits += "0123456789abcdef"[sum_ >> shift & 15U];
        return R"({"end":")" + digits + R"("})";
    }

private:
    std::uint64_t sum_ = fnv1a_64_basis;
};

/// In place of the checksum, for a file that was edited by hand.
inline constexpr std::string_view unchecked_last_line = R"({"end":"unchecked"})";

inline Error save_too_large(std::uint64_t limit_bytes) {
    return {"the save is over " + std::to_string(limit_bytes) +
                " bytes. Raise limit_bytes in the options, for saving and loading alike.",
            ErrorCode::over_limit};
}

/// A component, resource or relation that a file has and the schema lacks.
struct UnknownType {
    std::string name;
    /// Its line of the file, which for a resource has the value too. A relation's stops before the number of rows.
    std::string declaration;
};

struct UnknownValue {
    std::shared_ptr<const UnknownType> type;
    std::string json;  ///< Of a component or relation.
};

/// Keeps unknown values for the next save. It is a component for an entity's, and a resource for the world's.
struct UnknownValues {
    static constexpr auto storage = Storage::sparse;
    static constexpr auto in_snapshots = InSnapshots::copy;

    std::vector<UnknownValue> values{};
};

/// Keeps the unknown relations from one entity to another. It is a relation itself, so it goes when either does.
struct UnknownRelations {
    static constexpr auto in_snapshots = InSnapshots::copy;

    struct Row {
        UnknownValue value{};
        std::size_t order = 0;  ///< Among all of the file's.
    };
    std::vector<Row> rows{};
};

}  // namespace kitloft::detail
