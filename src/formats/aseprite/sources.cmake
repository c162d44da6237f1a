target_sources(kitloft_formats PRIVATE
    aseprite/frame_names.cpp aseprite/labelled_sprites.cpp aseprite/loaders.cpp aseprite/parse_sheet.cpp
    aseprite/place_tags.cpp aseprite/read_sheet.cpp aseprite/read_tags.cpp aseprite/split_tags.cpp
    aseprite/tag_labels.cpp aseprite/whole_sprites.cpp)
include(ase/sources.cmake)
include(atlas/sources.cmake)
