# dr_libs is headers alone.
find_path(KITLOFT_DRLIBS_FOLDER dr_wav.h PATH_SUFFIXES dr_libs)
if(KITLOFT_DRLIBS_FOLDER)
    kitloft_found_library(drlibs)
    target_include_directories(kitloft_lib::drlibs INTERFACE ${KITLOFT_DRLIBS_FOLDER})
endif()
