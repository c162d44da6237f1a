target_sources(kitloft_formats PRIVATE
    audio/decode.cpp audio/drlibs.cpp audio/loaders.cpp audio/openmpt.cpp audio/opus.cpp audio/sndfile.cpp
    audio/sound_file.cpp audio/tracker.cpp audio/tracker_layout.cpp audio/vorbis.cpp)
if(TARGET kitloft_lib::drlibs)
    # It leaves its macros and short static names behind.
    set_source_files_properties(audio/drlibs.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
