# Other people's libraries: how each is found, the oldest version that will do, and what packagers call it.
#
# PACKAGE is the CMake package that its makers install, or with MODULE the one that CMake itself describes. TARGETS are
# that package's names for it, of which the first that exists is used. PKG_CONFIG modules are tried next. A library
# that takes more finding has a script in libraries/ as well. HEADER leads an export to the licence of one that has no
# shared library.

function(kitloft_library_row name title)
    cmake_parse_arguments(PARSE_ARGV 2 row MODULE "PACKAGE;LEAST;HEADER;APT;VCPKG;BREW" "TARGETS;PKG_CONFIG")
    set(row_TITLE "${title}")
    foreach(field TITLE MODULE PACKAGE LEAST HEADER APT VCPKG BREW TARGETS PKG_CONFIG)
        set_property(GLOBAL PROPERTY KITLOFT_LIBRARY_${name}_${field} "${row_${field}}")
    endforeach()
endfunction()

# Sets a variable for each field named, such as row_LEAST, to the library's value. It is empty if there is none.
macro(kitloft_read_library_row name)
    foreach(kitloft_field ${ARGN})
        get_property(row_${kitloft_field} GLOBAL PROPERTY KITLOFT_LIBRARY_${name}_${kitloft_field})
    endforeach()
endmacro()

kitloft_library_row(box2d Box2D PACKAGE box2d TARGETS box2d::box2d APT libbox2d-dev)
kitloft_library_row(cli11 CLI11 LEAST 2.0 PACKAGE CLI11 TARGETS CLI11::CLI11 PKG_CONFIG CLI11
                    APT libcli11-dev VCPKG cli11 BREW cli11)
kitloft_library_row(deflate libdeflate LEAST 1.10 PACKAGE libdeflate
                    TARGETS libdeflate::libdeflate_shared libdeflate::libdeflate_static PKG_CONFIG libdeflate
                    APT libdeflate-dev VCPKG libdeflate BREW libdeflate)
kitloft_library_row(drlibs dr_libs HEADER dr_wav.h VCPKG drlibs)
kitloft_library_row(entt EnTT PACKAGE EnTT TARGETS EnTT::EnTT VCPKG entt)
kitloft_library_row(epoxy libepoxy LEAST 1.5 PKG_CONFIG epoxy APT libepoxy-dev VCPKG libepoxy BREW libepoxy)
# vcpkg's port is not named: only the system's own build knows where the player's settings and fonts are.
kitloft_library_row(fontconfig fontconfig LEAST 2.12 PKG_CONFIG fontconfig APT libfontconfig-dev)
kitloft_library_row(freetype FreeType LEAST 2.10 MODULE PACKAGE Freetype TARGETS Freetype::Freetype
                    APT libfreetype-dev VCPKG freetype BREW freetype)
kitloft_library_row(fribidi FriBidi LEAST 1.0 PKG_CONFIG fribidi APT libfribidi-dev VCPKG fribidi BREW fribidi)
kitloft_library_row(glfw GLFW LEAST 3.3 PACKAGE glfw3 TARGETS glfw PKG_CONFIG glfw3 APT libglfw3-dev VCPKG glfw3 BREW glfw)
kitloft_library_row(glm glm LEAST 0.9.9 PACKAGE glm TARGETS glm::glm PKG_CONFIG glm HEADER glm/glm.hpp
                    APT libglm-dev VCPKG glm BREW glm)
kitloft_library_row(harfbuzz HarfBuzz LEAST 2.6 PACKAGE harfbuzz TARGETS harfbuzz::harfbuzz PKG_CONFIG harfbuzz
                    APT libharfbuzz-dev VCPKG harfbuzz BREW harfbuzz)
kitloft_library_row(imgui "Dear ImGui" LEAST 1.86 PACKAGE imgui TARGETS imgui::imgui imgui PKG_CONFIG imgui
                    APT libimgui-dev VCPKG imgui)
kitloft_library_row(jpeg libjpeg-turbo MODULE PACKAGE JPEG TARGETS JPEG::JPEG PKG_CONFIG libjpeg
                    APT libjpeg-dev VCPKG libjpeg-turbo BREW jpeg-turbo)
kitloft_library_row(json nlohmann-json LEAST 3.10 PACKAGE nlohmann_json TARGETS nlohmann_json::nlohmann_json
                    PKG_CONFIG nlohmann_json HEADER nlohmann/json.hpp
                    APT nlohmann-json3-dev VCPKG nlohmann-json BREW nlohmann-json)
kitloft_library_row(libpng libpng LEAST 1.6 MODULE PACKAGE PNG TARGETS PNG::PNG PKG_CONFIG libpng
                    APT libpng-dev VCPKG libpng BREW libpng)
kitloft_library_row(libzip libzip LEAST 1.6 PACKAGE libzip TARGETS libzip::zip PKG_CONFIG libzip
                    APT libzip-dev VCPKG libzip BREW libzip)
kitloft_library_row(lz4 LZ4 LEAST 1.8 PACKAGE lz4 TARGETS lz4::lz4 LZ4::lz4 LZ4::lz4_shared LZ4::lz4_static
                    PKG_CONFIG liblz4 APT liblz4-dev VCPKG lz4 BREW lz4)
# CMake's own module would take Apple's framework, which lacks the extensions that we use.
kitloft_library_row(openal "OpenAL Soft" LEAST 1.19 PACKAGE OpenAL TARGETS OpenAL::OpenAL PKG_CONFIG openal
                    APT libopenal-dev VCPKG openal-soft BREW openal-soft)
kitloft_library_row(openmpt libopenmpt LEAST 0.6 PKG_CONFIG libopenmpt APT libopenmpt-dev VCPKG libopenmpt BREW libopenmpt)
kitloft_library_row(opusfile opusfile PACKAGE OpusFile TARGETS OpusFile::opusfile PKG_CONFIG opusfile
                    APT libopusfile-dev VCPKG opusfile BREW opusfile)
kitloft_library_row(pugixml pugixml LEAST 1.11 PACKAGE pugixml TARGETS pugixml::pugixml PKG_CONFIG pugixml
                    APT libpugixml-dev VCPKG pugixml BREW pugixml)
kitloft_library_row(raylib raylib LEAST 5.5 VCPKG raylib BREW raylib)
kitloft_library_row(sdl SDL LEAST 2.0.22 APT libsdl2-dev VCPKG sdl2 BREW sdl2)
kitloft_library_row(sdl2 SDL2 LEAST 2.0.18 PACKAGE SDL2 TARGETS SDL2::SDL2 SDL2::SDL2-static PKG_CONFIG sdl2
                    APT libsdl2-dev VCPKG sdl2 BREW sdl2)
kitloft_library_row(sdl2_image SDL2_image PACKAGE SDL2_image TARGETS SDL2_image::SDL2_image SDL2_image::SDL2_image-static
                    PKG_CONFIG SDL2_image APT libsdl2-image-dev VCPKG sdl2-image BREW sdl2_image)
kitloft_library_row(sfml SFML LEAST 2.5 APT libsfml-dev VCPKG sfml BREW sfml)
kitloft_library_row(sndfile libsndfile LEAST 1.0.29 PACKAGE SndFile TARGETS SndFile::sndfile PKG_CONFIG sndfile
                    APT libsndfile1-dev VCPKG libsndfile BREW libsndfile)
kitloft_library_row(spng libspng LEAST 0.7 PACKAGE SPNG TARGETS spng::spng spng::spng_static
                    PKG_CONFIG spng libspng libspng_static APT libspng-dev VCPKG libspng BREW libspng)
kitloft_library_row(stb stb HEADER stb_image.h APT libstb-dev VCPKG stb)
kitloft_library_row(threads threads MODULE PACKAGE Threads TARGETS Threads::Threads)
kitloft_library_row(tinygltf tinygltf HEADER tiny_gltf.h APT libtinygltf-dev VCPKG tinygltf)
kitloft_library_row(tinyobjloader tinyobjloader PKG_CONFIG tinyobjloader APT libtinyobjloader-dev)
kitloft_library_row(unibreak libunibreak LEAST 1.1 PACKAGE libunibreak TARGETS libunibreak::libunibreak
                    PKG_CONFIG libunibreak APT libunibreak-dev VCPKG libunibreak BREW libunibreak)
kitloft_library_row(vorbisfile libvorbis LEAST 1.3 PACKAGE Vorbis TARGETS Vorbis::vorbisfile PKG_CONFIG vorbisfile
                    APT libvorbis-dev VCPKG libvorbis BREW libvorbis)
kitloft_library_row(webp libwebp LEAST 1.0 PACKAGE WebP TARGETS WebP::webp PKG_CONFIG libwebp
                    APT libwebp-dev VCPKG libwebp BREW webp)
kitloft_library_row(xxhash xxHash LEAST 0.8 PACKAGE xxHash TARGETS xxHash::xxhash PKG_CONFIG libxxhash HEADER xxhash.h
                    APT libxxhash-dev VCPKG xxhash BREW xxhash)
kitloft_library_row(zlib zlib LEAST 1.2.9 MODULE PACKAGE ZLIB TARGETS ZLIB::ZLIB PKG_CONFIG zlib
                    APT zlib1g-dev VCPKG zlib BREW zlib)
kitloft_library_row(zstd zstd LEAST 1.4 PACKAGE zstd TARGETS zstd::libzstd zstd::libzstd_shared zstd::libzstd_static
                    PKG_CONFIG libzstd APT libzstd-dev VCPKG zstd BREW zstd)
