kitloft_module(app SOURCES
    app.cpp command_line.cpp loop.cpp screen.cpp screen_stack.cpp window.cpp
    control.cpp devices.cpp input.cpp input_state.cpp
    audio.cpp clip_buffers.cpp openal.cpp playback.cpp stream_feed.cpp
    data_folder.cpp replay/player.cpp replay/playing.cpp replay/recorder.cpp replay/recording.cpp)
