#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fuzz {

struct Outcome {
    bool accepted = false;
    std::string fault{};  ///< A promise that was not kept. Refusing the input is not a fault.
};

/// One parser, reached as a game reaches it. Its seeds are in seeds/NAME.
struct Target {
    std::string_view name;
    Outcome (*run)(std::string_view input);
};

[[nodiscard]] std::span<const Target> targets();

[[nodiscard]] std::vector<Target> effects_targets();
[[nodiscard]] std::vector<Target> map_targets();
[[nodiscard]] std::vector<Target> media_targets();
[[nodiscard]] std::vector<Target> model_targets();
[[nodiscard]] std::vector<Target> sheet_targets();
[[nodiscard]] std::vector<Target> stream_targets();

[[nodiscard]] Outcome copied_entities(std::string_view input);
[[nodiscard]] Outcome deltas(std::string_view input);
[[nodiscard]] Outcome replay(std::string_view input);
[[nodiscard]] Outcome sound(std::string_view input);
[[nodiscard]] Outcome theme(std::string_view input);

}  // namespace fuzz
