#pragma once

// What the tests of reflect and of save share. It needs only reflect.

#include <cstdint>
#include <string>
#include <string_view>

#include <kitloft/reflect.hpp>

namespace reflect_test {

using namespace kitloft;

/// A component that is stored in a sparse set. Schemas that are passed to these functions describe it.
struct Stunned {
    static constexpr auto storage = Storage::sparse;
    int frames = 0;
};

/// Every entity in visiting order, with its links and described values, and the described resources. It is made
/// without the code that writes files, so that the two cannot share a mistake.
[[nodiscard]] std::string world_dump(const World& world, const Schema& schema);

/// The contents of a save, which must succeed.
[[nodiscard]] std::string encoded(const World& world, const Schema& schema);

/// The message, or nothing for a success.
template <class T>
[[nodiscard]] std::string failure(const Result<T>& result) {
    return result ? std::string{} : result.error().message;
}

/// A save that is never written again, from tests/save/data.
[[nodiscard]] std::string frozen_file(std::string_view name);

/// A save with its checksum turned off and the first `from` replaced.
[[nodiscard]] std::string edited(std::string save, std::string_view from, std::string_view to);

/// Saves and loads random worlds, and expects each to come back the same and to continue the same.
void expect_random_worlds_to_round_trip(const Schema& schema, Assets& assets);

/// Changes digits of a save, and expects `try_saved_game` to find no fault with either schema.
void expect_mutations_to_be_harmless(const std::string& save, const Schema& schema, const Schema& smaller);

}  // namespace reflect_test
