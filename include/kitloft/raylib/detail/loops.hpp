#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include <raylib.h>

#include <kitloft/assets/handle.hpp>
#include <kitloft/raylib/detail/levels.hpp>
#include <kitloft/raylib/detail/sound_file.hpp>
#include <kitloft/raylib/options.hpp>

namespace kitloft::raylib::detail {

/// The sounds that are looping. raylib cannot loop a `Sound`, so each is streamed from its file as music, which leaves
/// no gap. One that the game made has no file, and is played again by the first update after it ends.
class Loops {
public:
    void keep_file(const ::Sound& sound, const SoundFile& file) { files_.insert_or_assign(&sound, file); }
    void forget_file(const ::Sound& sound) { files_.erase(&sound); }

    /// The sound must be ready, and the device open.
    bool play(Voice voice, const Handle<::Sound>& sound, const PlayOptions& options) {
        Loop loop{sound, voice, options.pitch, {options.volume, options.pan, options.fade_seconds}};
        if (!start(loop)) return false;
        loops_.push_back(std::move(loop));
        return true;
    }

    /// The device must be open.
    void update() {
        for (Loop& loop : loops_) {
            if (loop.version != loop.sound.version() && loop.sound.ready()) start(loop);
            if (loop.mix.advance()) apply_mix(loop);
            if (loop.stream) UpdateMusicStream(*loop.stream);
            if (loop.alias && !IsSoundPlaying(*loop.alias)) PlaySound(*loop.alias);
        }
        std::erase_if(loops_, [](const Loop& loop) { return (!loop.stream && !loop.alias) || loop.mix.faded_out(); });
    }

    [[nodiscard]] bool playing(Voice voice) const { return std::ranges::count(loops_, voice, &Loop::voice) != 0; }

    /// The device must be open.
    template <class Change>
    void change(Voice voice, const Change& edit) {
        const auto loop = std::ranges::find(loops_, voice, &Loop::voice);
        if (loop == loops_.end()) return;
        edit(loop->mix);
        apply_mix(*loop);
        if (loop->mix.faded_out()) loops_.erase(loop);
    }

    [[nodiscard]] std::size_t count() const noexcept { return loops_.size(); }
    void stop() { loops_.clear(); }
    void stop_oldest() { loops_.erase(loops_.begin()); }
    void stop(AssetId id) {
        std::erase_if(loops_, [id](const Loop& loop) { return loop.sound.id() == id; });
    }

private:
    struct Loop {
        Handle<::Sound> sound;
        Voice voice;
        float pitch;
        VoiceMix mix;
        std::uint32_t version = 0;
        std::shared_ptr<OpenMusic> stream{};
        std::shared_ptr<const ::Sound> alias{};
    };

    static void apply_mix(const Loop& loop) {
        if (loop.stream) set_levels(*loop.stream, loop.mix);
        if (loop.alias) set_levels(*loop.alias, loop.mix);
    }

    bool start(Loop& loop) const {
        loop = {loop.sound, loop.voice, loop.pitch, loop.mix, loop.sound.version()};
        if (const auto file = files_.find(loop.sound.get()); file != files_.end()) {
            Result<std::shared_ptr<OpenMusic>> music = open_music(file->second);
            if (!music) return false;
            loop.stream = std::move(*music);
            loop.stream->looping = true;
            apply_mix(loop);
            SetMusicPitch(*loop.stream, loop.pitch);
            PlayMusicStream(*loop.stream);
            UpdateMusicStream(*loop.stream);
            return true;
        }
        const ::Sound alias = LoadSoundAlias(*loop.sound);
        if (alias.stream.buffer == nullptr) return false;
        loop.alias = {new ::Sound{alias}, [](const ::Sound* ended) {
                          if (IsAudioDeviceReady()) UnloadSoundAlias(*ended);
                          delete ended;
                      }};
        apply_mix(loop);
        SetSoundPitch(alias, loop.pitch);
        PlaySound(alias);
        return true;
    }

    std::map<const ::Sound*, SoundFile> files_;
    std::vector<Loop> loops_;  // Oldest first.
};

}  // namespace kitloft::raylib::detail
