#pragma once

// A window and a sound device that exist only in memory. Like a browser's, the device has no current context.

#include <algorithm>
#include <deque>
#include <utility>
#include <vector>

#include <SDL_events.h>
#include <gtest/gtest.h>

#include "app/app_access.hpp"
#include "app/window/null_window.hpp"

namespace kitloft {

/// A window that counts as shown, on a display of twice the usual density.
class FakeWindow final : public detail::NullWindow {
public:
    explicit FakeWindow(glm::ivec2 points) : NullWindow(points), now{points, 2 * points, Display::window} {}

    [[nodiscard]] Display display() const noexcept override { return Display::window; }
    [[nodiscard]] detail::WindowStatus status() const noexcept override { return now; }
    [[nodiscard]] std::string key_label(Key key) const override { return key == Key::w ? "Z" : ""; }

    void set_title(const std::string& text) override { title = text; }
    void set_size(glm::ivec2 points) override {
        now.size = points;
        now.pixel_size = 2 * points;
    }
    void set_fullscreen(bool on) override { now.fullscreen = on; }
    void set_vsync(bool on) override { vsync = on; }
    void set_cursor(Cursor wanted) override { cursor = wanted; }
    void set_text_input(bool on) override { text_input = on; }
    void set_caret(const Rect& points) override { caret = points; }

    bool poll_event(SDL_Event& event) override {
        if (events.empty()) return false;
        event = events.front();
        events.pop_front();
        return true;
    }
    void present() noexcept override { ++presents; }

    detail::WindowStatus now;
    std::deque<SDL_Event> events;
    std::string title;
    Cursor cursor = Cursor::shown;
    bool vsync = false;
    bool text_input = false;
    Rect caret;
    int presents = 0;
};

struct FakeBuffer final : detail::SoundBuffer {
    bool upload(std::span<const std::int16_t> given, int given_channels, int /*sample_rate*/) override {
        samples.assign(given.begin(), given.end());
        channels = given_channels;
        return true;
    }

    std::vector<std::int16_t> samples;
    int channels = 0;
};

/// Nothing plays by itself: a test sets `now` or `played`.
struct FakeSource final : detail::SoundSource {
    explicit FakeSource(std::vector<FakeSource*>& list) : all(list) { all.push_back(this); }
    ~FakeSource() override { std::erase(all, this); }

    void set_buffer(const detail::SoundBuffer& buffer, bool /*loop*/) override { queue(buffer); }
    void queue(const detail::SoundBuffer& buffer) override {
        buffers.push_back(&static_cast<const FakeBuffer&>(buffer));
    }
    std::size_t unqueue_played() override {
        buffers.erase(buffers.begin(), buffers.begin() + static_cast<std::ptrdiff_t>(played));
        return std::exchange(played, 0);
    }

    [[nodiscard]] State state() const override { return now; }
    void play() override { now = State::playing; }
    void pause() override { now = State::paused; }
    void rewind() override { now = State::ready; }
    void set_mix(float gain, float pitch, float pan) override { mix = {gain, pitch, pan}; }

    std::vector<FakeSource*>& all;
    std::vector<const FakeBuffer*> buffers;
    std::size_t played = 0;
    State now = State::ready;
    std::vector<float> mix;
};

class FakeSoundDevice final : public detail::SoundDevice {
public:
    ~FakeSoundDevice() override { EXPECT_TRUE(sources.empty()) << "a source has outlived its device"; }

    std::unique_ptr<detail::SoundBuffer> make_buffer() override { return std::make_unique<FakeBuffer>(); }
    std::unique_ptr<detail::SoundSource> make_source() override {
        return sources.size() < source_limit ? std::make_unique<FakeSource>(sources) : nullptr;
    }
    void set_master_volume(float volume) override { master_volume = volume; }
    void render(std::span<float> samples) override { frames_rendered += samples.size() / 2; }

    std::vector<FakeSource*> sources;
    std::size_t source_limit = 8;
    std::size_t frames_rendered = 0;
    float master_volume = 1;

private:
    void* make_current() noexcept override { return nullptr; }
    void restore_current(void* /*previous*/) noexcept override {}
};

/// Makes apps on the fakes. The pointers lead to those of the last app, which owns them.
struct FakePlatform {
    [[nodiscard]] Result<std::unique_ptr<App>> create(AppOptions options) {
        const auto open_window = [this](const std::string&, const WindowOptions& wanted, Display) {
            auto made = std::make_unique<FakeWindow>(wanted.size);
            window = made.get();
            return std::unique_ptr<detail::WindowBackend>{std::move(made)};
        };
        using Device = std::unique_ptr<detail::SoundDevice>;
        const auto open_sound_device = [this](const detail::SoundDeviceOptions& wanted) -> Result<Device> {
            if (wanted.output == AudioOutput::device && !has_sound_card) return Error{"no card", ErrorCode::device};
            auto made = std::make_unique<FakeSoundDevice>();
            sound = made.get();
            return Device{std::move(made)};
        };
        return detail::AppAccess::create(std::move(options), {open_window, open_sound_device});
    }

    bool has_sound_card = true;
    FakeWindow* window = nullptr;
    FakeSoundDevice* sound = nullptr;
};

}  // namespace kitloft
