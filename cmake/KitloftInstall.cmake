# The installed package. Each module has its own export file, so a user needs only the libraries of the modules they ask for.

include(CMakePackageConfigHelpers)

set(KITLOFT_INSTALLED_MODULES "")
set(KITLOFT_INSTALLED_ROWS "")
foreach(module IN LISTS KITLOFT_ALL_MODULES)
    if(NOT TARGET kitloft_${module})
        continue()
    endif()
    list(APPEND KITLOFT_INSTALLED_MODULES ${module})
    install(TARGETS kitloft_${module} EXPORT kitloft-${module})
    install(EXPORT kitloft-${module} NAMESPACE kitloft:: FILE ${module}.module.cmake DESTINATION ${KITLOFT_PACKAGE_DIR})
    if(module STREQUAL "c")
        install(FILES include/kitloft/kitloft.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/kitloft)
    elseif(NOT KITLOFT_${module}_INTERNAL)
        install(FILES include/kitloft/${module}.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/kitloft)
    endif()
    if(module STREQUAL "core")
        # With the one header that it includes, so that it works whichever modules are built.
        install(FILES include/kitloft/fwd.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/kitloft)
        install(FILES include/kitloft/ecs/entity.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/kitloft/ecs)
    endif()
    install(DIRECTORY include/kitloft/${module} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/kitloft OPTIONAL)
    get_target_property(modules kitloft_${module} KITLOFT_MODULES)
    get_target_property(libraries kitloft_${module} KITLOFT_LIBRARIES)
    string(APPEND KITLOFT_INSTALLED_ROWS "set(KITLOFT_${module}_USES \"${modules}\")\n"
                                         "set(KITLOFT_${module}_NEEDS \"${libraries}\")\n")
endforeach()

if(TARGET kitloft_draw_sdl)
    get_target_property(KITLOFT_DRAW_SDL_VERSION kitloft_lib::sdl KITLOFT_SDL_VERSION)
endif()
configure_file(cmake/kitloft-config.cmake.in kitloft-config.cmake @ONLY)
write_basic_package_version_file(kitloft-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/kitloft-config.cmake ${PROJECT_BINARY_DIR}/kitloft-config-version.cmake
              cmake/KitloftGameAssets.cmake cmake/KitloftModuleTable.cmake cmake/KitloftLibraries.cmake
              cmake/KitloftLibraryTable.cmake cmake/KitloftExport.cmake LICENSE
        DESTINATION ${KITLOFT_PACKAGE_DIR})
install(DIRECTORY cmake/libraries cmake/export DESTINATION ${KITLOFT_PACKAGE_DIR} PATTERN from_source EXCLUDE)
if(TARGET kitloft AND KITLOFT_BUILD_TOOLS)
    # `kitloft export` builds these for another system.
    install(DIRECTORY cmake include src tools DESTINATION ${CMAKE_INSTALL_DATADIR}/kitloft/source)
    install(FILES CMakeLists.txt LICENSE vcpkg.json DESTINATION ${CMAKE_INSTALL_DATADIR}/kitloft/source)
endif()
install(FILES src/app/menus/options.pot tools/gdb/kitloft_gdb.py DESTINATION ${CMAKE_INSTALL_DATADIR}/kitloft)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    if(WIN32)
        set(CPACK_GENERATOR ZIP)
    endif()
    set(CPACK_VERBATIM_VARIABLES ON)
    set(CPACK_SOURCE_IGNORE_FILES /build/ /\\.git/)
    include(CPack)
endif()
