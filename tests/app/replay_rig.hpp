#pragma once

#include <fstream>
#include <iterator>

#include <SDL.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "make_app.hpp"
#include "support/temp_folder.hpp"

namespace kitloft {

/// A recording's file, a player's data folder, and what the apps that use them log.
class Replay : public testing::Test {
protected:
    [[nodiscard]] AppOptions plain_options() {
        AppOptions options = small_options();
        options.data_folder = folder.text_path("data");
        options.log.sink = [this](LogLevel, std::string_view message) { logged.append(message).append("\n"); };
        return options;
    }
    [[nodiscard]] AppOptions to_record() {
        AppOptions options = plain_options();
        options.record = file;
        return options;
    }
    [[nodiscard]] AppOptions to_replay() {
        AppOptions options = plain_options();
        options.replay = file;
        return options;
    }

    [[nodiscard]] std::string read(std::string_view name = "run.replay") const {
        std::ifstream in{folder.path(name), std::ios::binary};
        return {std::istreambuf_iterator<char>{in}, {}};
    }

    support::TempFolder folder;
    std::string file = folder.text_path("run.replay");
    std::string logged;
};

inline SDL_Event key_change(SDL_Scancode code, bool down) {
    SDL_Event event{};
    event.key.type = down ? SDL_KEYDOWN : SDL_KEYUP;
    event.key.state = down ? SDL_PRESSED : SDL_RELEASED;
    event.key.keysym.scancode = code;
    return event;
}

}  // namespace kitloft
