target_sources(kitloft_app PRIVATE
    audio/audio.cpp audio/clip_buffers.cpp audio/openal_device.cpp audio/playback.cpp audio/silent_device.cpp
    audio/sound_device.cpp audio/stream_feed.cpp)
