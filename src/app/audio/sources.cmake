target_sources(kitloft_app PRIVATE
    audio/audio.cpp audio/clip_buffers.cpp audio/openal_device.cpp audio/playback.cpp audio/silent_device.cpp
    audio/sound_device.cpp audio/spatial.cpp audio/stream_feed.cpp audio/voice_choice.cpp)
