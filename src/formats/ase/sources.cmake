target_sources(kitloft_formats PRIVATE
    ase/blend.cpp ase/file.cpp ase/flatten.cpp ase/image.cpp ase/loaders.cpp ase/pages.cpp ase/palette.cpp ase/tags.cpp
    ase/user_data.cpp)
