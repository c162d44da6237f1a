#pragma once

#include <cstdarg>
#include <cstddef>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include <gmock/gmock.h>
#include <raylib.h>

#include <kitloft/raylib.hpp>

#include "support/adapter_files.hpp"

namespace support {

/// raylib's log tells of every object that it makes or unloads, and its callback takes nothing of ours.
class RaylibLog {
public:
    RaylibLog() {
        lines().clear();
        SetTraceLogCallback([](int, const char* format, va_list) {
            const std::lock_guard lock(mutex());
            lines().push_back({format, std::this_thread::get_id()});
        });
    }

    /// How many lines have these words, from this thread or else from the others.
    static int count(std::string_view words, bool here = true) {
        const std::lock_guard lock(mutex());
        int found = 0;
        for (const Line& line : lines()) {
            if (line.format.find(words) != std::string::npos && (line.thread == std::this_thread::get_id()) == here) {
                ++found;
            }
        }
        return found;
    }

private:
    struct Line {
        std::string format;
        std::thread::id thread;
    };

    static std::vector<Line>& lines() {
        static std::vector<Line> all;
        return all;
    }
    static std::mutex& mutex() {
        static std::mutex one;
        return one;
    }
};

struct RaylibWindow {
    RaylibWindow() { InitWindow(64, 64, "test"); }
    ~RaylibWindow() {
        if (IsWindowReady()) CloseWindow();
    }
};

struct RaylibGame : testing::Test, RaylibLog, RaylibWindow, GameFiles {
    kitloft::raylib::Loaders loaders = kitloft::raylib::add_loaders(assets);
};

inline constexpr Color red{255, 0, 0, 255};
inline constexpr Color green{0, 255, 0, 255};
inline constexpr Color blue{0, 0, 255, 255};
inline constexpr std::string_view texture_unloaded = "Unloaded texture data";

/// A picture of one colour.
inline std::string png_file(Color color, int width = 4, int height = 4) {
    const Image image = GenImageColor(width, height, color);
    int size = 0;
    unsigned char* bytes = ExportImageToMemory(image, ".png", &size);
    std::string file{reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size)};
    MemFree(bytes);
    UnloadImage(image);
    return file;
}

/// Whether `draw` leaves the middle of the window in this colour.
inline testing::AssertionResult paints(Color expected, const std::function<void()>& draw) {
    BeginDrawing();
    ClearBackground(BLACK);
    draw();
    rlDrawRenderBatchActive();
    const Image screen = LoadImageFromScreen();
    const Color found = GetImageColor(screen, 32, 32);
    UnloadImage(screen);
    EndDrawing();
    return testing::AssertionResult{ColorIsEqual(found, expected)} << "it is " << +found.r << ' ' << +found.g << ' '
                                                                   << +found.b;
}

}  // namespace support
