# The installed package. Each module has its own export file, so a user needs only the libraries of the modules they ask for.

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/kitloft)

set(KITLOFT_INSTALLED_LIBRARIES "")
foreach(module IN LISTS KITLOFT_BUILT_MODULES)
    install(TARGETS kitloft_${module} EXPORT kitloft-${module})
    install(EXPORT kitloft-${module} NAMESPACE kitloft:: FILE ${module}.module.cmake DESTINATION ${package_dir})
    install(FILES include/kitloft/${module}.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/kitloft)
    install(DIRECTORY include/kitloft/${module} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/kitloft)
    get_target_property(libraries kitloft_${module} KITLOFT_LIBRARIES)
    string(APPEND KITLOFT_INSTALLED_LIBRARIES "set(KITLOFT_${module}_NEEDS \"${libraries}\")\n")
endforeach()

configure_file(cmake/kitloft-config.cmake.in kitloft-config.cmake @ONLY)
write_basic_package_version_file(kitloft-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/kitloft-config.cmake ${PROJECT_BINARY_DIR}/kitloft-config-version.cmake
              cmake/KitloftModuleTable.cmake cmake/KitloftLibraries.cmake
        DESTINATION ${package_dir})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
