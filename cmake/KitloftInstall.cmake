# The installed package. Each module has its own export file, so a user needs only the libraries of the modules they ask for.

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/kitloft)

set(KITLOFT_INSTALLED_MODULES "")
set(KITLOFT_INSTALLED_ROWS "")
foreach(module IN LISTS KITLOFT_ALL_MODULES)
    if(NOT TARGET kitloft_${module})
        continue()
    endif()
    list(APPEND KITLOFT_INSTALLED_MODULES ${module})
    install(TARGETS kitloft_${module} EXPORT kitloft-${module})
    install(EXPORT kitloft-${module} NAMESPACE kitloft:: FILE ${module}.module.cmake DESTINATION ${package_dir})
    if(module STREQUAL "c")
        install(FILES include/kitloft/kitloft.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/kitloft)
    else()
        install(FILES include/kitloft/${module}.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/kitloft)
        install(DIRECTORY include/kitloft/${module} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/kitloft OPTIONAL)
    endif()
    get_target_property(modules kitloft_${module} KITLOFT_MODULES)
    get_target_property(libraries kitloft_${module} KITLOFT_LIBRARIES)
    string(APPEND KITLOFT_INSTALLED_ROWS "set(KITLOFT_${module}_USES \"${modules}\")\n"
                                         "set(KITLOFT_${module}_NEEDS \"${libraries}\")\n")
endforeach()

configure_file(cmake/kitloft-config.cmake.in kitloft-config.cmake @ONLY)
write_basic_package_version_file(kitloft-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/kitloft-config.cmake ${PROJECT_BINARY_DIR}/kitloft-config-version.cmake
              cmake/KitloftModuleTable.cmake cmake/KitloftLibraries.cmake
        DESTINATION ${package_dir})
install(DIRECTORY cmake/libraries DESTINATION ${package_dir} OPTIONAL)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
