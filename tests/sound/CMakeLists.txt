kitloft_test(sound USES formats NEEDS openmpt sndfile spng SOURCES
    audio_test.cpp flac_test.cpp loop_points_test.cpp mp3_test.cpp ogg_test.cpp tracker_test.cpp wav_test.cpp
    whole_sound_test.cpp)
