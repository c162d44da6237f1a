#pragma once

#include <cstddef>
#include <memory>

#include <kitloft/app/app.hpp>
#include <kitloft/save/schema.hpp>

#include "soak/editor.hpp"
#include "soak/traveller.hpp"

namespace soak {

struct Counts {
    std::size_t levels = 0;
    std::size_t spawns = 0;
    std::size_t saves = 0;
    std::size_t prefab_reloads = 0;
    std::size_t errors_logged = 0;
    std::size_t regions_woken = 0;
    std::size_t bytes_spilled = 0;
};

/// A game in a hidden window. Its first level lasts as long as it does, and the others come and go above that.
class Game {
public:
    explicit Game(Editor& editor);

    /// Plays the first level, two others and a streamed world while files are edited. It ends as it began, with every
    /// file restored and nothing cached, so the memory in use after one round can be compared with that after another.
    kitloft::Result<void> play_round();
    /// Leaves every level. An error names whatever is then still in memory.
    kitloft::Result<void> finish();

    [[nodiscard]] kitloft::App& app() const noexcept { return *app_; }
    [[nodiscard]] const Counts& counts() const noexcept { return counts_; }

private:
    class Playing;

    kitloft::Result<void> play_level();
    void settle();

    Editor* editor_;
    Counts counts_;
    kitloft::Schema schema_;
    std::unique_ptr<kitloft::App> app_;
    kitloft::AssetHook counting_;
    std::unique_ptr<Traveller> traveller_;
};

}  // namespace soak
