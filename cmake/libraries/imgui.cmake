# Dear ImGui 1.86 or later. It has no build system of its own, so first the project's target, by either usual name.

if(NOT TARGET imgui::imgui AND NOT TARGET imgui)
    find_package(imgui QUIET CONFIG)
endif()
if(NOT TARGET imgui::imgui AND NOT TARGET imgui)
    find_package(PkgConfig QUIET)
    if(PKG_CONFIG_FOUND)
        pkg_check_modules(kitloft_imgui QUIET IMPORTED_TARGET imgui>=1.86)
    endif()
endif()

foreach(target imgui::imgui imgui PkgConfig::kitloft_imgui)
    if(TARGET ${target})
        add_library(kitloft_lib::imgui INTERFACE IMPORTED)
        target_link_libraries(kitloft_lib::imgui INTERFACE ${target})
        break()
    endif()
endforeach()
